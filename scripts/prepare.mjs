// Builds the commands when npm installs this repository from git. pnpm runs it too, and is left alone.
import { execFileSync } from "node:child_process";

if (!process.env.npm_config_user_agent?.startsWith("pnpm/")) {
  // npm passes on the settings of the install that it is making, such as --global.
  const env = { ...process.env, npm_config_global: "false", CI: "true" };
  for (const step of [["install", "--frozen-lockfile"], ["build"]])
    execFileSync("npx", ["-y", "pnpm@10", ...step], { stdio: "inherit", env });
}
