/**
 * This machine or clone lacks something, such as a temporary folder. Its message is one line, fit to show.
 * Unlike an `InputError` it says nothing about the change, so it is no verdict and is worth another try.
 */
export class SystemError extends Error {
  override name = "SystemError";
}
