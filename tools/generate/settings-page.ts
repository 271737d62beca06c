import { REQUIRED_SECRETS, SECRET_USERS, settingsSchema, traceSettingsSchema } from '#surehook/runtime';
import { z } from 'zod';

function defaultOf(name: string, setting: z.ZodType): string {
  if (setting instanceof z.ZodPrefault && setting.def.defaultValue !== '') return `\`${setting.def.defaultValue}\``;
  const isRequired = !setting.safeParse(undefined).success || REQUIRED_SECRETS.some((secret) => secret === name);
  return isRequired ? '**required**' : 'none';
}

function table({ shape }: z.ZodObject<Record<string, z.ZodType>>): string {
  const rows = Object.entries(shape).map(
    ([name, each]) => `| \`${name}\` | ${defaultOf(name, each)} | ${each.description} |`,
  );
  return ['| Name | Default | Meaning |', '|---|---|---|', ...rows].join('\n');
}

export function settingsPage(): string {
  const secretUsers = Object.entries(SECRET_USERS).map(([name, users]) => `| \`${name}\` | ${users.join(', ')} |`);
  return `<!-- Generated from the schemas in libs/runtime by \`npm run generate\`. Do not edit. -->

# Settings

Settings come from the environment and from \`.env\` in the working directory; the environment wins. An empty value
counts as unset. Any \`SUREHOOK_\` setting may instead be read from a file, whose path is given as \`NAME_FILE\`. Durations
are written \`250ms\`, \`15s\`, \`5m\`, \`8h\` or \`30d\`.

In \`.env\` an unquoted \`#\` starts a comment, even in the middle of a value. Put a value that has one, such as a password, in
quotes: \`NAME='a#b'\`.

All are checked at the start: a bad one stops the process with its name and what is expected. \`surehook doctor\` also
reports names that Surehook does not know. Give every service of an install the same settings, but for
[the secrets that it does not use](#secrets-by-service).

${table(settingsSchema)}

## Secrets by service

A process needs these only if it runs one of their users. \`migrate\`, \`audit\` and \`rebuild\` need none of them, and
\`doctor\` checks them all. Of the variables in the sources file, ingest needs all, and the relay those of the outboxes.

| Secret | Used by |
|---|---|
${secretUsers.join('\n')}

## Traces

These are OpenTelemetry's own names. Nothing is exported until an endpoint is set; [Observability](observability.md)
describes the spans and the sampling. As OpenTelemetry asks, a bad value here stops nothing: it is logged as a warning, and the
default applies. After a bad endpoint, nothing is exported.

${table(traceSettingsSchema)}

The SDK also reads \`OTEL_EXPORTER_OTLP_TIMEOUT\`, \`_CERTIFICATE\`, \`_CLIENT_CERTIFICATE\` and \`_CLIENT_KEY\`, the
\`OTEL_EXPORTER_OTLP_TRACES_\` form of each exporter setting, the other \`OTEL_BSP_\` settings and the span limits.
`;
}
