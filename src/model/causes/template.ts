/** Why a prompt template cannot be expanded. */
export interface TemplateFailure {
  readonly is:
    | "too-long"
    | "too-many-steps"
    | "open-quote"
    | "open-directive"
    | "open-comment"
    | "open-parenthesis"
    | "single-quotes"
    | "empty"
    | "unexpected"
    | "no-space"
    | "stray"
    | "no-end"
    | "outside-range"
    | "no-name"
    | "no-function"
    | "no-variable"
    | "no-template"
    | "range-over-text"
    | "not-a-function"
    | "include-arguments"
    | "past-end"
    | "dot-moved"
    | "no-field"
    | "no-fragment"
    | "fragment-twice";
  /** The word of the template that is wrong. */
  readonly word: string;
  /** What there was to choose from. */
  readonly known: readonly string[];
}
