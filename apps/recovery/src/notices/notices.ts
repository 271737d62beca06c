import { Injectable } from '@nestjs/common';
import { OPERATOR_TENANT } from '#surehook/domain';
import { Database, type Sql } from '#surehook/postgres';
import { log, newId, Settings } from '#surehook/runtime';
import type { EndpointState } from '../health/endpoint-state';
import { noticesPosted } from '../metrics';
import { noticeOf, type NoticeType } from './notice';

/** Deliveries that fail together die within moments of each other, and belong in one notice. */
const GATHER = '5 seconds';

const DUE_DIGEST = `
  SELECT * FROM surehook_recovery.endpoint_states
  WHERE untold_dead_since < now() - interval '${GATHER}' AND (told_dead_at > now() - $1 * interval '1 ms') IS NOT TRUE
  LIMIT 1`;

/** Writes notices down, in the transaction of what they tell. The relay and the mailer take them from there. */
@Injectable()
export class Notices {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
  ) {}

  async post(sql: Sql, type: NoticeType, state: EndpointState): Promise<void> {
    const [endpoint] = await sql.query<{ id: string; tenant_id: string; url: string; notify_emails: string[] }>(
      'SELECT id, tenant_id, url, notify_emails FROM surehook.endpoints WHERE endpoint = $1 AND deleted_at IS NULL',
      [state.endpoint],
    );
    if (!endpoint) return;
    const notice = noticeOf(type, endpoint, state);
    // An event about an endpoint that receives such events would be owed to it, fail, and cause the next.
    if (endpoint.tenant_id !== OPERATOR_TENANT) {
      await sql.query(
        'INSERT INTO surehook_recovery.outbox (event_id, event_type, payload, tenant_id) VALUES ($1, $2, $3, $4)',
        [newId('evt'), type, notice.data, OPERATOR_TENANT],
      );
    }
    for (const recipient of new Set(this.settings.env.SUREHOOK_SMTP_URL ? endpoint.notify_emails : [])) {
      await sql.query(
        'INSERT INTO surehook_recovery.notices (id, endpoint, recipient, notice) VALUES ($1, $2, $3, $4)',
        [newId('ntc'), state.endpoint, recipient, notice],
      );
    }
    noticesPosted.inc({ type });
    log.info({ type, tenant_id: endpoint.tenant_id, endpoint_id: endpoint.id }, 'posted a notice');
  }

  /** Tells one endpoint's owner of its new dead letters. Answers whether one was due. */
  async postDigest(): Promise<boolean> {
    const values = [this.settings.env.SUREHOOK_DIGEST_INTERVAL];
    if ((await this.database.query(DUE_DIGEST, values)).length === 0) return false;
    return this.database.transaction(async (sql) => {
      const [state] = await sql.query<EndpointState>(`${DUE_DIGEST} FOR UPDATE SKIP LOCKED`, values);
      if (!state) return false;
      await this.post(sql, 'deliveries.dead', state);
      await sql.query(
        `UPDATE surehook_recovery.endpoint_states SET untold_dead = 0, untold_dead_since = NULL, told_dead_at = now()
         WHERE endpoint = $1`,
        [state.endpoint],
      );
      return true;
    });
  }
}
