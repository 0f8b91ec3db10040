import type { Command } from "commander";

/** Respells `-flag value` and `-flag=value`, as Go programs take them, with two dashes. */
export function withGoFlags(program: Command, args: readonly string[]): string[] {
  const options = program.commands.find((command) => command.name() === args[0])?.options ?? [];
  let isValue = false;
  return args.map((arg) => {
    const [, name, value] = /^--?([a-z][a-z-]+)(=.*)?$/s.exec(arg) ?? [];
    if (isValue || name === undefined) {
      isValue = false;
      return arg;
    }
    isValue = value === undefined && options.some((each) => each.name() === name && each.required);
    return `--${name}${value ?? ""}`;
  });
}
