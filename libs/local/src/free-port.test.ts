import { Child, PACKAGE_ROOT } from '.';

const TAKE_PORTS = `
  const { freePort } = require('#surehook/local');
  Promise.all(Array.from({ length: 500 }, freePort)).then((ports) => console.log(ports.join() + '.'));
  process.stdin.resume();`;

// Chosen blindly, two such sets would share about a dozen ports.
it('gives a port to one process only, though nothing listens on it yet', async () => {
  const takers = [1, 2].map(() => new Child(process.execPath, ['-e', TAKE_PORTS], { cwd: PACKAGE_ROOT }));
  const lists = await Promise.all(takers.map((taker) => taker.printed(/([\d,]+)\.\n/)));
  await Promise.all(takers.map((taker) => taker.stop()));

  expect(new Set(lists.flatMap(([, ports]) => ports.split(','))).size).toBe(1000);
});
