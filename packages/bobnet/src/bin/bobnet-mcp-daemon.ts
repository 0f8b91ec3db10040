#!/usr/bin/env node
import { main } from "../daemon/cli.ts";

await main();
