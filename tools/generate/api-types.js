// Writes the API's types from the built services' routes. With --check, exits 1 if the file is out of date instead.
require('reflect-metadata');
const { readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { openApiDocument } = require('#surehook/http');
const { allRoutes } = require('#apps/server');

const FILE = join(__dirname, '../../libs/sdk/src/api/schema.ts');
const HEADER = '// Generated from the OpenAPI document by `npm run generate`. Do not edit.\n\n';

async function main() {
  const { default: openapiTS, astToString } = await import('openapi-typescript');
  const prettier = await import('prettier');
  const document = JSON.stringify(openApiDocument(await allRoutes()));
  // A field with a default may be left out of a request.
  const types = astToString(await openapiTS(document, { defaultNonNullable: false, alphabetize: true }));
  // Half of the output would be lines that say which methods and parameters a route lacks.
  const terse = types
    .replace(/^ *\w+\?: never;\n/gm, '')
    .replace(/^ *(parameters: \{\s*\}|headers: \{\s*\[name: string\]: unknown;\s*\});\n/gm, '')
    .replace(/^ *\d+: \{\s*\};/gm, (empty) => empty.replace(/\{\s*\}/, '{ content?: never }'));
  const text = await prettier.format(HEADER + terse, { ...(await prettier.resolveConfig(FILE)), filepath: FILE });
  if (!process.argv.includes('--check')) return writeFileSync(FILE, text);
  if (readFileSync(FILE, 'utf8') === text) return;
  console.error("The API's types are out of date: run `npm run generate`");
  process.exitCode = 1;
}

main();
