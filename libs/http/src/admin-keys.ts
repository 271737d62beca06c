import { Injectable } from '@nestjs/common';
import { Settings } from '#surehook/runtime';
import { EncryptJWT, jwtDecrypt } from 'jose';
import { createHmac } from 'node:crypto';

/** The admin key, and during a rotation the previous one. */
@Injectable()
export class AdminKeys {
  readonly all: string[];

  constructor({ env }: Settings) {
    this.all = [env.SUREHOOK_ADMIN_KEY, env.SUREHOOK_PREVIOUS_ADMIN_KEY].filter((key) => key !== undefined);
  }

  /** A secret for one purpose from each. The first signs or encrypts, and any may verify or decrypt. */
  derive(purpose: string): Buffer[] {
    return this.all.map((key) => createHmac('sha256', key).update(purpose).digest());
  }

  /** Encrypts a value, so that only a holder of the admin key can read or change it. */
  seal(purpose: string, value: object): Promise<string> {
    // As text, since the library would copy the value in a way of its own before it wrote it as JSON. The claim's name
    // is in the answers that are already stored.
    const claims = { answer: JSON.stringify(value) };
    return new EncryptJWT(claims).setProtectedHeader({ alg: 'dir', enc: 'A256GCM' }).encrypt(this.derive(purpose)[0]!);
  }

  /** Gives nothing for text that none of these keys sealed for this purpose. */
  async open<Value>(purpose: string, sealed: string): Promise<Value | undefined> {
    const tries = this.derive(purpose).map((secret) => jwtDecrypt<{ answer: string }>(sealed, secret));
    const opened = await Promise.any(tries).catch(() => undefined);
    return opened && JSON.parse(opened.payload.answer);
  }
}
