// Fills a folder with the secrets of docker-compose.yml. A file that exists is never replaced: the data needs it.
const { existsSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { newSecrets } = require('../../dist/apps/cli/src/dev/dev-secrets');

function keep(name, value) {
  const path = join(process.argv[2], name);
  if (!existsSync(path)) {
    writeFileSync(`${path}.draft`, `${value}\n`, { flush: true });
    renameSync(`${path}.draft`, path);
  }
  return readFileSync(path, 'utf8').trim();
}

const { adminKey, encryptionKey, databasePassword } = newSecrets();
keep('admin_key', adminKey);
keep('encryption_keys', encryptionKey);
keep('database_url', `postgres://surehook:${keep('database_password', databasePassword)}@postgres:5432/surehook`);
console.log('The keys are ready. To see the admin key: docker compose exec control cat /secrets/admin_key');
