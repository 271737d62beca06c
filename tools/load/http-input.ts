import type { Pool } from 'undici';
import { eventJson, type Input } from './input';

export function httpInput(pool: Pool, key: string): Input {
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  return async (events) => {
    const texts = events.map(eventJson);
    const [path, body] = texts.length === 1 ? ['/v1/events', texts[0]] : ['/v1/events/batch', `{"events":[${texts}]}`];
    const response = await pool.request({ method: 'POST', path, headers, body });
    const text = await response.body.text();
    if (response.statusCode >= 300) throw new Error(`POST ${path} gave ${response.statusCode}: ${text}`);
  };
}
