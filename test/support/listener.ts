import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { onTestFinished } from "vitest";

const SERVER = `
const { parentPort, workerData } = require("node:worker_threads");
const server = require("node:http").createServer((request, response) => response.writeHead(404).end());
server.on("connection", () => Atomics.add(workerData, 0, 1));
server.listen(0, "127.0.0.1", () => parentPort.postMessage(server.address().port));
`;

/** Counts connections on loopback until the test ends. It has its own thread, since a review blocks ours. */
export async function aListener() {
  const counter = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(SERVER, { eval: true, workerData: counter });
  onTestFinished(() => worker.terminate());
  const [port] = await once(worker, "message");
  const address = `127.0.0.1:${port}`;
  return { address, url: `http://${address}`, connections: () => Atomics.load(counter, 0) };
}
