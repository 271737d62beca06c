import Ajv, { _, type ErrorObject, type KeywordDefinition, str } from 'ajv';
import addFormats from 'ajv-formats';
import Ajv2019 from 'ajv/dist/2019';
import Ajv2020 from 'ajv/dist/2020';
import { OR_NULL, respell, type Rules, schemasIn } from './older-spellings';
import { compilePattern } from './patterns';

export interface PayloadFault {
  /** Such as `data.lines.0.amount`. */
  path: string;
  message: string;
}

/** Gives the first fault of an event's `data`, or nothing when it fits. */
export type PayloadCheck = (data: unknown) => PayloadFault | undefined;

// Draft-07 only adds keywords to draft-06, and to draft-04 once that is respelled.
const DIALECTS = [
  [/^json-schema\.org\/draft-0[467]\/schema$/, Ajv],
  [/^json-schema\.org\/draft\/2019-09\/schema$/, Ajv2019],
  [/^json-schema\.org\/(draft\/2020-12\/)?schema$/, Ajv2020],
  [/^spec\.openapis\.org\/oas\/3\.\d\/dialect\/[\w-]+$/, Ajv2020],
] as const;

/** ISO 8601 with a sign and parts of a second, as pydantic, Java and .NET write a duration. */
const DURATION = /^-?P(?!$)(\d+Y)?(\d+M)?(\d+W)?(\d+D)?(T(?!$)(\d+H)?(\d+M)?(\d+(\.\d+)?S)?)?$/;

const KEYWORDS: KeywordDefinition[] = [
  // `ok` makes the keywords that follow depend on its condition, and reports no fault.
  { keyword: OR_NULL, before: '$ref', code: (context) => context.ok(_`${context.data} !== null`) },
  {
    keyword: 'multipleOf',
    type: 'number',
    errors: false,
    error: { message: ({ schemaCode }) => str`must be multiple of ${schemaCode}` },
    validate: isMultiple,
  },
];

/** Compiles an event type's JSON Schema. Throws if it is none; fetches no `$ref`. It may change `schema`. */
export function compilePayloadSchema(schema: object | boolean): PayloadCheck {
  const { $schema, ...rules } = (typeof schema === 'boolean' ? { allOf: [schema] } : schema) as Rules;
  const schemas = schemasIn(rules);
  respell(schemas);
  // An instance for each schema keeps their `$id`s apart.
  const ajv = new (dialectOf($schema, schemas))({
    strict: false,
    logger: false,
    ownProperties: true,
    code: { regExp: Object.assign((pattern: string) => compilePattern(pattern), { code: 'compilePattern' }) },
  });
  addFormats(ajv).addFormat('duration', DURATION).removeKeyword('multipleOf').addVocabulary(KEYWORDS);
  const validate = ajv.compile({ ...rules, $async: false });
  return (data) => (validate(data) ? undefined : faultOf(validate.errors!.at(-1)!));
}

function dialectOf($schema: unknown, schemas: Rules[]): (typeof DIALECTS)[number][1] {
  const name = String($schema ?? 'json-schema.org/schema').replace(/^https?:\/\/|#$/g, '');
  const Dialect = DIALECTS.find(([names]) => names.test(name))?.[1];
  if (!Dialect) throw new Error("$schema must be draft-04, draft-06, draft-07, 2019-09, 2020-12 or OpenAPI 3.1's");
  // 2019-09 is the last draft in which a tuple is a list of `items`.
  const hasOlderTuples = schemas.some(({ items }) => Array.isArray(items)) && !schemas.some((one) => one.prefixItems);
  return Dialect === Ajv2020 && hasOlderTuples ? Ajv2019 : Dialect;
}

/** Allows for the rounding of doubles, which grows with the number: 19.99 and 99999999999.99 are multiples of 0.01. */
function isMultiple(step: number, value: number): boolean {
  const steps = value / step;
  return !(Math.abs(Math.round(steps) - steps) > Math.max(1e-6, 2 * Number.EPSILON * Math.abs(steps)));
}

function faultOf({ instancePath, params, message }: ErrorObject): PayloadFault {
  const steps = instancePath.split('/').map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  const member: string | undefined = params.missingProperty ?? params.additionalProperty ?? params.unevaluatedProperty;
  return { path: ['data', ...steps.slice(1), ...(member === undefined ? [] : [member])].join('.'), message: message! };
}
