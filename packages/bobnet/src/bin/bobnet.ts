#!/usr/bin/env node
import { main } from "../terminal/program.ts";

void main();
