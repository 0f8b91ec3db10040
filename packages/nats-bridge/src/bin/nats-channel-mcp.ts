#!/usr/bin/env node
import { agentEntry } from "@partyline/core/command/agent-entry";

await agentEntry("nats-channel-mcp", () => import("../cli/program.ts"), "nats");
