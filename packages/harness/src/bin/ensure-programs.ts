import { spawnSync } from "node:child_process";
import * as z from "zod";
import { findProgram, onPath, PROGRAMS, type ProgramName } from "../programs/system-programs.ts";

// Installs the named system programs if they are missing, or fails with the line that would.

const Names = z.array(z.enum(Object.keys(PROGRAMS) as ProgramName[]));

function installSteps(name: ProgramName): string[][] | undefined {
  const { apt, brew } = PROGRAMS[name];
  if (onPath("apt-get")) {
    const asRoot = process.getuid?.() === 0 ? [] : ["sudo"];
    return [
      [...asRoot, "apt-get", "update"],
      [...asRoot, "apt-get", "install", "-y", "--no-install-recommends", ...apt],
    ];
  }
  return onPath("brew") ? [["brew", "install", ...brew]] : undefined;
}

function ensure(name: ProgramName): boolean {
  if (findProgram(name)) return true;
  const steps = installSteps(name);
  if (!steps) {
    const { apt, brew } = PROGRAMS[name];
    console.error(`${name} is missing, and there is no apt-get or brew. Put it on PATH, as with:`);
    console.error(`  sudo apt-get install ${apt.join(" ")}\n  brew install ${brew.join(" ")}`);
    return false;
  }
  const line = steps.map((step) => step.join(" ")).join(" && ");
  console.error(`${name} is missing. Installing it with: ${line}`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  // One broken source fails `apt-get update` but seldom the install, so only the outcome counts.
  for (const [program = "", ...args] of steps) spawnSync(program, args, { stdio: "inherit", env });
  if (findProgram(name)) return true;
  console.error(`${name} could not be installed. Run this yourself, then try again:\n  ${line}`);
  return false;
}

const outcomes = Names.parse(process.argv.slice(2)).map(ensure);
process.exitCode = outcomes.every(Boolean) ? 0 : 1;
