import { existsSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { shareProject } from "../claims/conflicts.ts";
import { isResource, normalisePath, pathsOverlap } from "../claims/paths.ts";
import type { Holding } from "../clients/hook-protocol.ts";
import { Refusal } from "../tools/refusal.ts";
import type { Standing } from "../work/standing.ts";
import { projectName, projectOf } from "./identity.ts";
import { realPath } from "./real-path.ts";
import { checkoutsAround } from "./repository.ts";

/** A file as claims name it: the same in every clone and worktree. */
interface Place {
  project: string;
  path: string;
}

interface Tree {
  project: string;
  root: string;
}

/** The folder that an agent works in. It turns the paths that the agent writes into claims' terms. */
export class Workspace {
  readonly folder: string;
  readonly #override?: string;

  constructor(folder: string, env: NodeJS.ProcessEnv) {
    this.folder = folder;
    this.#override = projectName(env.PARTYLINE_PROJECT ?? "") || undefined;
  }

  /** Outside a repository, the folder is a project of its own. */
  get project(): string {
    return this.#ownTree().project;
  }

  /** The project, if it is more than a folder. */
  get namedProject(): string | undefined {
    return this.#treesAround(this.folder)[0]?.project ?? this.#override;
  }

  /** The arguments of `claim` or `release`, with the project, and paths from the top of its tree. */
  scope<Args extends { paths?: string[]; project?: string }>(args: Args): Args {
    if (!args.paths?.length) return args;
    const own = this.#ownTree();
    if (args.project && args.project !== own.project) return args;
    const places = args.paths.map((path) => this.#placeMeantBy(path, own));
    const [project, another] = new Set(places.map((place) => place.project));
    if (another === undefined) return { ...args, project, paths: places.map(({ path }) => path) };
    throw new Refusal(
      "bad_input",
      `paths: these are in two projects, ${project} and ${another}.`,
      "Nothing was done. Make one call for each.",
    );
  }

  /** For each of `files` that one of `claims` covers, the last that does. */
  holdings(files: readonly string[], claims: Standing["othersClaims"]): Holding[] {
    if (claims.length === 0) return [];
    return files.flatMap((file, index) => {
      const places = this.#placesOf(file, this.folder);
      const claim = claims.findLast((each) =>
        places.some(
          ({ project, path }) =>
            shareProject(each.project, project) && pathsOverlap(path, each.path),
        ),
      );
      return claim ? { file: index, name: claim.name, expiresAt: claim.expiresAt } : [];
    });
  }

  #placeMeantBy(given: string, { project, root }: Tree): Place {
    if (isResource(given)) return { project, path: given };
    const path = normalisePath(given);
    const [head = ""] = path.split("/");
    const isIn = (folder: string) => existsSync(join(folder, head));
    const isRooted = isAbsolute(given.trim());
    // `claims` lists paths from the top of the tree, and an agent further down may repeat them so.
    const isFromTop = isIn(root) && (isRooted || !isIn(this.folder));
    const places = [
      ...(isRooted ? this.#placesOf(sep + path, sep) : []),
      ...(isFromTop ? this.#placesOf(path, root) : []),
      ...(isRooted ? [] : this.#placesOf(path, this.folder)),
    ];
    // A submodule's file goes by its path in the repository that we work in, as its folder does.
    const place = places.find((each) => each.project === this.namedProject) ?? places[0];
    if (place) return place;
    throw new Refusal(
      "bad_input",
      `paths: ${given} is in no project.`,
      "Nothing was done. Give a path in this one, or a name such as db:staging.",
    );
  }

  /** Every name that a file has: behind its links and as it is spelt, in each tree around it. */
  #placesOf(file: string, from: string): Place[] {
    const own = this.#ownTree();
    // A client may trim a path, or resolve its `..` before its links.
    const spelt = resolve(from, file.trim());
    return [...new Set([realPath(file, from), realPath(spelt, from), spelt])].flatMap((path) => {
      const trees = [...this.#treesAround(path), ...(isInside(own.root, path) ? [own] : [])];
      // A worktree may lie inside another of the same project, and then only its own path counts.
      return trees
        .filter(
          ({ project }, index) => trees.findIndex((each) => each.project === project) === index,
        )
        .map(({ project, root }) => ({ project, path: relative(root, path) || "." }));
    });
  }

  #ownTree(): Tree {
    const [tree] = this.#treesAround(this.folder);
    return tree ?? { root: this.folder, project: this.#override ?? projectName(this.folder) };
  }

  #treesAround(path: string): Tree[] {
    const [own] = this.#override ? checkoutsAround(this.folder) : [];
    const overridden = own && projectOf(own.gitDirectory);
    return checkoutsAround(path).map(({ root, gitDirectory }) => {
      const project = projectOf(gitDirectory);
      return { root, project: (project === overridden && this.#override) || project };
    });
  }
}

function isInside(folder: string, path: string): boolean {
  return relative(folder, path).split(sep)[0] !== "..";
}
