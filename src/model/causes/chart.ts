export type ChartCause =
  | {
      readonly type: "generation-not-served";
      readonly kind: string;
      readonly apiVersion: string;
      /** The chart's. */
      readonly version: string;
      readonly chartIsNewer: boolean;
    }
  | { readonly type: "kmcp-not-installed" }
  | { readonly type: "memory-without-vectors" }
  | { readonly type: "secret-not-granted"; readonly atespace: string; readonly namespace: string };
