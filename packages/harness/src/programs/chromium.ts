import { type Browser, chromium } from "playwright-core";
import type { Sandbox } from "../processes/sandbox.ts";
import { requireProgram } from "./system-programs.ts";

export type { BrowserContextOptions as Screen, Page } from "playwright-core";

/** The system's Chromium, headless, and unable to look up any host. */
export async function launchChromium(sandbox: Sandbox): Promise<Browser> {
  const browser = await chromium.launch({
    executablePath: requireProgram("chromium"),
    // Distributions start it through a shell script, which needs a PATH.
    env: { ...sandbox.surroundings("browser").env, PATH: "/usr/bin:/bin" },
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
  sandbox.onClose(() => browser.close());
  return browser;
}
