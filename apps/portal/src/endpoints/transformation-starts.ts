const message = (payload: string): string => `function handler(webhook) {
  const details = JSON.stringify(webhook.payload.data ?? webhook.payload, null, 2).slice(0, 1500);
  webhook.payload = ${payload};
  return webhook;
}
`;

/** Code to begin with, by name. The first changes nothing. */
export const STARTS = {
  Unchanged: `function handler(webhook) {
  // Change webhook.payload, .headers, .method or .url, or set .cancel.
  return webhook;
}
`,
  'Slack message': message(`{
    text: 'New event',
    blocks: [
      { type: 'header', text: { type: 'plain_text', text: webhook.eventType.slice(0, 150) } },
      { type: 'section', text: { type: 'plain_text', text: details } },
    ],
  }`),
  'Teams message': message(`{
    type: 'message',
    attachments: [{
      contentType: 'application/vnd.microsoft.card.adaptive',
      content: {
        type: 'AdaptiveCard',
        version: '1.4',
        body: [
          { type: 'RichTextBlock', inlines: [{ type: 'TextRun', text: webhook.eventType, weight: 'Bolder' }] },
          { type: 'RichTextBlock', inlines: [{ type: 'TextRun', text: details, fontType: 'Monospace' }] },
        ],
      },
    }],
  }`),
  'Discord message': message(`{
    embeds: [{ title: webhook.eventType, description: details }],
    allowed_mentions: { parse: [] },
  }`),
  'Form body': `function handler(webhook) {
  const fields = { event_type: webhook.eventType, ...(webhook.payload.data ?? webhook.payload) };
  const text = (value) => encodeURIComponent(typeof value === 'object' ? JSON.stringify(value) : value);
  webhook.payload = Object.entries(fields).map(([name, value]) => text(name) + '=' + text(value)).join('&');
  webhook.headers['content-type'] = 'application/x-www-form-urlencoded';
  return webhook;
}
`,
};
