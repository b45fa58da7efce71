export class Refusal extends Error {
  constructor(status, message, headers = {}) {
    super(message);
    Object.assign(this, { status, headers });
  }
}

export function found(value) {
  if (!value) throw new Refusal(404, "Not Found");
  return value;
}

export function demand(condition, message) {
  if (!condition) throw new Refusal(422, `Validation Failed: ${message}`);
}

export function demandBytes(text, most, name) {
  demand(Buffer.byteLength(text ?? "") <= most, `${name} is longer than ${most} bytes`);
}
