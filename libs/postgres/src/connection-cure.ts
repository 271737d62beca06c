export const POOLER_CURE =
  'That address is a connection pooler, such as PgBouncer, which passes on no session settings, locks or replication: give the address of Postgres itself';

/** By the error's code and message. The first that matches applies. */
const CURES: [RegExp, string][] = [
  [/unsupported startup parameter/, POOLER_CURE],
  [
    /SELF_SIGNED_CERT|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)/,
    "Unlike psql, Surehook verifies the server's certificate under every sslmode: add sslrootcert=/path/ca.pem to the URL, with the CA that signed it. To encrypt without verifying, set sslmode=no-verify",
  ],
  [
    /ERR_TLS_CERT_ALTNAME_INVALID/,
    'Connect by a name that the certificate has. To check its CA alone, set sslmode=verify-ca&uselibpqcompat=true beside sslrootcert',
  ],
  [/CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/, "Renew the server's certificate, or correct this machine's clock"],
  [
    /does not support SSL/,
    'Surehook never falls back to plain text: turn ssl on in the server, or set sslmode=disable in the URL',
  ],
  [
    /pg_hba\.conf.*(no encryption|SSL off)|(SSL|TLS).* required|connection is insecure/,
    'If the server demands TLS, add sslmode=verify-full to the URL, and sslrootcert=/path/ca.pem for a private CA. Otherwise admit this host in pg_hba.conf',
  ],
  [/valid client certificate/, 'Add sslcert=/path/client.pem&sslkey=/path/client.key to the URL'],
  [/bad decrypt|INTERRUPTED_OR_CANCELLED/, 'sslpassword is not read: give sslkey a key that is not encrypted'],
  [/(ENOENT|EACCES|EISDIR).*, (open|read)/, "Correct the file that the URL's sslrootcert, sslcert or sslkey names"],
  [
    /client password must be/,
    'The server asks for a password: put it in the URL. To log in through a socket instead, add host=/its/directory',
  ],
  [/^28P01|authentication failed/, 'Correct the user or the password in the URL'],
  [/^3D000/, 'Create the database, or correct its name in the URL'],
  [
    /ENOENT.*\.s\.PGSQL/,
    "Check that it runs, and that the URL's host is one of its unix_socket_directories, with the right port",
  ],
];

/** What to do about a failure to connect, where the error alone does not say. */
export function connectionCure(error: unknown): string | undefined {
  const { code = '', message = '' } = error as NodeJS.ErrnoException;
  return CURES.find(([pattern]) => pattern.test(`${code} ${message}`))?.[1];
}
