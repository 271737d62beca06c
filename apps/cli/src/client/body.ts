import { OperatorError } from '#surehook/runtime';
import { withApi } from './connect';
import type { ApiOptions } from './options';
import { printable, report, write } from './output';

export function body(id: string, options: ApiOptions & { attempt?: number }): Promise<void> {
  return withApi(options, async (api) => {
    const sent = await api.get('/v1/deliveries/{id}/body', { path: { id }, query: { attempt: options.attempt } });
    if (options.json) return report(options, sent);
    if (sent.error !== null) throw new OperatorError(`The transformation gave no body: ${printable(sent.error)}`);
    if (!sent.recorded)
      console.error("No attempt has recorded its body. This one follows the endpoint's present settings.");
    // A file or a pipe gets the bytes alone, so that a signature can be checked against them.
    await write(process.stdout.isTTY ? `${sent.body.split(/\r?\n/).map(printable).join('\n')}\n` : sent.body);
  });
}
