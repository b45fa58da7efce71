/** One term of a Kubernetes label selector. */
export interface Requirement {
  readonly key: string;
  readonly operator: string;
  readonly values: readonly string[];
}

export type Labels = Readonly<Record<string, string>>;

export const NAMESPACE_NAME_LABEL = "kubernetes.io/metadata.name";

export interface Destination {
  /** Empty when we cannot see it. */
  readonly host: string;
  readonly outside: boolean;
  readonly plainHttp: boolean;
}

export const UNSEEN: Destination = { host: "", outside: false, plainHttp: false };

export interface PodPeer {
  readonly namespaces: readonly Requirement[];
  readonly pods: readonly Requirement[];
}

export interface IpBlock {
  readonly cidr: string;
  readonly except: readonly string[];
}

export interface Ports {
  readonly protocol: string;
  /** A named port is only ever equal to itself. */
  readonly name: string;
  readonly first: number;
  readonly last: number;
}

/** One peer and one port of an egress rule. What is left out is not limited. */
export interface EgressPath {
  readonly to?: PodPeer | IpBlock;
  readonly ports?: Ports;
}
