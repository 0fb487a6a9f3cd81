// The thread on which `outshape watch` stands in front of an HTTP API.
import { parentPort, workerData } from "node:worker_threads";
import { tapApi } from "../watch/api-tap.ts";

if (parentPort) void tapApi(workerData, parentPort);
