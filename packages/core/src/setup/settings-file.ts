import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { messageOf } from "../text/format.ts";
import { Refusal } from "../tools/refusal.ts";

const BOM = "\ufeff";

/** One of a client's files. Edits change `text`, and nothing is written before `save`. */
export class SettingsFile {
  readonly path: string;
  readonly eol: string;
  /** Blank if there is no file, or if it is to go. */
  text: string;
  readonly #original: string;
  readonly #bom: string;

  constructor(path: string) {
    this.path = path;
    const content = this.#read();
    this.#bom = content.startsWith(BOM) ? BOM : "";
    this.#original = content.slice(this.#bom.length);
    this.text = this.#original;
    this.eol = content.includes("\r\n") ? "\r\n" : "\n";
  }

  get change(): "create" | "update" | "delete" | undefined {
    if (this.text === this.#original) return undefined;
    if (this.text === "") return "delete";
    return existsSync(this.path) ? "update" : "create";
  }

  /** In one step, and through a symbolic link. */
  save(): void {
    try {
      const isNew = !existsSync(this.path);
      const target = isNew ? this.path : realpathSync(this.path);
      if (this.text === "") {
        rmSync(target);
        return;
      }
      const draft = `${target}.${process.pid}.tmp`;
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(draft, this.#bom + this.text, { mode: isNew ? 0o666 : 0o600 });
      if (!isNew) chmodSync(draft, statSync(target).mode);
      renameSync(draft, target);
    } catch (error) {
      throw new Refusal(
        "bad_file",
        `Cannot write ${this.path}: ${messageOf(error)}.`,
        "Mend that, and run this again.",
      );
    }
  }

  fault(cause: string, remedy = "Mend it, and run this again."): Refusal {
    return new Refusal("bad_file", `${this.path} ${cause}.`, `No file was changed. ${remedy}`);
  }

  #read(): string {
    if (!existsSync(this.path)) return "";
    try {
      return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(
        readFileSync(this.path),
      );
    } catch (error) {
      throw this.fault(`cannot be read as UTF-8: ${messageOf(error)}`);
    }
  }
}
