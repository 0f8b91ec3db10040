import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import * as z from "zod";

const TextResult = z.object({
  content: z.array(z.object({ type: z.literal("text"), text: z.string() })),
  isError: z.boolean().default(false),
});

export interface Called {
  /** The first block. */
  text: string;
  blocks: string[];
  isError: boolean;
}

export type Arguments = Record<string, unknown>;

/** The SDK's client, with tool results as plain text. */
export class ToolCaller {
  readonly mcp = new Client({ name: "partyline-harness", version: "0.0.0" });

  /** Calls a tool, and returns its result whether or not that is an error. */
  async attempt(name: string, args: Arguments = {}, signal?: AbortSignal): Promise<Called> {
    const result = await this.mcp.callTool({ name, arguments: args }, undefined, { signal });
    const { content, isError } = TextResult.parse(result);
    const blocks = content.map(({ text }) => text);
    return { text: blocks[0] ?? "", blocks, isError };
  }

  /** Calls a tool that is expected to succeed, and returns its first block. */
  async call(name: string, args?: Arguments, signal?: AbortSignal): Promise<string> {
    const { text, isError } = await this.attempt(name, args, signal);
    if (isError) throw new Error(`${name} failed: ${text}`);
    return text;
  }

  async json(name: string, args?: Arguments): Promise<unknown> {
    return JSON.parse(await this.call(name, args));
  }

  /** Calls a tool that is expected to refuse, and returns its words. */
  async refusal(name: string, args?: Arguments): Promise<string> {
    const { text, isError } = await this.attempt(name, args);
    if (!isError) throw new Error(`${name} was not refused: ${text}`);
    return text;
  }
}
