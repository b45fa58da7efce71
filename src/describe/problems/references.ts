import type { ReferenceCause } from "../../model/causes/references.js";
import type { Wording } from "./wording.js";

export const REFERENCE_WORDING: Wording<ReferenceCause> = {};
