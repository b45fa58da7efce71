import type { Cluster } from "./cluster.js";

export type EnvironmentModel = Cluster;
