import { isDeepStrictEqual } from "node:util";
// The package's main file loads its parts in a way that cannot be bundled.
import {
  applyEdits,
  type JSONPath,
  modify,
  type ParseError,
  parse,
  printParseErrorCode,
} from "jsonc-parser/lib/esm/main.js";
import { SettingsFile } from "./settings-file.ts";

/** A JSON file that is edited in place, so that its comments and its layout stay. */
export class JsonSettings extends SettingsFile {
  get(path: JSONPath): unknown {
    return path.reduce((parent, step, index) => {
      const fits = typeof step === "number" ? Array.isArray(parent) : isRecord(parent);
      if (parent === undefined || fits) return Object(parent)[step];
      throw this.fault(`has no object at ${path.slice(0, index).join(".") || "its top"}`);
    }, this.#parse());
  }

  list(path: JSONPath): unknown[] {
    const value = this.get(path) ?? [];
    if (Array.isArray(value)) return value;
    throw this.fault(`has no list at ${path.join(".")}`);
  }

  set(path: JSONPath, value: unknown): void {
    if (!isDeepStrictEqual(structuredClone(this.get(path)), value)) this.#edit(path, value);
  }

  append(path: JSONPath, item: unknown): void {
    const { length } = this.list(path);
    if (length === 0) this.#edit(path, [item]);
    else this.#edit([...path, length], item);
  }

  /** What it leaves empty goes too. */
  remove(path: JSONPath): void {
    if (this.get(path) === undefined) return;
    const parent = path.slice(0, -1);
    const isLast = Object.keys(Object(this.get(parent))).length === 1;
    if (isLast && parent.length > 0) this.remove(parent);
    else this.#edit(path, undefined);
    if (/^\s*\{\s*\}\s*$/.test(this.text)) this.text = "";
  }

  #edit(path: JSONPath, value: unknown): void {
    const text = this.text.trim() === "" ? `{}${this.eol}` : this.text;
    const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
    const formattingOptions = {
      insertSpaces: indent[0] === " ",
      tabSize: indent.length,
      eol: this.eol,
    };
    this.text = applyEdits(text, modify(text, path, value, { formattingOptions }));
    // An edit that went wrong must never be saved.
    this.#parse();
  }

  #parse(): unknown {
    const errors: ParseError[] = [];
    const value = parse(this.text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const [error] = errors;
    if (!error) return value;
    const line = this.text.slice(0, error.offset).split("\n").length;
    throw this.fault(`is not JSON (${printParseErrorCode(error.error)} in line ${line})`);
  }
}

function isRecord(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
