/** An object, written `Kind/namespace/name`. The namespace of a cluster-wide object is empty. */
export type Subject = string;

export interface SubjectParts {
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

export function subjectOf({ kind, namespace, name }: SubjectParts): Subject {
  return `${kind}/${namespace}/${name}`;
}

export function partsOf(subject: Subject): SubjectParts {
  const first = subject.indexOf("/");
  if (first < 0) return { kind: subject, namespace: "", name: "" };
  const second = subject.indexOf("/", first + 1);
  const kind = subject.slice(0, first);
  if (second < 0) return { kind, namespace: subject.slice(first + 1), name: "" };
  return { kind, namespace: subject.slice(first + 1, second), name: subject.slice(second + 1) };
}

export function nameOf(subject: Subject): string {
  return partsOf(subject).name;
}

/** `namespace/name`, as kubectl users write it. */
export function qualifiedName(subject: Subject): string {
  const { namespace, name } = partsOf(subject);
  return namespace ? `${namespace}/${name}` : name;
}
