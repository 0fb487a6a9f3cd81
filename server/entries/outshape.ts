#!/usr/bin/env node
import module from "node:module";
import { userFolders } from "../user-folders.ts";

// From Node 22 on, code that is loaded after this line is compiled once for all later starts.
(module as { enableCompileCache?(folder: string): void }).enableCompileCache?.(userFolders.cache);

void import("../cli/main.ts").then(({ main }) => main(process.argv.slice(2)));
