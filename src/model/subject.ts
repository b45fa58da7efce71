/**
 * An object, written `Kind/namespace/name`. The namespace of a cluster-wide object is empty. Inside the engine, an
 * object that is not of its kind's usual API group has `group:` in front, which users never see.
 */
export type Subject = string;

export interface SubjectParts {
  readonly otherGroup?: string;
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
}

const OTHER_GROUP = /^([^/:]*):/;

export function subjectOf({ otherGroup, kind, namespace, name }: SubjectParts): Subject {
  return `${otherGroup === undefined ? "" : `${otherGroup}:`}${kind}/${namespace}/${name}`;
}

export function withoutGroup(subject: Subject): Subject {
  return subject.includes(":") ? subject.replace(OTHER_GROUP, "") : subject;
}

export function partsOf(subject: Subject): SubjectParts {
  const bare = withoutGroup(subject);
  if (bare !== subject) return { ...splitSubject(bare), otherGroup: subject.slice(0, -bare.length - 1) };
  return splitSubject(subject);
}

function splitSubject(subject: Subject): SubjectParts {
  const first = subject.indexOf("/");
  if (first < 0) return { kind: subject, namespace: "", name: "" };
  const second = subject.indexOf("/", first + 1);
  const kind = subject.slice(0, first);
  if (second < 0) return { kind, namespace: subject.slice(first + 1), name: "" };
  return { kind, namespace: subject.slice(first + 1, second), name: subject.slice(second + 1) };
}

export function nameOf(subject: Subject): string {
  const second = subject.indexOf("/", subject.indexOf("/") + 1);
  return second < 0 ? "" : subject.slice(second + 1);
}

/** `namespace/name`, as kubectl users write it. */
export function qualifiedName(subject: Subject): string {
  const { namespace, name } = splitSubject(subject);
  return namespace ? `${namespace}/${name}` : name;
}

/** Of kagent 1.0, whose objects may have the names of 0.x ones. */
export function isV1Subject(subject: Subject | null): boolean {
  return subject?.startsWith("api.kagent.dev:") ?? false;
}
