// The thread on which `outshape watch` checks and records.
import { parentPort, workerData } from "node:worker_threads";
import { Checker } from "../watch/checker.ts";

const checker = new Checker(workerData, (reply) => parentPort?.postMessage(reply));
parentPort?.on("message", (observation) => checker.observe(observation));
