import { Injectable } from '@nestjs/common';
import { NotFound, Unauthenticated, Unavailable } from '#surehook/domain';
import { AdminKeys, type Caller } from '#surehook/http';
import { log, Settings } from '#surehook/runtime';
import { operatorOf } from './operator';
import type { Checks, Provider } from './provider';
import { Sessions } from './sessions';

const TICKET = 'sign-on tickets';
const TICKET_LIFETIME_MS = 10 * 60_000;

/**
 * Turns a sign-in at the provider into a session. In between, the browser's tab holds the sign-in's checks as a sealed
 * ticket. So any copy of control can finish what another started, and no other browser can.
 */
@Injectable()
export class SignOn {
  private discovered?: Promise<Provider>;

  constructor(
    private readonly settings: Settings,
    private readonly adminKeys: AdminKeys,
    private readonly sessions: Sessions,
  ) {}

  async start(): Promise<{ url: string; ticket: string }> {
    const { url, checks } = await (await this.provider()).start();
    return { url, ticket: await this.adminKeys.seal(TICKET, { checks, until: Date.now() + TICKET_LIFETIME_MS }) };
  }

  async finish(query: string, ticket: string, from: Pick<Caller, 'ip' | 'forwardedFor'>): Promise<{ key: string }> {
    const provider = await this.provider();
    const started = await this.adminKeys.open<{ checks: Checks; until: number }>(TICKET, ticket);
    if (!started || started.until < Date.now()) {
      throw new Unauthenticated('unauthenticated', 'This sign-in took too long, or was not started in this tab');
    }
    try {
      const claims = await provider.finish(query, started.checks).catch((error) => {
        throw new Unauthenticated('unauthenticated', `The provider's answer was refused: ${reasonOf(error)}`);
      });
      return { key: await this.sessions.open({ ...operatorOf(claims, this.settings.env), ...from }) };
    } catch (error) {
      log.warn({ reason: (error as Error).message }, 'a sign-in failed');
      throw error;
    }
  }

  /** Found at the first sign-in, so that a provider that is down keeps nothing else from starting. */
  private provider(): Promise<Provider> {
    if (!this.settings.env.SUREHOOK_OIDC_ISSUER) throw new NotFound('sign-on provider');
    this.discovered ??= import('./provider.js')
      .then(({ Provider }) => Provider.discover(this.settings))
      .catch((error) => {
        this.discovered = undefined;
        log.warn({ reason: reasonOf(error) }, 'SUREHOOK_OIDC_ISSUER does not answer as a provider');
        throw new Unavailable('unavailable', "The provider cannot be reached; Surehook's log has the cause");
      });
    return this.discovered;
  }
}

/** Only these words are passed on, since the rest of the library's error can hold the tokens. */
function reasonOf({ error, message, cause }: Error & { error?: string }): string {
  return error ?? (cause instanceof Error ? cause.message : message);
}
