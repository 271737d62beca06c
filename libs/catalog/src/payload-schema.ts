import Ajv, { type ErrorObject } from 'ajv';
import addFormats from 'ajv-formats';
import Ajv2019 from 'ajv/dist/2019';
import Ajv2020 from 'ajv/dist/2020';

export interface PayloadFault {
  /** Such as `data.lines.0.amount`. */
  path: string;
  message: string;
}

/** Gives the first fault of an event's `data`, or nothing when it fits. */
export type PayloadCheck = (data: unknown) => PayloadFault | undefined;

/** How old ingest's copy of the catalog can be. A change waits this long before it answers, and so holds from then on. */
export const CATALOG_LEASE_MS = 500;

const DIALECTS = new Map([
  ['json-schema.org/draft-07/schema', Ajv],
  ['json-schema.org/draft/2019-09/schema', Ajv2019],
  ['json-schema.org/draft/2020-12/schema', Ajv2020],
]);

/** Compiles an event type's JSON Schema (2020-12 unless it says otherwise). Throws if it is none; fetches no `$ref`. */
export function compilePayloadSchema(schema: object | boolean): PayloadCheck {
  const { $schema, ...rules } = (typeof schema === 'boolean' ? { allOf: [schema] } : schema) as {
    $schema?: unknown;
  };
  const Dialect = $schema === undefined ? Ajv2020 : DIALECTS.get(String($schema).replace(/^https?:\/\/|#$/g, ''));
  if (!Dialect) throw new Error('$schema must be draft-07, 2019-09 or 2020-12');
  // An instance for each schema keeps their `$id`s apart. The precision lets 19.99 be a multiple of 0.01.
  const ajv = new Dialect({ strict: false, logger: false, ownProperties: true, multipleOfPrecision: 6 });
  const validate = addFormats(ajv).compile({ ...rules, $async: false });
  return (data) => (validate(data) ? undefined : faultOf(validate.errors!.at(-1)!));
}

function faultOf({ instancePath, params, message }: ErrorObject): PayloadFault {
  const steps = instancePath.split('/').map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  const member: string | undefined = params.missingProperty ?? params.additionalProperty ?? params.unevaluatedProperty;
  return { path: ['data', ...steps.slice(1), ...(member === undefined ? [] : [member])].join('.'), message: message! };
}
