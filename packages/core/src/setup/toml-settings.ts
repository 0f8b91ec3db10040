import { parse, stringify } from "smol-toml";
import { messageOf } from "../text/format.ts";
import { SettingsFile } from "./settings-file.ts";

/** A TOML file in which we own only the lines between two comments. */
export class TomlSettings extends SettingsFile {
  get(path: readonly string[]): unknown {
    return path.reduce<unknown>((parent, step) => Object(parent)[step], this.#parse());
  }

  /** Without a value, the lines go. */
  setBlock(name: string, value?: Record<string, unknown>): void {
    const [begin, end] = [`# begin ${name}`, `# end ${name}`];
    const block = value
      ? `${begin}\n${stringify(value).trim()}\n${end}\n`.replaceAll("\n", this.eol)
      : "";
    const present = new RegExp(`^${begin}$[^]*?^${end}$(\\r?\\n)?`, "m");
    const gap = this.text === "" || this.text.endsWith("\n") ? "" : this.eol;
    if (present.test(this.text)) this.text = this.text.replace(present, () => block);
    else if (block) this.text += gap + block;
    this.#parse();
  }

  #parse(): unknown {
    try {
      return parse(this.text);
    } catch (error) {
      throw this.fault(`cannot take our entry: ${messageOf(error).split("\n")[0]}`);
    }
  }
}
