import { randomBytes, randomInt } from 'node:crypto';

const VARIANTS = 200;
const PRODUCTS = ['Team plan, monthly', 'Extra storage', 'Priority support', 'Metered API calls'];
const MARK = Buffer.from('"bench_n":');

function line(): object {
  const product = PRODUCTS[randomInt(PRODUCTS.length)];
  return { id: `il_${randomBytes(9).toString('hex')}`, product, cents: randomInt(100, 99_999), currency: 'usd' };
}

/** Makes `data` of about `bytes` that carries its number, and compresses no better than real invoices do. */
export function invoiceMaker(bytes: number): (number: number) => string {
  const length = Math.round(bytes / (JSON.stringify(line()).length + 1));
  const bodies = Array.from({ length: VARIANTS }, () => JSON.stringify(Array.from({ length }, line)));
  return (number) => `{${MARK}${number},"lines":${bodies[number % VARIANTS]}}`;
}

export function numberIn(body: Buffer): number {
  const start = body.indexOf(MARK) + MARK.length;
  return parseInt(body.toString('latin1', start, start + 16));
}
