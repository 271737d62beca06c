// Fills a folder with the secrets of docker-compose.yml. A file that exists is never replaced: the data needs it.
// A second folder, if given, gets a copy of each as NAME/value.
const { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { newSecrets } = require('../../dist/apps/cli/src/dev/dev-secrets');

const [folder, copies] = process.argv.slice(2);

function write(path, value) {
  writeFileSync(`${path}.draft`, `${value}\n`, { flush: true });
  renameSync(`${path}.draft`, path);
}

function keep(name, newValue) {
  const path = join(folder, name);
  if (!existsSync(path)) write(path, newValue);
  const value = readFileSync(path, 'utf8').trim();
  if (copies) {
    mkdirSync(join(copies, name), { recursive: true });
    write(join(copies, name, 'value'), value);
  }
  return value;
}

const { adminKey, encryptionKey, databasePassword } = newSecrets();
keep('admin_key', adminKey);
keep('encryption_keys', encryptionKey);
keep('database_url', `postgres://surehook:${keep('database_password', databasePassword)}@postgres:5432/surehook`);
console.log('The keys are ready. To see the admin key: docker compose exec control cat /secrets/admin_key');
