#!/usr/bin/env node
import { agentEntry } from "@partyline/core/command/agent-entry";

await agentEntry("agentirc", () => import("../cli/program.ts"));
