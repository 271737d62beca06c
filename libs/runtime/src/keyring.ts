import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import { Injectable } from './nest-decorators';
import { OperatorError } from './operator-error';
import { Settings } from './settings';

const CIPHER = 'aes-256-gcm';

const prefixOf = (key: Buffer): string => `v1.${createHash('sha256').update(key).digest('hex').slice(0, 8)}.`;

/** Encrypts what is secret at rest, as `v1.KEY_ID.IV.TEXT.TAG`. `owner` binds the text to its row. */
@Injectable()
export class Keyring {
  private readonly keys: Buffer[];
  /** Starts whatever the first key sealed; anything else awaits rotation. */
  readonly currentPrefix: string;

  constructor(settings: Settings) {
    this.keys = settings.env.SUREHOOK_ENCRYPTION_KEYS!;
    this.currentPrefix = prefixOf(this.keys[0]!);
  }

  seal(value: unknown, owner: string): string {
    const iv = randomBytes(12);
    const cipher = createCipheriv(CIPHER, this.keys[0]!, iv).setAAD(Buffer.from(owner));
    const text = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
    return this.currentPrefix + [iv, text, cipher.getAuthTag()].map((part) => part.toString('base64')).join('.');
  }

  open<T>(sealed: string, owner: string): T {
    const key = this.keys.find((candidate) => sealed.startsWith(prefixOf(candidate)));
    if (!key) throw new OperatorError(`SUREHOOK_ENCRYPTION_KEYS lacks the key that encrypted the secrets of ${owner}`);
    const [iv, text, tag] = sealed
      .split('.')
      .slice(2)
      .map((part) => Buffer.from(part, 'base64')) as [Buffer, Buffer, Buffer];
    const decipher = createDecipheriv(CIPHER, key, iv, { authTagLength: 16 })
      .setAAD(Buffer.from(owner))
      .setAuthTag(tag);
    return JSON.parse(Buffer.concat([decipher.update(text), decipher.final()]).toString()) as T;
  }
}
