import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/**
 * The git directory that all worktrees of the repository around `folder` share, or undefined
 * outside one. It is read from the files, since an agent's environment may have no git.
 */
export function repositoryOf(folder: string): string | undefined {
  const marker = join(folder, ".git");
  if (!existsSync(marker))
    return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
  try {
    const own = statSync(marker).isDirectory() ? marker : pathIn(marker);
    const pointer = join(own, "commondir");
    return realpathSync(existsSync(pointer) ? pathIn(pointer) : own);
  } catch {
    // A worktree whose repository has been moved or deleted belongs to none.
    return undefined;
  }
}

function pathIn(file: string): string {
  return resolve(
    dirname(file),
    readFileSync(file, "utf8")
      .replace(/^gitdir:/, "")
      .trim(),
  );
}
