import { type AwsAuth, DESCRIPTIONS } from '#surehook/domain';
import type { Target } from '../../attempt/targets';
import type { Destination, Message, Outcome } from '../destination';
import { judgeAnswer } from './judge-answer';
import type { AwsService } from './service';
import { signedHeaders } from './sign';

/** Wraps a message in a signed request to one of AWS's services, which then goes out as any webhook does. */
export class AwsDestination implements Destination {
  constructor(
    private readonly service: AwsService,
    private readonly http: Destination,
  ) {}

  async send(message: Message, target: Target): Promise<Outcome> {
    const { service } = this;
    const url = new URL(target.origin + message.path);
    const flaw = this.flawOfTransformation(message, url, target);
    if (flaw) return { kind: 'rejected', cause: 'transformation', error: `The transformation failed: ${flaw}` };
    const request = service.request(message, url, target);
    if ('kind' in request) return request;

    const auth = target.secrets!.auth as AwsAuth;
    const headers = await signedHeaders(request, target.origin, service.name, auth);
    const answer = await this.http.send({ ...message, ...request, headers }, target);
    return judgeAnswer(answer, service, auth, message.body.length);
  }

  /** A transformation may choose another queue or folder, by the rules for the endpoint's own URL. */
  private flawOfTransformation({ method = 'POST', path }: Message, url: URL, target: Target): string | undefined {
    if (method !== 'POST') return `webhook.method cannot be changed for ${this.service.name}`;
    const flaw = path === target.path ? undefined : DESCRIPTIONS[this.service.name]!.url!.flaw!(url);
    return flaw && `webhook.url ${flaw}`;
  }
}
