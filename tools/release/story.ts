import { eventually, type Install, type Json, type Receiver } from '#surehook/testing';
import type { Fixture } from './fixture';

/** Drives an install through its API, and notes what a user would keep of it. */
export class Story {
  readonly endpoints: Fixture['endpoints'] = {};
  readonly bodies: Fixture['bodies'] = {};
  readonly owed: Fixture['owed'] = {};

  constructor(
    readonly install: Install,
    readonly receiver: Receiver,
  ) {}

  /** An endpoint at `/name`, which takes the events of the type `name`. */
  async addEndpoint(tenant_id: string, name: string, fields: object = {}): Promise<string> {
    const { url } = this.receiver.at(`/${name}`);
    const { id, secret } = await this.install.api.createEndpoint({ tenant_id, url, event_types: [name], ...fields });
    this.endpoints[`/${name}`] = { id, secrets: [secret] };
    return id;
  }

  /** Publishes events for the endpoint of that name, and gives their ids. */
  async publish(tenant_id: string, name: string, count = 1): Promise<string[]> {
    const ids: string[] = [];
    while (ids.length < count) {
      const id = `${name}-${Object.keys(this.bodies).length + 1}`;
      // Parsing and writing this again would change its bytes.
      const data = '{"amount":12345678901234567890.10, "note":"é 🎉"}';
      const head = JSON.stringify({ tenant_id, id, type: name, subject: 'order-1' }).slice(0, -1);
      await this.install.api.ok('POST', '/v1/events', `${head},"data":${data}}`);
      const [{ body }] = await this.install.sql('SELECT body FROM surehook.events WHERE id = $1', [id]);
      this.bodies[id] = body;
      ids.push(id);
    }
    return ids;
  }

  /** Publishes events that the endpoint will not have taken when the release stops. */
  async owe(tenant_id: string, name: string, count = 1): Promise<void> {
    (this.owed[`/${name}`] ??= []).push(...(await this.publish(tenant_id, name, count)));
  }

  post(name: string, action: string, body: object = {}): Promise<Json> {
    return this.install.api.ok('POST', `/v1/endpoints/${this.endpoints[`/${name}`]!.id}/${action}`, body);
  }

  /** Waits until this many of the endpoint's deliveries have these fields, and gives them. */
  logged(name: string, fields: Record<string, unknown>, count = 1): Promise<Json[]> {
    return eventually(async () => {
      const all = await this.install.api.list('/v1/deliveries', { endpoint_id: this.endpoints[`/${name}`]!.id });
      const found = all.filter((delivery) => Object.entries(fields).every(([key, value]) => delivery[key] === value));
      if (found.length === count) return found;
      throw new Error(`Expected ${count} with ${JSON.stringify(fields)} in ${JSON.stringify(all)}`);
    });
  }
}
