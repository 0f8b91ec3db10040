#!/usr/bin/env node
import { agentEntry } from "@partyline/core/command/agent-entry";

void agentEntry("nats-channel-mcp", () => import("../cli/program.ts"), "nats");
