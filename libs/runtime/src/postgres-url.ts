import { z } from 'zod';
import { OperatorError } from './operator-error';

/** By libpq's names, such as `host`, `user`, `dbname` and `sslmode`. None is empty. */
export type PostgresParameters = Record<string, string>;

// Not `new URL`, which refuses a user with no host, and ends a password at `#` or `?`. psql takes all three.
const PARTS =
  /^postgres(?:ql)?:\/\/(?:(?<login>[^/@:?]*(?::[^/@]*)?(?:@[^/?@]*)*)@)?(?<address>[^/?]*)(?:\/(?<dbname>[^?]*))?(?:\?(?<query>.*))?$/;
const ADDRESS = /^(?:\[(?<ipv6>.*)\]|(?<name>[^:]*))(?::(?<port>.*))?$/;

/** Reads a URL as psql does. Its errors never quote the URL, which may hold a password. */
export function parsePostgresUrl(url: string): PostgresParameters {
  const parts = PARTS.exec(url.trim())?.groups;
  if (!parts) throw new OperatorError('expected a URL that starts with postgres:// or postgresql://');
  const { login = '', address = '', dbname, query = '' } = parts;
  const [user, password] = splitAtFirst(':', login);
  const { ipv6, name, port } = ADDRESS.exec(address)?.groups ?? {};
  const entries = [
    ...Object.entries({ user, password, host: ipv6 ?? name, port, dbname }),
    ...query.split('&').map((pair) => splitAtFirst('=', pair)),
  ];
  const parameters = Object.fromEntries(entries.flatMap(([key, text]) => (text ? [[key, decode(key, text)]] : [])));
  const fault = faultOf(parameters);
  if (fault) throw new OperatorError(fault);
  return parameters;
}

function splitAtFirst(separator: string, text: string): [string, string] {
  const [first = '', ...rest] = text.split(separator);
  return [first, rest.join(separator)];
}

/** A `%` that starts no escape stands for itself, and so does a `+`, unless a form encoder wrote the `options`. */
function decode(key: string, text: string): string {
  const spaced = key === 'options' && !/ |%20/.test(text) ? text.replaceAll('+', ' ') : text;
  return spaced.replace(/(%[\da-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll('%', ''), 'hex').toString());
}

function faultOf({ host, hostaddr, port = '5432', dbname = '', service }: PostgresParameters): string | undefined {
  if ([host, hostaddr, port].some((part) => part?.includes(','))) {
    return 'it names several hosts: give one address that always leads to the primary';
  }
  if (!/^\d+$/.test(port) || Number(port) < 1 || Number(port) > 65_535) {
    return 'its port is not a number from 1 to 65535: if the password has a / or an @, write them as %2F and %40';
  }
  if (service && !host && !hostaddr) return 'service files are not read: put the host, user and database in the URL';
  if (/[?#]/.test(dbname)) return 'the driver cannot open a database with ? or # in its name: rename the database';
  return undefined;
}

export const postgresUrl = z.string().superRefine((url, context) => {
  try {
    parsePostgresUrl(url);
  } catch (error) {
    context.addIssue((error as OperatorError).message);
  }
});
