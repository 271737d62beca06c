/**
 * Runs inside QuickJS, before the tenant's code, and gives the three functions that the host calls. That code can
 * tamper with anything here, so the host trusts nothing that comes back.
 */
export const GUEST = `(() => {
  const { parse, stringify } = JSON;
  let input;
  let state;
  const ignore = () => {};
  globalThis.console = { log: ignore, info: ignore, warn: ignore, error: ignore, debug: ignore };
  Math.random = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };

  function prepare(json) {
    input = parse(json);
    state = input.seed | 1;
  }

  // Its answer is a line of JSON, followed by the payload's JSON if that is to be sent.
  function run(body) {
    if (typeof handler !== 'function') throw new TypeError('the code must define a function handler(webhook)');
    if (!input.webhook) return '';
    const webhook = { ...input.webhook, body, payload: parse(body), cancel: false };
    const result = handler(webhook);
    if (result instanceof Promise) throw new TypeError('handler must not be async: there is nothing to wait for');
    if (typeof result !== 'object' || result === null) throw new TypeError('handler must return the webhook');
    if (result.cancel) return '';
    const { headers = webhook.headers, method = webhook.method, url = webhook.url, payload } = result;
    const isBodyChanged = typeof result.body === 'string' && result.body !== body;
    const text = isBodyChanged ? result.body : typeof payload === 'string' ? payload : undefined;
    const json = text === undefined ? stringify(payload) : '';
    if (json === undefined) throw new TypeError('the webhook that handler returns must have a payload');
    return stringify({ headers, method, url, text }) + '\\n' + json;
  }

  function describe(error) {
    const line = /transformation\\.js:(\\d+)/.exec(error?.stack)?.[1];
    const what = error instanceof Error || typeof error !== 'object' ? String(error) : stringify(error);
    return what.slice(0, 500) + (line ? ' (line ' + line + ')' : '');
  }

  return [prepare, run, describe];
})()`;
