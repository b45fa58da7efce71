import type { AdmissionCause } from "../../model/causes/admission.js";
import type { Wording } from "./wording.js";

export const ADMISSION_WORDING: Wording<AdmissionCause> = {};
