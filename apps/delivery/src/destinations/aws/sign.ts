import type { AwsAuth } from '#surehook/domain';
import type { AwsRequest } from './service';

/** The signer derives a key for each day, which takes four HMACs. These go when their endpoint's revision does. */
const derivedKeys = new WeakMap<AwsAuth, Map<string, ArrayBuffer>>();

/** The request's headers with AWS's Signature Version 4, as names and values in turn. */
export async function signedHeaders(
  request: AwsRequest,
  origin: string,
  service: string,
  auth: AwsAuth,
): Promise<string[]> {
  // Only its signer, which reads no environment and opens no socket.
  const { AwsV4Signer } = await import('aws4fetch');
  if (!derivedKeys.has(auth)) derivedKeys.set(auth, new Map());
  const { url, headers } = await new AwsV4Signer({
    method: request.method,
    url: origin + request.path,
    headers: request.headers,
    body: request.body as Uint8Array<ArrayBuffer>,
    service,
    region: auth.region,
    accessKeyId: auth.access_key_id,
    secretAccessKey: auth.secret_access_key,
    sessionToken: auth.session_token ?? undefined,
    cache: derivedKeys.get(auth),
    allHeaders: true,
  }).sign();
  // The host as it was signed. Left to itself, HTTP/2 would add the default port.
  return ['host', url.host, ...[...headers].flat()];
}
