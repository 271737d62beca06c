import type { Notice, NoticeData } from './notice';

interface Wording {
  headline: string;
  /** What happened, and what to do. */
  advice: string;
}

function wordingOf({ type, data }: Notice): Wording {
  const streak = `${data.failure_streak} attempts in a row have failed, the first at ${data.failing_since}.`;
  switch (type) {
    case 'endpoint.failing':
      return {
        headline: 'Your webhook endpoint is failing',
        advice: `${streak} Deliveries are being retried. If the failures go on, the endpoint will be disabled.`,
      };
    case 'endpoint.disabled':
      return {
        headline: 'Your webhook endpoint was disabled',
        advice:
          `${data.reason === 'gone' ? 'It answered 410 Gone.' : streak} Its events are kept as dead letters. ` +
          'Once it works again, enable it and replay them.',
      };
    case 'endpoint.recovered':
      return {
        headline: 'Your webhook endpoint has recovered',
        advice: 'It accepts webhooks again. If any were given up meanwhile, replay them from its dead letters.',
      };
    case 'deliveries.dead':
      return {
        headline: `${data.count} ${data.count === 1 ? 'webhook' : 'webhooks'} could not be delivered`,
        advice: 'Retries have ended. Nothing is lost: replay the dead letters once the endpoint works again.',
      };
    case 'certificate.expiring':
      return {
        headline: `The ${data.certificate!.part === 'ca' ? 'CA' : 'client'} certificate of your webhook endpoint expires soon`,
        advice:
          `It expires at ${data.certificate!.expires_at}, and deliveries that need it will then fail. ` +
          "Sign in and give the endpoint a new one before that. This mail's link shows the certificate, but cannot change it.",
      };
  }
}

function lastAnswer({ last_error, last_status_code, last_response_body }: NoticeData): string[] {
  // Quoted, so that nothing a receiver answers can pass for our own words.
  const body = last_response_body?.split(/\r\n|[\r\n]/).map((line) => `> ${line}`) ?? [];
  return [
    ...(last_error ? [`Cause: ${last_error}`] : []),
    ...(last_status_code ? [`Last answer: HTTP ${last_status_code}`, ...body] : []),
  ];
}

/** Plain text, in which users' and receivers' words have no markup to abuse. */
export function mailText(
  notice: Notice,
  sender: string,
  link: { url: string; expires_at: Date },
): { subject: string; text: string } {
  const { headline, advice } = wordingOf(notice);
  const { url, endpoint_id, tenant_id } = notice.data;
  const lines = [
    ...[`${headline}.`, '', advice, ''],
    ...[`Endpoint: ${url} (${endpoint_id})`, `Account: ${tenant_id}`, ...lastAnswer(notice.data), ''],
    ...[`Open it in ${sender}:`, link.url, ''],
    `The link lets its holder manage your webhooks until ${link.expires_at.toISOString()}. Do not forward it.`,
  ];
  return { subject: `[${sender}] ${headline}: ${new URL(url).host}`, text: `${lines.join('\n')}\n` };
}
