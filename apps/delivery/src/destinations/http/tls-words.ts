const UNKNOWN_AUTHORITY = 'the certificate comes from an unknown authority';

/** In order. OpenSSL names a fault in the error's code or in its message, by the stage at which Node meets it. */
const TLS_WORDS: [RegExp, string][] = [
  [/^cert has expired/, 'the certificate has expired'],
  [/^cert not yet valid/, 'the certificate is not valid yet'],
  [/^cert revoked/, 'the certificate has been revoked'],
  [/^err tls cert altname/, 'the certificate is for another host name'],
  [/^depth zero self signed/, 'the certificate is self-signed'],
  [/^self signed cert in chain/, UNKNOWN_AUTHORITY],
  [/^unable to (verify leaf|get issuer)/, `${UNKNOWN_AUTHORITY}, or its chain is incomplete`],
  [/^invalid purpose/, 'the certificate is not meant for a server'],
  [/(wrong version number|packet length too long|unknown protocol)/, 'the server does not speak TLS on this port'],
  [/(protocol version|unsupported protocol)/, 'the server offers neither TLS 1.2 nor TLS 1.3'],
  [/alert certificate required/, 'the server asks for a client certificate'],
  [/alert bad certificate/, 'the server asks for a client certificate, or refuses the one that it was given'],
  [/alert certificate expired/, 'the server says that the client certificate has expired'],
  [/alert certificate revoked/, 'the server says that the client certificate has been revoked'],
  [/alert unknown ca/, 'the server does not know the authority of the client certificate'],
  [/alert (certificate unknown|unsupported certificate|access denied)/, 'the server refuses the client certificate'],
  [/alert handshake failure/, 'the server shares no cipher with Surehook, or asks for a client certificate'],
  [/no application protocol/, 'the server offers neither HTTP/1.1 nor HTTP/2'],
  [/unrecognized name/, 'the server does not know this host name'],
  [/(too small|too weak|unsafe legacy|wrong signature type)/, "the server's keys or ciphers are too weak"],
  [/alert /, 'the server ended the TLS connection'],
  [/(cert|^invalid ca|^path length)/, 'the certificate cannot be trusted'],
];

export function isOpenSslError({ code = '', message }: NodeJS.ErrnoException): boolean {
  return /^(ERR_SSL_|ERR_OSSL_|EPROTO$)/.test(code) || message.includes('SSL routines');
}

/** Never OpenSSL's own text, which is made of addresses, numbers and the names of its source files. */
export function tlsWords({ code = '', message }: NodeJS.ErrnoException): string {
  const text = `${code} ${message}`.toLowerCase().replaceAll('_', ' ');
  return TLS_WORDS.find(([pattern]) => pattern.test(text))?.[1] ?? 'the server did not keep to the TLS protocol';
}
