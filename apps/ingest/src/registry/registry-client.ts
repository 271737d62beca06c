import { basicAuthorization, Invalid, Unavailable } from '#surehook/domain';
import type { RegistryAccess } from '#surehook/sources';
import type { Agent } from 'undici';
import { z } from 'zod';
import type { SchemaFile } from './decoder';

const TIMEOUT_MS = 10_000;
const MAX_ANSWER_BYTES = 16 * 2 ** 20;

const Registered = z.object({
  schema: z.string(),
  schemaType: z.string().nullish(),
  references: z.array(z.object({ name: z.string(), subject: z.string(), version: z.number() })).nullish(),
});
type Registered = z.output<typeof Registered>;

/** The registry's codes for a missing subject, version and schema. Any other 404 comes of a wrong URL. */
const Missing = z.object({ error_code: z.literal([40401, 40402, 40403]) });

export interface SchemaSet {
  type: string;
  /** Each comes after those that it refers to, so the schema that was asked for is the last. */
  files: SchemaFile[];
}

/** Throws `Invalid` when the registry says that it has no such schema, and `Unavailable` for any other failure. */
export class RegistryClient {
  private agent?: Agent;

  constructor(private readonly access: RegistryAccess) {}

  /** `schema` is a frame's. */
  async fetch(schema: string): Promise<SchemaSet> {
    const files: SchemaFile[] = [];
    const seen = new Set<string>();
    const add = async (name: string, { schema: text, references }: Registered): Promise<void> => {
      for (const reference of references ?? []) {
        // Records outlive the soft deletion of their schemas.
        const path = `subjects/${encodeURIComponent(reference.subject)}/versions/${reference.version}?deleted=true`;
        if (seen.has(path + reference.name)) continue;
        seen.add(path + reference.name);
        await add(reference.name, await this.get(path, Registered));
      }
      files.push({ name, text });
    };
    const registered = await this.get(`schemas/${schema}`, Registered);
    const type = registered.schemaType ?? 'AVRO';
    // JSON is read without its schema, so what that refers to does not matter.
    if (type !== 'JSON') await add('', registered);
    return { type, files };
  }

  /** The kinds of schema that it keeps. Any user may ask, so this tries the URL and the login. */
  types(): Promise<string[]> {
    return this.get('schemas/types', z.array(z.string()));
  }

  private async get<Answer>(path: string, shape: z.ZodType<Answer>): Promise<Answer> {
    const { status, value } = await this.request(path).catch((error: NodeJS.ErrnoException) => {
      throw this.unavailable(`cannot be reached: ${error.message || error.code}`);
    });
    if (status === 404 && Missing.safeParse(value).success) {
      throw new Invalid('unknown_schema', `The Schema Registry at ${this.access.url} has no ${path.split('?')[0]}`);
    }
    if (status === 401 || status === 403) throw this.unavailable(`answered ${status}: check the username and password`);
    if (status === 429 || status >= 500) throw this.unavailable(`answered ${status}`);
    const answer = shape.safeParse(value);
    if (status !== 200 || !answer.success)
      throw this.unavailable(`answered ${status}, unlike a registry: check its url`);
    return answer.data;
  }

  private async request(path: string): Promise<{ status: number; value: unknown }> {
    const { url, username, password, tls } = this.access;
    const { Agent, request } = await import('undici');
    const { statusCode, body } = await request(`${url.replace(/\/+$/, '')}/${path}`, {
      dispatcher: (this.agent ??= new Agent({ connect: { ...tls }, maxResponseSize: MAX_ANSWER_BYTES })),
      headers: {
        accept: 'application/vnd.schemaregistry.v1+json, application/json',
        authorization: username && basicAuthorization(`${username}:${password}`),
      },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return { status: statusCode, value: await body.json().catch(noJson) };
  }

  private unavailable(reason: string): Unavailable {
    return new Unavailable('registry_unavailable', `The Schema Registry at ${this.access.url} ${reason}`);
  }
}

/** A proxy's error page is no JSON, and its status says enough. */
function noJson(error: Error): undefined {
  if (error.name !== 'SyntaxError') throw error;
}
