#!/usr/bin/env node
import { agentEntry } from "@partyline/core/command/agent-entry";

void agentEntry("agentirc", () => import("../cli/program.ts"));
