import { unescape } from 'node:querystring';

/** `user:password` from a URL, decoded. undici drops them without a word. */
export function credentialsOf(url: URL): string | undefined {
  return url.username || url.password ? unescape(`${url.username}:${url.password}`) : undefined;
}

export function basicAuthorization(credentials: string): string {
  return `Basic ${Buffer.from(credentials).toString('base64')}`;
}
