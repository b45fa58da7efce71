/** One setting of a repository. A key comes twice where its policy and its own file disagree. */
export interface SettingInForce {
  readonly key: string;
  readonly value: unknown;
  /** The files, and entries of the policy, that write it. Empty for a default. */
  readonly sources: readonly string[];
  /** It is looser than the policy, and so has no effect. */
  readonly overruled: boolean;
}
