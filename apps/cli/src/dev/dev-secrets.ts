import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTextFile } from '#surehook/runtime';

export interface DevSecrets {
  adminKey: string;
  encryptionKey: string;
  databasePassword: string;
}

export function newSecrets(): DevSecrets {
  return {
    adminKey: randomBytes(24).toString('hex'),
    encryptionKey: randomBytes(32).toString('base64'),
    databasePassword: randomBytes(16).toString('hex'),
  };
}

/** Made on the first start and kept beside the data, which cannot be read without them. */
export function keptSecrets(dataDir: string): DevSecrets {
  const path = join(dataDir, 'secrets.json');
  if (!existsSync(path)) {
    // The default directory lands inside the user's own repository.
    if (mkdirSync(dataDir, { recursive: true })) writeFileSync(join(dataDir, '.gitignore'), '*\n');
    writeFileSync(`${path}.draft`, JSON.stringify(newSecrets(), null, 2), { mode: 0o600, flush: true });
    renameSync(`${path}.draft`, path);
  }
  return JSON.parse(readTextFile(path));
}
