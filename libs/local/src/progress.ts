const REMINDER_MS = 10_000;

/** Runs a slow step, saying on stderr when it begins, now and then that it goes on, and how long it took. */
export async function step<T>(
  name: string,
  work: () => Promise<T>,
  status = (): string => 'still working',
): Promise<T> {
  const began = performance.now();
  const say = (text: string): unknown => process.stderr.write(`${text}\n`);
  const seconds = (): string => ((performance.now() - began) / 1000).toFixed(1);
  say(`${name}...`);
  const reminder = setInterval(() => say(`${name}: ${status()} after ${seconds()} s`), REMINDER_MS).unref();
  const result = await work().finally(() => clearInterval(reminder));
  say(`${name}: done in ${seconds()} s`);
  return result;
}
