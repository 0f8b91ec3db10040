/**
 * The start of every command that an agent client runs. `hook` runs at each tool call, so it is
 * split off here, before the rest of the program is loaded.
 */
export async function agentEntry(
  command: string,
  loadProgram: () => Promise<{ main(): Promise<void> }>,
): Promise<void> {
  if (process.argv[2] === "hook") {
    const { runHook } = await import("../clients/hook.ts");
    return runHook(command);
  }
  const { main } = await loadProgram();
  return main();
}
