export type DeployCause = never;
