#!/usr/bin/env node
import { main } from "../terminal/program.ts";

await main();
