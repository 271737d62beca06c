import type { Check } from './check';

function formatCheck({ name, summary, faults, warnings }: Check): string[] {
  const verdict = faults.length > 0 ? 'FAULT' : warnings.length > 0 ? 'warn' : 'ok';
  const details = [...faults.map((text) => `fault: ${text}`), ...warnings.map((text) => `warning: ${text}`)];
  return [
    `${verdict.padEnd(6)}${name}${summary ? ` (${summary})` : ''}`,
    ...details.flatMap((text) => text.split('\n')).map((line) => `        ${line}`),
  ];
}

export function formatReport(checks: Check[]): string {
  const count = (kind: 'faults' | 'warnings'): number => checks.flatMap((check) => check[kind]).length;
  return [...checks.flatMap(formatCheck), '', `Faults: ${count('faults')}. Warnings: ${count('warnings')}.`].join('\n');
}
