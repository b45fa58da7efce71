import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";
import { CLEAR_LINE, STATE, type Progress } from "./progress.js";

const STANDARD_ERROR = 2;
const { label, state } = workerData as Progress;
let seconds = 0;

const timer = setInterval(() => {
  if (Atomics.compareExchange(state, 0, STATE.working, STATE.printing) !== STATE.working) {
    clearInterval(timer);
    return;
  }
  try {
    writeSync(STANDARD_ERROR, `${CLEAR_LINE}${label}… ${++seconds} s`);
  } finally {
    Atomics.store(state, 0, STATE.working);
  }
}, 1000);
