import fc from 'fast-check';
import { addressRefusal, parseCidr, urlRefusal } from './address-guard';

const refusalOf = (url, ...allow) => urlRefusal(new URL(url), allow.map(parseCidr));

it.each([
  ...['0.0.0.0', '10.1.2.3', '100.64.0.1', '100.100.100.200', '127.0.0.1', '169.254.169.254', '168.63.129.16'],
  ...[
    '172.16.0.1',
    '192.0.0.192',
    '192.0.2.1',
    '192.168.1.1',
    '198.18.0.1',
    '224.0.0.1',
    '240.0.0.1',
    '255.255.255.255',
  ],
  ...['::', '::1', 'fe80::1', 'fec0::1', 'fd00:ec2::254', 'ff02::1', '2001:db8::1', '2001::1', '100::1'],
  ...['::ffff:10.0.0.1', '::ffff:7f00:1', '::10.0.0.1', '64:ff9b::a9fe:a9fe', '64:ff9b:1::a00:1', '2002:7f00:1::'],
])('refuses %s', (address) => {
  expect(addressRefusal(address, 'https:', [])).toMatch(/not a public address/);
});

it.each(['93.184.216.34', '2606:2800:220:1::1', '::ffff:93.184.216.34', '64:ff9b::5db8:d822'])(
  'passes %s',
  (address) => {
    expect(addressRefusal(address, 'https:', [])).toBeUndefined();
    expect(addressRefusal(address, 'http:', [])).toMatch(/must use https/);
  },
);

it('refuses a private address in every spelling of a URL', () => {
  const privateRange = fc.constantFrom([10, 0], [127, 9], [169, 254], [192, 168], [172, 31], [100, 127]);
  const byte = fc.nat(255);
  fc.assert(
    fc.property(privateRange, byte, byte, ([a, b], c, d) => {
      const dotted = [a, b, c, d].join('.');
      const number = ((a * 256 + b) * 256 + c) * 256 + d;
      const groups = `${(a * 256 + b).toString(16)}:${(c * 256 + d).toString(16)}`;
      const hosts = [dotted, `${dotted}.`, number, `0x${number.toString(16)}`, `0${a.toString(8)}.${b}.${c}.${d}`];
      for (const host of [...hosts, `[::ffff:${dotted}]`, `[64:ff9b::${groups}]`, `[2002:${groups}::]`]) {
        expect(refusalOf(`https://${host}/`)).toMatch(/not a public address/);
      }
    }),
    { seed: 1 },
  );
});

it('exempts the allow list, and allows http there alone', () => {
  expect(refusalOf('http://10.1.2.3/', '10.1.0.0/16')).toBeUndefined();
  expect(refusalOf('http://[::ffff:10.1.2.3]/', '10.1.2.3')).toBeUndefined();
  expect(refusalOf('https://10.2.0.1/', '10.1.0.0/16', '::1')).toMatch(/not a public address/);
  expect(refusalOf('http://hooks.example/')).toMatch(/must use https/);
  expect(refusalOf('ftp://10.1.2.3/', '10.1.0.0/16')).toMatch(/must use https/);
});

it.each(['', 'loopback', '10/8', '10.0.0.0/33', '::1/129'])('does not take %j for a range', (text) => {
  expect(parseCidr(text)).toBeUndefined();
});
