import { Injectable } from '@nestjs/common';
import { OPERATOR_TENANT } from '#surehook/domain';
import { untoldExpiries } from '#surehook/ledger';
import { Database, type Sql } from '#surehook/postgres';
import { log, newId, Settings } from '#surehook/runtime';
import type { EndpointState } from '../health/endpoint-state';
import { lockStates } from '../health/state-store';
import { noticesPosted } from '../metrics';
import { type NoticeData, noticeOf, type NoticeType } from './notice';

/** Deliveries that fail together die within moments of each other, and belong in one notice. */
const GATHER = '5 seconds';

/** A bank can take weeks to issue a certificate. */
const EXPIRY_WARNING_MS = 30 * 24 * 3600_000;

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

  async post(sql: Sql, type: NoticeType, state: EndpointState, more?: Partial<NoticeData>): Promise<void> {
    const [endpoint] = await sql.query<{ id: string; tenant_id: string; url: string; notify_emails: string[] }>(
      'SELECT id, tenant_id, url, notify_emails FROM surehook.endpoints WHERE endpoint = $1 AND deleted_at IS NULL',
      [state.endpoint],
    );
    if (!endpoint) return;
    const notice = noticeOf(type, endpoint, state);
    Object.assign(notice.data, more);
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

  /** Tells owners of their certificates that expire soon, once for each. Answers whether any was due. */
  async postExpiries(): Promise<boolean> {
    const due = await untoldExpiries(this.database, EXPIRY_WARNING_MS);
    for (const { endpoint, part, subject, expires_at } of due) {
      await this.database.transaction(async (sql) => {
        const [state] = await lockStates(sql, [endpoint]);
        // Of several copies that have found it, only one adds the row.
        const [isFirst] = await sql.query(
          'INSERT INTO surehook_recovery.told_expiries VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING 1',
          [endpoint, part, expires_at],
        );
        const certificate = { part, subject, expires_at: expires_at.toISOString() };
        if (state && isFirst) await this.post(sql, 'certificate.expiring', state, { certificate });
      });
    }
    return due.length > 0;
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
