#!/usr/bin/env node
import { agentEntry } from "@partyline/core/command/agent-entry";

await agentEntry("bobnet-mcp", () => import("../client/cli.ts"));
