import { Injectable } from '@nestjs/common';
import { Settings } from '#surehook/runtime';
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
}
