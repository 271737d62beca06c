import type { OAuth2Auth } from '#surehook/domain';
import { LRUCache } from 'lru-cache';
import type { Target } from '../../../attempt/targets';
import type { Outcome } from '../../destination';
import type { WebhookRequest } from '../exchange';
import type { NotIssued } from './token-answer';
import { type Post, TokenClient } from './token-client';
import { type Token, TokenKeeper } from './token-keeper';

/** A shorter text could be anything, and gives little of a token away. */
const LEAST_HIDDEN = 8;

/** Sends webhooks with their endpoints' OAuth2 tokens. */
export class Bearer {
  /** By endpoint. No token outlives the revision whose credentials got it. */
  private readonly keepers = new LRUCache<string, { revision: string; keeper: TokenKeeper }>({ max: 10_000 });

  constructor(private readonly post: Post) {}

  /** A 401 gets one more request, with a new token. All of it is one attempt, under one deadline. */
  async send(request: WebhookRequest, target: Target, auth: OAuth2Auth): Promise<Outcome> {
    const keeper = this.keeperOf(target, auth, request.timeoutMs);
    const startedAt = Date.now();
    const sendOnce = async (isFirst: boolean): Promise<Outcome> => {
      const token = await inTime(keeper.current(), request.timeoutMs, startedAt);
      if (!('value' in token)) {
        const error = `The OAuth2 token request to ${new URL(auth.token_url).host} failed: ${token.reason}`;
        return { kind: 'unavailable', cause: 'token', error };
      }
      const headers = withToken(request.headers, token.value);
      const outcome = await this.post({ ...request, headers, spentMs: Date.now() - startedAt });
      if (outcome.status !== 401 || !isFirst) return withoutToken(outcome, token.value);
      keeper.refused(token);
      return sendOnce(false);
    };
    return sendOnce(true);
  }

  private keeperOf({ id, revision, identity }: Target, auth: OAuth2Auth, timeoutMs: number): TokenKeeper {
    const known = this.keepers.get(id);
    if (known?.revision === revision) return known.keeper;
    const client = new TokenClient(this.post, auth, timeoutMs, identity);
    const keeper = new TokenKeeper(() => client.request());
    this.keepers.set(id, { revision, keeper });
    return keeper;
  }
}

/** The request for a token is shared, so it goes on after one attempt has stopped waiting for it. */
async function inTime(
  token: Token | Promise<Token | NotIssued>,
  timeoutMs: number,
  startedAt: number,
): Promise<Token | NotIssued> {
  if ('value' in token) return token;
  let timer: NodeJS.Timeout;
  const late = new Promise<NotIssued>((resolve) => {
    const reason = `Timeout: no answer within ${timeoutMs / 1000} s`;
    timer = setTimeout(resolve, Math.max(1, startedAt + timeoutMs - Date.now()), { reason });
  });
  return Promise.race([token, late]).finally(() => clearTimeout(timer));
}

/** In place of any `authorization` that a transformation has set. */
function withToken(headers: string[], token: string): string[] {
  const others = headers.filter((_, at) => headers[at - (at % 2)]!.toLowerCase() !== 'authorization');
  return [...others, 'authorization', `Bearer ${token}`];
}

/** Some servers quote the token that they refuse, and the delivery log is read by people who may not have it. */
function withoutToken(outcome: Outcome, token: string): Outcome {
  const { excerpt, error, truncated } = outcome;
  if (token.length < LEAST_HIDDEN) return outcome;
  const hide = (text?: string): string | undefined => text?.replaceAll(token, '[token]');
  let shown = hide(excerpt);
  // The excerpt may end in the middle of it.
  const cutAt = truncated && shown ? shown.indexOf(token.slice(0, LEAST_HIDDEN)) : -1;
  if (cutAt >= 0) shown = `${shown!.slice(0, cutAt)}[token]`;
  return { ...outcome, excerpt: shown, error: hide(error) };
}
