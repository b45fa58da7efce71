import type { DeployCause } from "../../model/causes/deploy.js";
import type { Wording } from "./wording.js";

export const DEPLOY_WORDING: Wording<DeployCause> = {};
