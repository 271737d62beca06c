import { createDatabase, createInstall, eventually, startReceiver } from '#surehook/testing';
import { insertRows, metricOf, SourcesFile, standardTable } from '../outbox-fixtures';

export const STORE = 'event store';

/** An install with an outbox, `orders`, whose publications a test can damage. Repair runs only when it is called for. */
export class PublicationStory {
  private readonly file = new SourcesFile();
  private written = 0;
  surehook;
  receiver;
  db;
  hook;
  relay;

  async start(clusterUrl?: string) {
    [this.db, this.receiver] = await Promise.all([createDatabase(clusterUrl), startReceiver()]);
    await this.db.sql(standardTable('orders'));
    const env = {
      SUREHOOK_SOURCES: this.file.write([{ name: 'orders', url: this.db.url, table: 'orders', tenant_id: 'acme' }]),
      SUREHOOK_RELAY_TIMEOUT: '6s',
      SUREHOOK_REPAIR_INTERVAL: '1h',
    };
    this.surehook = await createInstall({ env, database: await createDatabase(clusterUrl) });
    await this.surehook.start(['control ingest delivery scheduler history recovery', 'relay']);
    this.relay = this.surehook.service('relay');
    this.hook = this.receiver.at();
    for (const tenant_id of ['acme', '_surehook']) {
      await this.surehook.api.createEndpoint({ tenant_id, url: this.hook.url });
    }
    const scanned = 'SELECT FROM surehook_relay.sources WHERE scanned IS NOT NULL';
    await eventually(async () => (await this.surehook.sql(scanned)).length === 2);
  }

  async stop() {
    await this.surehook?.stop();
    await Promise.all([this.receiver?.close(), this.db?.drop()]);
    this.file.remove();
  }

  async source(name) {
    return (await this.surehook.api.list('/v1/sources')).find((each) => each.name === name);
  }

  /** Writes an event and a notice to the event store, or a row to the outbox, and gives their ids. */
  async write(name) {
    const id = `w${++this.written}-`;
    if (name !== STORE) return this.db.sql(insertRows('orders', id, 1)).then(() => [`${id}1`]);
    await this.surehook.api.publish({ tenant_id: 'acme', id: `${id}event` });
    await this.surehook.sql(`INSERT INTO surehook_recovery.outbox (event_id, event_type, payload, tenant_id)
                             VALUES ('${id}notice', 'endpoint.failing', '{}', '_surehook')`);
    return [`${id}event`, `${id}notice`];
  }

  arrive(ids) {
    return Promise.all(ids.map((id) => this.hook.requestFor(id)));
  }

  /** `damage` gives the ids that it wrote meanwhile. They must arrive, with an alarm, and so must later ones. */
  async recovers(name, damage) {
    const [{ since }] = await this.surehook.sql('SELECT extract(epoch FROM now())::float8 AS since');
    await this.arrive(await damage());
    const alarms = this.relay.logs.split('\n').filter((line) => /"level":"error".*the publication was/.test(line));
    expect(JSON.parse(alarms.at(-1))).toMatchObject({ source: name });
    expect(Date.parse(JSON.parse(alarms.at(-1)).time) / 1000).toBeGreaterThanOrEqual(Math.floor(since));
    await eventually(async () => (await metricOf(this.relay, 'slot_lost_timestamp_seconds', name)) > since);
    await this.arrive(await this.write(name));
    await eventually(async () => expect(await this.source(name)).toMatchObject({ state: 'running', error: null }));
    expect(Date.parse((await this.source(name)).slot_lost_at) / 1000).toBeGreaterThan(since);
  }

  /** Runs a statement in the source's database, and then writes to it. */
  async writeAfter(name, statement) {
    await (name === STORE ? this.surehook : this.db).sql(statement);
    return this.write(name);
  }

  /** The relay's own role may not make the publication, so it says who may. */
  async needsMigrate() {
    const { surehook } = this;
    await surehook.spawn('migrate', '--roles').succeeded();
    const username = `${surehook.database.name}_relay`;
    await surehook.sql(`ALTER ROLE ${username} PASSWORD 'relay'`);
    this.relay.env.SUREHOOK_DATABASE_URL = Object.assign(new URL(surehook.database.url), {
      username,
      password: 'relay',
    }).href;
    await this.relay.restart('terminate');

    const ids = await this.writeAfter(STORE, 'DROP PUBLICATION surehook');
    const cure = expect.stringMatching(/publication surehook is gone.*run `surehook migrate`/);
    await eventually(async () => expect(await this.source(STORE)).toMatchObject({ state: 'failing', error: cure }));
    const ready = await fetch(`${this.relay.url}/readyz`);
    expect([ready.status, await ready.text()]).toEqual([503, cure]);
    expect(await metricOf(this.relay, 'active', STORE)).toBe(0);

    expect(await surehook.cli('migrate')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('the publication was'),
    });
    await this.arrive(ids);
    await this.relay.ready();
  }
}
