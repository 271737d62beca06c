import { TEXT_SETTINGS } from '#surehook/postgres';
import type { Socket } from 'node:net';
import type { Client } from 'pg';
import { type Pgoutput, PgoutputPlugin } from 'pg-logical-replication';

/** A message of the replication stream, or the reason why one could not be parsed. */
export type WalMessage = Pgoutput.Message | { tag: 'unreadable'; error: unknown };

/** `pgoutput` with every column left as Postgres prints it. It is also the only way to the library's connection. */
export class TextPlugin extends PgoutputPlugin {
  private client?: Client;

  constructor(
    publication: string,
    private readonly timeoutMs: number,
    private readonly failover: boolean,
  ) {
    super({ protoVersion: 1, publicationNames: [publication] });
  }

  get socket(): Socket | undefined {
    return this.client?.connection.stream as Socket | undefined;
  }

  override async start(client: Client, slot: string, from: string): Promise<unknown> {
    this.client = client;
    // The timeout is what frees the slot of a frozen holder.
    const settings = [...TEXT_SETTINGS, `wal_sender_timeout=${this.timeoutMs}`];
    await client.query(settings.map((setting) => `SET ${setting}`).join('; '));
    if (this.failover) {
      const { rows } = await client.query("SELECT FROM pg_settings WHERE name = 'synchronized_standby_slots'");
      if (rows.length > 0) await client.query(`ALTER_REPLICATION_SLOT ${slot} (FAILOVER true)`);
    }
    return super.start(client, slot, from);
  }

  /** Says goodbye in order. The library destroys the socket, which can drop the last confirmation. */
  hangUp(): void {
    (this.client?.connection as { end(): void } | undefined)?.end();
  }

  override parse(buffer: Buffer): Pgoutput.Message {
    try {
      const message = super.parse(buffer);
      // The default parsers round JSON's numbers and drop microseconds.
      if (message.tag === 'relation') for (const column of message.columns) column.parser = String;
      return message;
    } catch (error) {
      // This runs in the socket's handler, where a throw would end the process.
      return { tag: 'unreadable', error } satisfies WalMessage as never;
    }
  }
}
