import { createHash } from 'node:crypto';
import { createServer, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { listen } from './listen';

export interface RegisteredSchema {
  subject: string;
  schema: string;
  schemaType?: string;
  references?: { name: string; subject: string; version: number }[];
}

type Answer = [status: number, body: unknown];

/** The few routes of Confluent's Schema Registry that its serializers and Surehook use. A schema's id is its place. */
export class TestRegistry {
  url = '';
  /** The paths that were asked for. */
  readonly requests: string[] = [];
  /** While set, it is the answer to everything. */
  failure?: [status: number, body: string];
  /** `user:password`, if it asks for a login. */
  login?: string;

  private readonly server = createServer(async (request, response) => {
    this.requests.push(request.url!);
    if (this.failure) return void response.writeHead(this.failure[0]).end(this.failure[1]);
    const [status, body] = await this.answer(request);
    response.writeHead(status, { 'content-type': 'application/vnd.schemaregistry.v1+json' }).end(JSON.stringify(body));
  });

  private constructor(readonly schemas: RegisteredSchema[]) {}

  static async start(schemas: RegisteredSchema[] = []): Promise<TestRegistry> {
    const registry = new TestRegistry([...schemas]);
    registry.url = `http://127.0.0.1:${await listen(registry.server)}`;
    return registry;
  }

  /** Gives the five bytes that start a record of this schema. */
  add(schema: RegisteredSchema): Buffer {
    const prefix = Buffer.alloc(5);
    prefix.writeUInt32BE(this.schemas.push(schema), 1);
    return prefix;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private async answer(request: IncomingMessage): Promise<Answer> {
    if (this.login && request.headers.authorization !== `Basic ${btoa(this.login)}`) return [401, { error_code: 401 }];
    const [, kind, name = '', last = '', version] = request.url!.split('?')[0]!.split('/').map(decodeURIComponent);
    if (kind === 'subjects' && request.method === 'POST') return this.register(name, await json(request));
    if (kind === 'schemas' && name === 'types') return [200, ['JSON', 'PROTOBUF', 'AVRO']];
    const all = this.described();
    if (kind === 'schemas')
      return found(
        all.find(({ id, guid }) => last === (name === 'ids' ? `${id}` : guid)),
        40403,
      );
    if (kind !== 'subjects') return [404, { error_code: 404 }];
    return found(
      all.find((each) => each.subject === name && `${each.version}` === version),
      40402,
    );
  }

  private register(subject: string, body: unknown): Answer {
    const { schema, schemaType, references } = body as RegisteredSchema;
    const isIt = (each: RegisteredSchema): boolean => each.subject === subject && each.schema === schema;
    // Like the real one, it does not say that a schema is Avro.
    if (!this.schemas.some(isIt))
      this.add({ subject, schema, references, ...(schemaType !== 'AVRO' && { schemaType }) });
    return [200, this.described().find(isIt)];
  }

  private described(): (RegisteredSchema & { id: number; guid: string; version: number })[] {
    return this.schemas.map((each, index) => ({
      ...each,
      id: index + 1,
      guid: createHash('md5')
        .update(each.schema)
        .digest('hex')
        .replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'),
      version: this.schemas.slice(0, index + 1).filter(({ subject }) => subject === each.subject).length,
    }));
  }
}

function found(schema: object | undefined, error_code: number): Answer {
  return schema ? [200, schema] : [404, { error_code }];
}
