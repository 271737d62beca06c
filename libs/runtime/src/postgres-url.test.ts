import fc from 'fast-check';
import { parsePostgresUrl } from './postgres-url';

it.each([
  ['postgresql://', {}],
  ['postgresql:///db', { dbname: 'db' }],
  ['postgresql://app:x@/db?host=/dir', { user: 'app', password: 'x', host: '/dir', dbname: 'db' }],
  ['postgresql://app@:5433?dbname=db', { user: 'app', port: '5433', dbname: 'db' }],
  ['postgres://%2Fvar%2Frun/db', { host: '/var/run', dbname: 'db' }],
  ['postgres:///db?host=/cloudsql/shop:europe:main', { host: '/cloudsql/shop:europe:main', dbname: 'db' }],
  ['postgres://[::1]:5433/caf%C3%A9%2F1', { host: '::1', port: '5433', dbname: 'café/1' }],
  ['postgres://app:a#b?c:d%zz+@db\n', { user: 'app', password: 'a#b?c:d%zz+', host: 'db' }],
  ['postgres://app@server:p@ss@db/x', { user: 'app@server', password: 'p@ss', host: 'db', dbname: 'x' }],
  ['postgres://db?user=app@server&password=a+b=', { user: 'app@server', password: 'a+b=', host: 'db' }],
  ['postgres://db:1/x?port=2&sslmode=', { host: 'db', port: '2', dbname: 'x' }],
  ['postgres://?options=-c+search_path%3Dapp', { options: '-c search_path=app' }],
  ['postgres://?options=-c%20TimeZone%3DEtc/GMT+3', { options: '-c TimeZone=Etc/GMT+3' }],
])('reads %j', (url, parameters) => {
  expect(parsePostgresUrl(url)).toEqual(parameters);
});

it.each([
  ['host=db password=hunter2', /starts with postgres:\/\//],
  ['postgres://app:hunter2@a:5432,b:5432/db', /several hosts: give one address/],
  ['postgres://app:hunter2/x@db/db', /write them as %2F/],
  ['postgres://app:hunter2@db:70000/db', /port is not a number/],
  ['postgres://?service=shop&password=hunter2', /service files are not read/],
])('refuses %j with the cure, and without the password', (url, cure) => {
  expect(() => parsePostgresUrl(url)).toThrow(cure);
  expect(() => parsePostgresUrl(url)).not.toThrow('hunter2');
});

it('gives back any user and password that were escaped', () => {
  const text = fc.string({ unit: 'grapheme', minLength: 1 });
  const property = fc.property(text, text, (user, password) => {
    const url = `postgres://${encodeURIComponent(user)}:${encodeURIComponent(password)}@db`;
    expect(parsePostgresUrl(url)).toEqual({ user, password, host: 'db' });
  });
  fc.assert(property, { seed: 1 });
});
