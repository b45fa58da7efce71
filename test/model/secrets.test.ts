import { expect, test } from "vitest";
import { HIDDEN, masked } from "../../src/model/secrets.js";

test.each([
  "tokenThreshold",
  "TOKEN_BUDGET",
  "tokenExpirySeconds",
  "keySize",
  "passwordMinLength",
  "authTimeout",
])("%s measures something, and is shown", (name) => {
  expect(masked({ [name]: 4000 })).toEqual({ [name]: 4000 });
});

test.each(["token", "thresholdToken", "budget_api_key", "password"])(
  "%s is hidden, even as a number",
  (name) => {
    expect(masked({ [name]: 4000 })).toEqual({ [name]: HIDDEN });
  },
);
