import timers from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { patientFetch } from "../../src/github/rate-limit.js";
import { spyOnBuiltIn } from "../support/built-ins.js";

const slept = [];

function answering(...responses) {
  slept.length = 0;
  vi.spyOn(Date, "now").mockReturnValue(1_800_000_000_000);
  spyOnBuiltIn(timers, "setTimeout").mockImplementation(async (milliseconds) =>
    slept.push(milliseconds / 1000),
  );
  const send = vi.fn(async () => responses.shift() ?? new Response("ok"));
  const patient = patientFetch(send);
  return { send, call: (token = "a") => patient("http://127.0.0.1/", { headers: { authorization: token } }) };
}
const USED_UP = {
  "x-ratelimit-remaining": "0",
  "x-ratelimit-reset": "1700000020",
  date: new Date(1_700_000_000_000).toUTCString(),
};
const QUERY_REFUSED = JSON.stringify({ errors: [{ type: "RATE_LIMITED" }] });
const refusal = (status, headers, body = "") => new Response(body, { status, headers });

test.each([
  [refusal(429, { "retry-after": "7" }), 7],
  [refusal(403, { "retry-after": "30" }), 30],
  [refusal(403, USED_UP), 21],
  [refusal(200, USED_UP, QUERY_REFUSED), 21],
  [refusal(200, { "retry-after": "9" }, QUERY_REFUSED), 9],
  [refusal(403, {}, "You have exceeded a secondary rate limit"), 60],
])("a rate limit is waited out as GitHub asks (%#)", async (response, seconds) => {
  expect([await (await answering(response).call()).text(), slept]).toEqual(["ok", [seconds]]);
});

test("the last answer within the limit is kept, even if a comment in it quotes a refusal", async () => {
  const body = JSON.stringify({ data: { body: QUERY_REFUSED } });
  expect([await (await answering(refusal(200, USED_UP, body)).call()).text(), slept]).toEqual([body, []]);
});

test("a long wait holds that token alone, with no request sent", async () => {
  const { send, call } = answering(refusal(403, { "retry-after": "1800" }));
  expect((await call()).headers.get("retry-after")).toBe("1800");
  expect([(await call()).status, (await call("b")).status, send.mock.calls.length, slept]).toEqual([
    429,
    200,
    2,
    [],
  ]);
});

test("a missing permission is no rate limit", async () => {
  expect((await answering(refusal(403, {}, "Resource not accessible")).call()).status).toBe(403);
});
