#!/usr/bin/env node
import { agentEntry } from "@partyline/core/command/agent-entry";

void agentEntry("bobnet-mcp", () => import("../client/cli.ts"));
