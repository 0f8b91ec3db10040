import * as z from "zod";
import type { ToolCaller } from "../clients/tool-caller.ts";
import type { Sandbox } from "../processes/sandbox.ts";
import type { CommandName } from "../programs/commands.ts";

// What programs rely on, as one fact a line, so that a later release can be held to each.

const Schema = z.record(z.string(), z.unknown());

export async function toolFacts({ mcp }: ToolCaller): Promise<string[]> {
  const { tools } = await mcp.listTools();
  return tools.flatMap(({ name, inputSchema }) => schemaFacts(name, inputSchema));
}

function schemaFacts(place: string, schema: unknown): string[] {
  const {
    properties = {},
    required = [],
    items,
    anyOf = [],
    enum: values = [],
    description: _,
    ...rules
  } = Schema.parse(schema);
  const list = z.array(z.unknown());
  return [
    ...Object.entries(rules).map(([rule, value]) => `${place} ${rule} ${JSON.stringify(value)}`),
    ...list.parse(required).map((name) => `${place}.${name} is required`),
    ...list.parse(values).map((value) => `${place} takes ${JSON.stringify(value)}`),
    ...list
      .parse(anyOf)
      .flatMap((each) => schemaFacts(`${place}|${Schema.parse(each).type}`, each)),
    ...(items ? schemaFacts(`${place}[]`, items) : []),
    ...Object.entries(Schema.parse(properties)).flatMap(([name, each]) =>
      schemaFacts(`${place}.${name}`, each),
    ),
  ];
}

/** The flags of a command and of each subcommand, with the variables that stand for them. */
export async function flagFacts(
  sandbox: Sandbox,
  command: CommandName,
  path: string[] = [],
): Promise<string[]> {
  const { stdout: help } = await sandbox.run({ command, args: [...path, "--help"] });
  const [own = "", listed = ""] = help.split("\nCommands:\n");
  const name = [command, ...path].join(" ");
  const flags = [...own.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)( <)?/gm)].map(
    ([, flag, value]) => `${name} ${flag}${value ? " VALUE" : ""}`,
  );
  const variables = [...own.matchAll(/env:\s+(\w+)/g)].map(
    ([, variable]) => `${name} reads ${variable}`,
  );
  const facts = [name, ...flags, ...variables];
  for (const [, subcommand = ""] of (listed.split(/\n(?=\S)/)[0] ?? "").matchAll(
    /^ {2}(?!help\b)([\w-]+)/gm,
  ))
    facts.push(...(await flagFacts(sandbox, command, [...path, subcommand])));
  return facts;
}
