/** Null means all. */
export interface Interests {
  event_types: string[] | null;
  api_versions: string[] | null;
}

/** A pattern that ends in `*` takes every type that starts with the rest, which this gives. Any other takes itself. */
export function typePrefix(pattern: string): string | undefined {
  return pattern.endsWith('*') ? pattern.slice(0, -1) : undefined;
}

export function matchesType(pattern: string, type: string): boolean {
  const prefix = typePrefix(pattern);
  return prefix === undefined ? type === pattern : type.startsWith(prefix);
}

export function subscribes(interests: Interests, type: string, apiVersion: string): boolean {
  return (
    (interests.event_types?.some((pattern) => matchesType(pattern, type)) ?? true) &&
    (interests.api_versions?.includes(apiVersion) ?? true)
  );
}
