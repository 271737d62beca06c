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

/** The numbers of the invoices in a body: one, or a batch's many. */
export function numbersIn(body: Buffer, isBatch: boolean): number[] {
  const numbers: number[] = [];
  for (let at = body.indexOf(MARK); at >= 0; at = isBatch ? body.indexOf(MARK, at) : -1) {
    at += MARK.length;
    numbers.push(parseInt(body.toString('latin1', at, at + 16)));
  }
  return numbers;
}
