import { readFileSync } from "node:fs";
import { Refusal } from "../tools/refusal.ts";
import { codeOf, messageOf } from "./format.ts";

/**
 * Reads a file that a person saved: UTF-8 or UTF-16, with or without a BOM, with any line ending.
 * `what` names it in errors, as in "tokens file".
 */
export function readTextFile(path: string, what: string): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    const cause = codeOf(error) === "ENOENT" ? "it does not exist" : messageOf(error);
    throw new Refusal("bad_file", `Cannot read the ${what} ${path}: ${cause}.`, "Check the path.");
  }
  try {
    const text = new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
    return text.replace(/\r\n?/g, "\n");
  } catch {
    throw new Refusal("bad_file", `The ${what} ${path} is not Unicode text.`, "Save it as UTF-8.");
  }
}

/** Without a BOM, UTF-16 shows in the zero byte of its first, ASCII, character. */
function encodingOf([first, second]: Buffer): string {
  if ((first === 0xff && second === 0xfe) || second === 0) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  return "utf-8";
}

export interface NumberedLine {
  number: number;
  text: string;
}

/** The trimmed lines of a list file, without blank lines and `#` comments. */
export function listedLines(text: string): NumberedLine[] {
  return text
    .split("\n")
    .map((line, index) => ({ number: index + 1, text: line.replace(/(^|\s)#.*/, "").trim() }))
    .filter((line) => line.text !== "");
}
