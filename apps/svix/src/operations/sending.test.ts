import { renderEnvelope, webhookBody } from '#surehook/domain';
import fc from 'fast-check';
import { dataOf } from './sending';

const texts = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.json(),
  fc.json().map((json) => ` ${json}\n`),
  fc.constant('","data":'),
);

it('gives a raw endpoint any raw payload as it was written, with its type', () => {
  const sendsAsGiven = (rawPayload, type) => {
    const { data, content_type } = dataOf('{}', {
      transformationsParams: { rawPayload, headers: { 'Content-Type': type } },
    });
    const head = { id: 'msg_1', type: 't', created: '', api_version: '1', sequence: 1, content_type };
    const envelope = renderEnvelope(head, data.text);
    expect(JSON.parse(envelope).id).toBe('msg_1');
    expect(webhookBody(envelope, 'raw')).toEqual({ body: rawPayload, contentType: type ?? 'application/json' });
  };
  fc.assert(fc.property(texts, fc.constantFrom(undefined, 'application/json', 'text/plain'), sendsAsGiven), {
    seed: 1,
    numRuns: 500,
  });
});
