import { createHash } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gitDirectoryOf, settingsIn } from "./repository.ts";

export const MAX_PROJECT_LENGTH = 200;
const MAX_LOCAL_CLONES = 8;

/**
 * The name that every clone and worktree of a repository has: its `partyline.project` setting, or
 * else where it was cloned from, or else where it is.
 */
export function projectOf(gitDirectory: string, hops = 0): string {
  const settings = settingsIn(gitDirectory);
  const chosen = settings.get("partyline.project");
  if (chosen) return projectName(chosen);
  const place = basename(gitDirectory) === ".git" ? dirname(gitDirectory) : gitDirectory;
  const url =
    settings.get("remote.origin.url") ??
    [...settings].find(([key]) => /^remote\..+\.url$/.test(key))?.[1];
  if (!url || hops === MAX_LOCAL_CLONES) return projectName(place);
  const address = networkAddress(url);
  if (address) return projectName(address);
  const source = resolve(place, url.startsWith("file:///") ? fileURLToPath(url) : url);
  const found = [source, `${source}.git`].find((path) => existsSync(path));
  return found
    ? projectOf(gitDirectoryOf(found) ?? realpathSync(found), hops + 1)
    : projectName(source);
}

/** One line that fits, and that is the same only for the same text. */
export function projectName(text: string): string {
  const name = text.replace(/\p{Cc}/gu, " ").trim();
  if (name.length <= MAX_PROJECT_LENGTH) return name;
  return `${name.slice(0, MAX_PROJECT_LENGTH - 20)}~${createHash("sha256").update(name).digest("hex").slice(0, 16)}`;
}

/** `host/path`, the same over HTTPS and SSH, and without any login. Undefined for a folder. */
function networkAddress(url: string): string | undefined {
  const form = url.includes("://")
    ? /^(?!file:)[\w+.-]+:\/\/(?:[^/]*@)?([^/]+?)(?::\d*)?\/([^?#]*)/
    : /^(?:[^/]*@)?([^/:]+):(.*)/;
  const [, host, path = ""] = form.exec(url) ?? [];
  return host && `${host}/${path.replace(/^\/+|(\.git)?\/*$/g, "")}`.toLowerCase();
}
