import { Injectable } from '@nestjs/common';
import { PortalLinks } from '#surehook/http';
import { endpointIsLive } from '#surehook/ledger';
import { Database } from '#surehook/postgres';
import { Lifecycle, log, Settings } from '#surehook/runtime';
import { once } from 'node:events';
import { createTransport } from 'nodemailer';
import { mailFailures } from '../metrics';
import { mailText } from './mail-text';
import type { Notice } from './notice';

const LINK_LIFETIME_MS = 24 * 3600_000;
const SMTP_TIMEOUT_MS = 20_000;

// Moving `send_at` is the claim: no lock is held during the SMTP dialogue, and a crash only delays the mail.
// A recipient's mails go in order, or "recovered" could arrive before "failing".
const CLAIM = `
  UPDATE surehook_recovery.notices SET send_at = now() + interval '5 min' WHERE id = (
    SELECT id FROM surehook_recovery.notices n
    WHERE send_at <= now()
      AND ${endpointIsLive('n.endpoint')}
      AND NOT EXISTS (SELECT FROM surehook_recovery.notices earlier
                      WHERE (earlier.endpoint, earlier.recipient) = (n.endpoint, n.recipient) AND earlier.created_at < n.created_at)
    ORDER BY send_at LIMIT 1 FOR UPDATE SKIP LOCKED)
  RETURNING id, recipient, notice`;

const POSTPONE = `
  UPDATE surehook_recovery.notices SET send_at = now() + least(interval '1 s' + (now() - created_at) / 2, interval '15 min')
  WHERE id = $1`;

interface Mail {
  id: string;
  recipient: string;
  notice: Notice;
}

@Injectable()
export class Mailer {
  constructor(
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly portalLinks: PortalLinks,
    private readonly lifecycle: Lifecycle,
  ) {}

  /** Answers whether a mail was due. The mail server's faults are logged, and leave the service ready. */
  async sendNext(): Promise<boolean> {
    const [mail] = await this.database.query<Mail>(CLAIM);
    if (!mail) return false;
    try {
      await this.unlessStopping(this.send(mail));
    } catch (err) {
      const { responseCode = 0, command } = err as { responseCode?: number; command?: string };
      // Other refusals, such as of the password or the sender, are the operator's to mend while the mail waits.
      const undeliverable = responseCode >= 500 && command === 'RCPT TO';
      mailFailures.inc();
      log.error({ err, endpoint_id: mail.notice.data.endpoint_id, undeliverable }, 'could not mail a notice');
      if (!undeliverable) return this.database.query(POSTPONE, [mail.id]).then(() => true);
    }
    await this.database.query('DELETE FROM surehook_recovery.notices WHERE id = $1', [mail.id]);
    return true;
  }

  /** A mail server that hangs must not hold up the shutdown, whose later phases commit offsets. */
  private async unlessStopping(sending: Promise<void>): Promise<void> {
    const sent = new AbortController();
    const stopping = once(this.lifecycle.stopping, 'abort', { signal: sent.signal }).then(() => {
      throw new Error('The process is stopping');
    });
    await Promise.race([sending, stopping]).finally(() => sent.abort());
  }

  private async send({ id, recipient, notice }: Mail): Promise<void> {
    const { SUREHOOK_SMTP_URL: url, SUREHOOK_MAIL_FROM: from, SUREHOOK_PORTAL_NAME: sender } = this.settings.env;
    const link = await this.portalLinks.create(notice.data.tenant_id, {
      role: 'notice',
      actor: `mail to ${recipient}`,
      endpointId: notice.data.endpoint_id,
      lifetimeMs: LINK_LIFETIME_MS,
    });
    const timeouts = {
      connectionTimeout: SMTP_TIMEOUT_MS,
      greetingTimeout: SMTP_TIMEOUT_MS,
      socketTimeout: SMTP_TIMEOUT_MS,
    };
    await createTransport({ url, ...timeouts }).sendMail({
      from,
      to: { name: '', address: recipient },
      // The same on each try, so that mailboxes drop a repeat.
      messageId: `<${id}@${new URL(this.settings.publicUrl).hostname}>`,
      headers: { 'Auto-Submitted': 'auto-generated' },
      ...mailText(notice, sender, link),
    });
  }
}
