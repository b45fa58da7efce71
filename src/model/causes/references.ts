export type ReferenceCause = never;
