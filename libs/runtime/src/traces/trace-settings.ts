import { z } from 'zod';
import { urlOf, wholeNumber } from '../setting-types';

const oneOf = <const T extends string>(...values: T[]): z.ZodType<T, string> =>
  z
    .string()
    .toLowerCase()
    .pipe(z.enum(values, `expected ${values.join(' or ')}`));

const protocol = oneOf('http/protobuf', 'http/json');
const pairs = z.string().regex(/^[^=,]+=[^,]*(,[^=,]+=[^,]*)*,?$/, 'expected name=value pairs, with commas between');

/** The standard settings that are checked. Left to itself, the SDK ignores a bad value and exports to localhost. */
export const traceSettingsSchema = z.object({
  OTEL_EXPORTER_OTLP_ENDPOINT: urlOf('http', 'https')
    .optional()
    .describe("A collector's OTLP/HTTP address; turns the export on"),
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: urlOf('http', 'https')
    .optional()
    .describe('The same, but used as it is, with no `/v1/traces` added'),
  OTEL_EXPORTER_OTLP_PROTOCOL: protocol.prefault('http/protobuf').describe('Or `http/json`; gRPC is not supported'),
  OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: protocol.optional().describe('Overrides it'),
  OTEL_EXPORTER_OTLP_HEADERS: pairs.optional().describe('`name=value` pairs, sent with each export'),
  OTEL_EXPORTER_OTLP_COMPRESSION: oneOf('none', 'gzip').prefault('none').describe('Or `gzip`'),
  OTEL_TRACES_EXPORTER: oneOf('otlp', 'none').prefault('otlp').describe('`none` turns the export off'),
  OTEL_SDK_DISABLED: oneOf('true', 'false').prefault('false').describe('So does `true`'),
  OTEL_TRACES_SAMPLER: oneOf(
    'parentbased_ratelimited',
    'parentbased_always_on',
    'parentbased_always_off',
    'parentbased_traceidratio',
    'always_on',
    'always_off',
    'traceidratio',
  )
    .prefault('parentbased_ratelimited')
    .describe('Or `always_on`, `always_off` or `traceidratio`, each with or without `parentbased_`'),
  OTEL_TRACES_SAMPLER_ARG: z
    .string()
    .refine((text) => Number(text) >= 0, 'expected a number, 0 or more')
    .transform(Number)
    .optional()
    .describe('New traces a second in each process (50), or the ratio (1)'),
  OTEL_SERVICE_NAME: z.string().optional().describe('By default `surehook`, or `surehook-SERVICE`'),
  OTEL_RESOURCE_ATTRIBUTES: pairs.optional().describe('`name=value` pairs that describe the process'),
  OTEL_BSP_MAX_QUEUE_SIZE: wholeNumber(1, 10_000_000)
    .prefault('16384')
    .describe('Spans that may wait for the collector; more are dropped'),
  OTEL_BSP_SCHEDULE_DELAY: wholeNumber(0, 3_600_000).prefault('1000').describe('Milliseconds between exports'),
});

export type TraceSettings = z.output<typeof traceSettingsSchema>;

type Name = keyof TraceSettings;

const NO_EXPORT = 'No trace is exported';
const OVER_HTTP = "Traces go over HTTP, so the endpoint must be the collector's HTTP port, usually 4318";
const IF_BAD: Partial<Record<Name, string>> = {
  OTEL_EXPORTER_OTLP_ENDPOINT: NO_EXPORT,
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: NO_EXPORT,
  OTEL_EXPORTER_OTLP_PROTOCOL: OVER_HTTP,
  OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: OVER_HTTP,
};

/**
 * Gives nothing when no trace is to be exported; the other settings may then be meant for other programs. A bad value
 * goes to `warn` and counts as unset, as OpenTelemetry's specification asks: a platform often sets these for every program.
 */
export function readTraceSettings(env: NodeJS.ProcessEnv, warn: (warning: string) => void): TraceSettings | undefined {
  const texts = Object.fromEntries(
    Object.keys(traceSettingsSchema.shape).map((name) => [name, env[name]?.trim() || undefined]),
  );
  if (!texts.OTEL_EXPORTER_OTLP_ENDPOINT && !texts.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT) return undefined;
  if (texts.OTEL_SDK_DISABLED?.toLowerCase() === 'true') return undefined;
  if (texts.OTEL_TRACES_EXPORTER?.toLowerCase() === 'none') return undefined;
  if (texts.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT) delete texts.OTEL_EXPORTER_OTLP_ENDPOINT;
  if (protocol.safeParse(texts.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL).success) delete texts.OTEL_EXPORTER_OTLP_PROTOCOL;

  const ignore = (name: Name, expected: string): void => {
    warn(`${name}: ${expected}. ${IF_BAD[name] ?? 'It is ignored'}`);
    delete texts[name];
  };
  for (const { path, message } of traceSettingsSchema.safeParse(texts).error?.issues ?? []) {
    ignore(path[0] as Name, message);
  }
  if (/ratio$/i.test(texts.OTEL_TRACES_SAMPLER ?? '') && Number(texts.OTEL_TRACES_SAMPLER_ARG) > 1) {
    ignore('OTEL_TRACES_SAMPLER_ARG', 'expected a ratio from 0 to 1');
  }
  const hasEndpoint = texts.OTEL_EXPORTER_OTLP_ENDPOINT ?? texts.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT;
  return hasEndpoint ? traceSettingsSchema.parse(texts) : undefined;
}
