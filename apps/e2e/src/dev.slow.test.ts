import { execSync } from 'node:child_process';
import { eventually } from '#surehook/testing';
import { api, descendantsOf, dev, sequences, spawnDev, startDev, survivors, useDevDirectory } from './dev-directory';

useDevDirectory();

it('recovers from kill -9 with its data and its key', async () => {
  const curl = await startDev();
  execSync(curl, { stdio: 'pipe' });
  const [started, { key }] = [descendantsOf(dev.pid), api];
  await dev.stop('SIGKILL');
  await startDev();

  expect(dev.output).toContain('signature verified');
  expect(api.key).toBe(key);
  expect(await sequences()).toEqual([1, 2, 3]);
  await eventually(() => expect(survivors(started)).toEqual([]));
});

it('leaves none when Ctrl-C comes in the middle of the start', async () => {
  await dev.stop('SIGINT');
  spawnDev(0);
  await dev.printed(/Starting Postgres: done/);
  const started = descendantsOf(dev.pid);
  expect(await dev.stop('SIGINT')).toBe(0);
  expect(survivors(started)).toEqual([]);
});
