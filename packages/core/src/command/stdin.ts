import { Refusal } from "../tools/refusal.ts";

/** All of stdin, for a command whose text was not given as an argument. */
export async function readStdin(maxBytes: number): Promise<Buffer> {
  if (process.stdin.isTTY) console.error("Type the message, then Ctrl-D on a line of its own.");
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin) {
    bytes += chunk.length;
    if (bytes > maxBytes) {
      throw new Refusal("too_large", `Stdin is over ${maxBytes} bytes.`, "Nothing was sent.");
    }
    chunks.push(chunk);
  }
  if (bytes > 0) return Buffer.concat(chunks);
  throw new Refusal("bad_input", "There is no text.", "Give it as an argument, or on stdin.");
}
