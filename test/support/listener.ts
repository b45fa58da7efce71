import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { lazy } from "../../src/model/collections.js";

const SERVER = `
const { parentPort, workerData } = require("node:worker_threads");
const server = require("node:http").createServer((request, response) => response.writeHead(404).end());
server.on("connection", () => Atomics.add(workerData, 0, 1));
server.listen(0, "127.0.0.1", () => parentPort.postMessage(server.address().port));
`;

/** It has its own thread, since a review blocks ours. Tests take turns with it. */
const started = lazy(async () => {
  const counter = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(SERVER, { eval: true, workerData: counter, execArgv: [] });
  const [port] = await once(worker, "message");
  worker.unref();
  return { counter, address: `127.0.0.1:${port}` };
});

/** Counts connections on loopback from now on. */
export async function aListener() {
  const { counter, address } = await started();
  const earlier = Atomics.load(counter, 0);
  return { address, url: `http://${address}`, connections: () => Atomics.load(counter, 0) - earlier };
}
