import type { ModelRole } from "../../../model/capability.js";
import type { KeyPath } from "../../../model/location.js";
import type { Setting } from "../../v0/read/common.js";
import { byName, type Cursor, type Named } from "../../v0/read/cursor.js";
import { readSharedTarget, type Target } from "./template.js";

export const HARNESS_RUNTIMES = ["byo", "claude", "codex", "kagent"] as const;
export type HarnessRuntime = (typeof HARNESS_RUNTIMES)[number];

/** What a Harness and a SandboxTemplate both say of a sandbox. */
export interface Sandbox {
  readonly image?: Named;
  readonly command: readonly Named[];
  readonly env: readonly Setting[];
  readonly workerPool?: Named;
  readonly snapshots?: Named;
}

export interface HarnessSpec extends Sandbox {
  readonly is: "harness";
  readonly keys: KeyPath;
  /** Of several, which the API server refuses, the one that enforces least. */
  readonly runtime: HarnessRuntime;
  readonly runtimeKeys: KeyPath;
  readonly memory?: KeyPath;
  readonly models: readonly (Target & { readonly role: ModelRole })[];
}

export function readSandbox(spec: Cursor): Sandbox {
  const workload = spec.at("workload");
  const pool = spec.at("substrate", "workerPoolRef", "name");
  return {
    image: workload.at("image").named(),
    command: [...workload.at("command").names(), ...workload.at("args").names()],
    env: spec
      .at("env")
      .items(byName)
      .map((each) => ({ name: each.at("name").text(), keys: each.keys, literal: each.at("value").text() })),
    workerPool: pool.unrecorded().named(),
    snapshots: spec.at("substrate", "snapshotPolicy", "location").named(),
  };
}

export function readHarness(spec: Cursor, namespace: string): HarnessSpec {
  const runtime = HARNESS_RUNTIMES.find((each) => spec.at(each).present) ?? "kagent";
  const memory = spec.at("kagent", "memory");
  memory.at("ttlDays").defaultsTo(15);
  const model = (role: ModelRole, reference: Cursor): HarnessSpec["models"] => {
    const target = readSharedTarget("ModelConfig", namespace, reference.at("modelConfigRef"));
    return target ? [{ ...target, role }] : [];
  };
  return {
    is: "harness",
    keys: spec.keys,
    runtime,
    runtimeKeys: spec.at(runtime).keys,
    memory: memory.present ? memory.keys : undefined,
    models: [
      ...model("memory", memory),
      ...model("summarizer", spec.at("kagent", "compaction", "summarizer")),
    ],
    ...readSandbox(spec),
  };
}
