export type CheckCause = never;
