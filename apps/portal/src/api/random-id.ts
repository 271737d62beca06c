/** `crypto.randomUUID` would do, but a page that is served over plain HTTP lacks it. */
export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}
