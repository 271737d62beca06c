import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

const LOG = join(__dirname, '../../../dist/libs/runtime/src/log.js');

/** Runs `work` once its input has ended. */
function logging(stderr, work) {
  const script = `const { log } = require(${JSON.stringify(LOG)}); process.stdin.resume().on('end', async () => { ${work} })`;
  return spawn(process.execPath, ['-e', script], {
    stdio: ['pipe', 'pipe', stderr],
    timeout: 20_000,
    killSignal: 'SIGKILL',
  });
}

async function exitOf(child) {
  child.stdin.end();
  const [code, signal] = await once(child, 'exit');
  return signal ?? code;
}

it('lets a process exit whose log has lost its reader, as when its supervisor is killed', async () => {
  const child = logging('pipe', "log.info('one'); log.info('two'); process.exit(7)");
  child.stderr.destroy();
  expect(await exitOf(child)).toBe(7);
});

it.each([
  ['has lost its reader', () => 'pipe'],
  ['cannot be written, as on a full disk', () => openSync(__filename, 'r')],
])('lets a process go on whose log %s', async (_, stderr) => {
  const goOn = "setInterval(() => (log.info('one'), log.info('two')), 5); setTimeout(() => process.exit(7), 200)";
  const child = logging(stderr(), goOn);
  child.stderr?.destroy();
  expect(await exitOf(child)).toBe(7);
});

it('writes the last lines before an exit', async () => {
  const child = logging('pipe', "log.info('one'); log.info('two'); process.exit(7)");
  const [lines] = await Promise.all([text(child.stderr), exitOf(child)]);
  expect(lines.match(/"msg":"\w+"/g)).toEqual(['"msg":"one"', '"msg":"two"']);
});

it('neither waits for a reader that has stalled, nor keeps all its lines', async () => {
  const flood = "for (let n = 0; n < 1000; n++) log.info('x'.repeat(100_000));";
  const child = logging('pipe', `${flood} process.exit(process.stderr.writableLength < 20e6 ? 7 : 1)`);
  expect(await exitOf(child)).toBe(7);
});
