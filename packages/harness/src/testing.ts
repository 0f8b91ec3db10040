import { onTestFinished } from "vitest";
import { Sandbox } from "./processes/sandbox.ts";

/** A sandbox that lasts as long as the running test. */
export function testSandbox(): Sandbox {
  const sandbox = new Sandbox();
  onTestFinished(() => sandbox.close());
  return sandbox;
}
