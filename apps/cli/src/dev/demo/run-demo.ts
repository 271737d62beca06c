import { Surehook } from '#surehook/sdk';
import { withLocalSurehook } from '../local-surehook';
import { Story } from './story';

const FAST_TIME = {
  SUREHOOK_RETRY_SCHEDULE: '1s,2s,3s',
  SUREHOOK_ALERT_AFTER: '2s',
  // An open breaker would hold the deliveries until the receiver is back, and leave no dead letter to show.
  SUREHOOK_BREAKER_FAILURES: '0',
  SUREHOOK_LOG_LEVEL: 'error',
};
const INTERRUPTED = 130;

/** Gives the exit code: 0 if nothing was lost. */
export async function runDemo(): Promise<number> {
  // The user's settings would change the story, or feed it from real outboxes. Emptied, they are not read from `.env`.
  const own = Object.keys(process.env).filter((name) => name.startsWith('SUREHOOK_'));
  const env = { ...Object.fromEntries(own.map((name) => [name, ''])), ...FAST_TIME };
  const lost = await withLocalSurehook({ port: 0, env }, ({ url, adminKey }) =>
    new Story(new Surehook({ url, key: adminKey })).tell(),
  );
  return lost === undefined ? INTERRUPTED : Math.min(lost, 1);
}
