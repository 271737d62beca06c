import { Injectable } from '@nestjs/common';
import { secretFromBytes } from '#surehook/domain';
import type { Caller } from '#surehook/http';
import { randomBytes } from 'node:crypto';
import { EndpointStore } from './endpoint-store';
import { type EndpointSecret, presentSecret } from './endpoint.answers';
import type { Rotation } from './endpoint.requests';

export function generateSecret(): string {
  return secretFromBytes(randomBytes(32));
}

@Injectable()
export class SigningSecrets {
  constructor(private readonly store: EndpointStore) {}

  async reveal(caller: Caller, id: string): Promise<EndpointSecret> {
    return presentSecret(this.store.open(await this.store.find(caller, id)).secrets);
  }

  async rotate(caller: Caller, id: string, { overlap, secret = generateSecret() }: Rotation): Promise<EndpointSecret> {
    await this.store.changeOpened(caller, id, ({ secrets }) => {
      // The same request again, as after a timeout, must not push out the secret that receivers still use.
      if (secret === secrets.secret || (caller.request && caller.request.id === secrets.rotation)) return;
      secrets.rotation = caller.request?.id;
      secrets.previous = overlap > 0 ? { secret: secrets.secret, until: Date.now() + overlap } : undefined;
      secrets.secret = secret;
    });
    return this.reveal(caller, id);
  }

  dropPrevious(caller: Caller, id: string): Promise<void> {
    return this.store.changeOpened(caller, id, ({ secrets }) => delete secrets.previous);
  }
}
