/** The claim on everything. */
const ROOT = ".";

/** Why `path` cannot be claimed, as the end of a sentence, or undefined if it can. */
export function pathFault(path: string): string | undefined {
  if (path.trim() === "") return "is empty";
  if (/[\p{Cc}\u2028\u2029]/u.test(path.trim())) return "holds a control character";
  return segmentsOf(path).includes("..") ? 'holds ".."' : undefined;
}

/** What a path or a glob claims: the file, or the folder above its first wildcard. */
export function normalisePath(path: string): string {
  return (
    segmentsOf(path)
      .filter((segment) => segment !== "" && segment !== ".")
      .join("/") || ROOT
  );
}

/** Normalised, and each once. Letter case is kept, but does not tell two paths apart. */
export function normalisePaths(paths: readonly string[]): string[] {
  return paths
    .map(normalisePath)
    .filter((path, index, all) => all.findIndex((other) => isSamePath(other, path)) === index);
}

export function isSamePath(a: string, b: string): boolean {
  return folded(a) === folded(b);
}

/** A name such as `db:staging`, which stands for something other than a file. */
export function isResource(path: string): boolean {
  return /^[a-z][\w-]+:(?![/\\])\S/i.test(path.trim());
}

/** For normalised paths: one is the other, or holds it. */
export function pathsOverlap(a: string, b: string): boolean {
  const [ours, theirs] = [`${folded(a)}/`, `${folded(b)}/`];
  return a === ROOT || b === ROOT || ours.startsWith(theirs) || theirs.startsWith(ours);
}

/** Only `*` and `?` start a glob, so that `app/[id]/page.tsx` is one file. */
function segmentsOf(path: string): string[] {
  const segments = path.trim().split(/[/\\]/);
  const firstGlob = segments.findIndex((segment) => /[*?]/.test(segment));
  return firstGlob === -1 ? segments : segments.slice(0, firstGlob);
}

/** Some file systems tell neither letter case nor the two ways to write an accent apart. */
function folded(path: string): string {
  return path.normalize().toLowerCase();
}
