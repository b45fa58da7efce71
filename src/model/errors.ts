/** Something that the user can fix, such as a wrong ref. Its message is one line, fit to show. */
export class InputError extends Error {
  override name = "InputError";
}

/** Input past a stated limit. It never passes the check. */
export class LimitError extends InputError {
  override name = "LimitError";
}
