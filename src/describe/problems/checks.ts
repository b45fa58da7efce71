import type { CheckCause } from "../../model/causes/checks.js";
import type { Wording } from "./wording.js";

export const CHECK_WORDING: Wording<CheckCause> = {};
