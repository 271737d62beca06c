import Ajv2020 from 'ajv/dist/2020';
import { readFileSync } from 'node:fs';
import type { ApiResponse, Json } from './api-client';

// Only jest's set-up writes the document, so the benchmark and the chaos run pay nothing for this.
const file = process.env.SUREHOOK_TEST_OPENAPI;
const document: Json = file ? JSON.parse(readFileSync(file, 'utf8')) : { paths: {} };
const ajv = new Ajv2020({ strict: false, validateFormats: false, meta: false, validateSchema: false });
ajv.addSchema(document, 'api');

/** A path without parameters is tried first, as the router does. */
const templates = Object.keys(document.paths)
  .sort((one, other) => Number(one.includes('{')) - Number(other.includes('{')))
  .map((template) => ({ template, pattern: new RegExp(`^${template.replace(/\{\w+\}/g, '[^/?]+')}([?]|$)`) }));

/** Throws if a route of the API gave an answer that its OpenAPI document does not describe. */
export function holdToDocument(method: string, target: string, { status, headers, text, body }: ApiResponse): void {
  const verb = method.toLowerCase();
  const route = templates.find(({ template, pattern }) => pattern.test(target) && document.paths[template][verb]);
  // A 502 is the gateway's, for a service that the test has stopped.
  if (!route || status === 502) return;
  const refuse = (fault: string): never => {
    throw new Error(
      `The ${status} of ${method} ${route.template} breaks the document: ${fault}\n${text.slice(0, 2000)}`,
    );
  };

  const code = status < 400 ? String(status) : 'default';
  const declared = document.paths[route.template][verb].responses[code] ?? refuse('the status is not declared');
  if (!declared.content && text === '') return;
  const type = headers['content-type']?.split(';')[0] ?? '';
  if (!declared.content?.[type]) refuse(`a body of the type "${type}" is not declared`);
  if (body === undefined) return;
  const steps = ['paths', route.template, verb, 'responses', code, 'content', type, 'schema'];
  const pointer = steps.map((step) => encodeURIComponent(step.replaceAll('/', '~1'))).join('/');
  if (!ajv.validate(`api#/${pointer}`, body)) refuse(JSON.stringify(ajv.errors));
}
