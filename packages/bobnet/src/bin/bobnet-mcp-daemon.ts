#!/usr/bin/env node
import { main } from "../daemon/cli.ts";

void main();
