export type AdmissionCause = never;
