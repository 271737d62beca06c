/** Null means all. */
export interface Interests {
  event_types: string[] | null;
  api_versions: string[] | null;
}

/** A pattern that ends in `*` takes every type that starts with the rest. */
export function matchesType(pattern: string, type: string): boolean {
  return pattern.endsWith('*') ? type.startsWith(pattern.slice(0, -1)) : type === pattern;
}

export function subscribes(interests: Interests, type: string, apiVersion: string): boolean {
  return (
    (interests.event_types?.some((pattern) => matchesType(pattern, type)) ?? true) &&
    (interests.api_versions?.includes(apiVersion) ?? true)
  );
}
