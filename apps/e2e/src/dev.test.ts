import { execSync } from 'node:child_process';
import { createServer } from 'node:net';
import { listen, runCli } from '#surehook/testing';
import { cwd, descendantsOf, dev, startDev, survivors, useDevDirectory } from './dev-directory';

useDevDirectory();

it('delivers a verified sample under the settings of .env, and prints a curl line that works as pasted', async () => {
  const curl = await startDev();
  expect(dev.output).toMatch(
    /signature verified[^]*"api_version":"2026-06-01"[^]*Portal +http[^]*Admin key[^]*\ncurl /,
  );

  const { id } = JSON.parse(execSync(curl, { encoding: 'utf8', stdio: 'pipe' }));
  await dev.printed(new RegExp(`signature verified.*\n.*${id}`));
});

it.each([
  ['a data directory in use', async () => ['--port', '0'], {}, /\.surehook is in use by process \d+/],
  ['a taken port', async () => ['--port', `${await listen(createServer().unref())}`], {}, /choose one with --port/],
  ['a bad setting', async () => [], { SUREHOOK_TIMEOUT: 'soon' }, /SUREHOOK_TIMEOUT/],
])('refuses %s before it starts anything', async (_, flags, env, message) => {
  const { code, stderr } = await runCli(['dev', ...(await flags())], env, { cwd });
  expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/Starting|\n +at /);
});

it('leaves no process behind after Ctrl-C', async () => {
  const started = descendantsOf(dev.pid);
  expect(started.length).toBeGreaterThan(3);
  dev.signal('SIGINT');
  expect(await dev.stop('SIGINT')).toBe(0);
  expect(survivors(started)).toEqual([]);
});
