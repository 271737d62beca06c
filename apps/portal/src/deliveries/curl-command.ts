const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/**
 * Shell commands that repeat a webhook. They sign it when they run, so the timestamp is never stale and the
 * clipboard never holds the secret.
 */
export function curlCommand(request: {
  url: string;
  id: string;
  body: string;
  signatureHeader: string;
  headerPrefix?: string | null;
  test?: boolean;
  method?: string;
  headers?: Record<string, string>;
}): string {
  const headers = Object.entries({ 'content-type': 'application/json', ...request.headers });
  const standard = ['webhook', ...(request.headerPrefix ? [request.headerPrefix] : [])].map(
    (prefix) => `-H "${prefix}-id: $id" -H "${prefix}-timestamp: $t" -H "${prefix}-signature: $signature"`,
  );
  return String.raw`(
secret=${'${WEBHOOK_SECRET:?Set it to the signing secret of the endpoint}'}
id=${quoted(request.id)}
body=${quoted(request.body)}
t=$(date +%s)
hex() { od -An -vtx1 | tr -d ' \n'; }
sign() { printf %s "$2" | openssl dgst -sha256 -binary -mac HMAC -macopt "hexkey:$1"; }
text_key=$(printf %s "$secret" | hex)
encoded=${'${secret#whsec_}'}
while [ $((${'${#encoded}'} % 4)) -ne 0 ]; do encoded=$encoded=; done
case $secret in whsec_*) key=$(printf %s "$encoded" | openssl base64 -d -A | hex) ;; *) key=$text_key ;; esac
signature=v1,$(sign "$key" "$id.$t.$body" | openssl base64)
printf %s "$body" | curl --include --globoff ${request.method ? `-X ${quoted(request.method)} ` : ''}--url ${quoted(request.url)} \
  ${headers.map(([name, value]) => `-H ${quoted(`${name}: ${value}`)}`).join(' ')} \
  ${standard.join(' ')} \
  -H ${quoted(request.signatureHeader)}": t=$t,v1=$(sign "$text_key" "$t.$body" | hex)" \
  ${request.test ? `-H 'surehook-test: true' ` : ''}--data-binary @-
)
`;
}
