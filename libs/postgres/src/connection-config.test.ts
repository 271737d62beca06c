import fc from 'fast-check';
import { Client } from 'pg';
import { connectionConfig } from './connection-config';

const driverReads = (url, session) => new Client(connectionConfig(url, session)).connectionParameters;

it("puts the URL's options between the settings that it may change and those that it may not", () => {
  const session = { preferred: ['a=1'], required: ['c=x y'] };
  expect(driverReads('postgres://db?options=-c%20b%3D2', session).options).toBe('-c a=1 -c b=2 -c c=x\\ y');
});

it.each(['allow', 'prefer', 'require', 'verify-ca', 'verify-full', 'misspelt', 'require&sslrootcert=system'])(
  'verifies the certificate and its name under sslmode=%s',
  (mode) => {
    expect(driverReads(`postgres://db/x?sslmode=${mode}&hostaddr=127.0.0.1`)).toMatchObject({ host: 'db' });
    expect(driverReads(`postgres://db/x?sslmode=${mode}`).ssl).toEqual({});
  },
);

it('asks for no TLS on a socket file', () => {
  expect(driverReads('postgres:///x?host=/dir&sslmode=require&sslrootcert=/absent')).toMatchObject({ ssl: false });
});

it('hands any user, password and database to the driver unchanged', () => {
  const text = fc.string({ unit: 'grapheme', minLength: 1 });
  const name = text.filter((each) => !/[?#]|(^|\/)\.\.?(\/|$)/.test(each));
  const property = fc.property(text, text, name, (...parts) => {
    const [user, password, database] = parts.map(encodeURIComponent);
    const read = driverReads(`postgres://${user}:${password}@db/${database}`);
    expect([read.user, read.password, read.database]).toEqual(parts);
  });
  fc.assert(property, { seed: 1 });
});
