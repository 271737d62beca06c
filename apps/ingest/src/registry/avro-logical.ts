import type { Annotations } from './avro-schema';
import { uuidText } from './decoder';

// Avro's logical types as text. Each function gives nothing for a value that has no such text, which then stays plain.

const SECONDS_A_DAY = 86_400n;
/** Of the year 0000 and the year 10000: RFC 3339 has four digits. */
const [FIRST_SECOND, END_SECOND] = [-62_167_219_200n, 253_402_300_800n];
/** Postgres's own bounds on a number are lower. Making decimal digits of more takes too long. */
const MAX_DECIMAL_BYTES = 65_536;
const MAX_PLAIN_SCALE = 1000;

type NumberText = (value: bigint) => string | undefined;

const OF_NUMBERS = new Map<string | undefined, NumberText>([
  ['date', (days) => dateTime(0)(days * SECONDS_A_DAY)?.slice(0, 10)],
  ['time-millis', timeOfDay(3)],
  ['time-micros', timeOfDay(6)],
  ['time-nanos', timeOfDay(9)],
  ['timestamp-millis', dateTime(3, 'Z')],
  ['timestamp-micros', dateTime(6, 'Z')],
  ['timestamp-nanos', dateTime(9, 'Z')],
  ['local-timestamp-millis', dateTime(3)],
  ['local-timestamp-micros', dateTime(6)],
  ['local-timestamp-nanos', dateTime(9)],
]);

/** Debezium names its times in its own way. */
const DEBEZIUM = new Map<string | undefined, string>([
  ['io.debezium.time.Date', 'date'],
  ['io.debezium.time.Time', 'time-millis'],
  ['io.debezium.time.MicroTime', 'time-micros'],
  ['io.debezium.time.NanoTime', 'time-nanos'],
  ['io.debezium.time.Timestamp', 'local-timestamp-millis'],
  ['io.debezium.time.MicroTimestamp', 'local-timestamp-micros'],
  ['io.debezium.time.NanoTimestamp', 'local-timestamp-nanos'],
]);

export function numberText(value: bigint, annotations: Annotations): string | undefined {
  return OF_NUMBERS.get(annotations.logicalType ?? DEBEZIUM.get(annotations['connect.name']))?.(value);
}

export function bytesText(bytes: Buffer, { logicalType, scale = 0 }: Annotations): string | undefined {
  if (logicalType === 'decimal') return decimalText(bytes, Number(scale));
  if (logicalType === 'uuid' && bytes.length === 16) return uuidText(bytes);
  if (logicalType !== 'duration' || bytes.length !== 12) return undefined;
  return `P${bytes.readUInt32LE(0)}M${bytes.readUInt32LE(4)}DT${bytes.readUInt32LE(8) / 1000}S`;
}

/** `unscaled` is a whole number in two's complement, of which the last `scale` digits follow the point. */
export function decimalText(unscaled: Buffer, scale: number): string {
  if (unscaled.length > MAX_DECIMAL_BYTES) throw new Error(`a decimal has more than ${MAX_DECIMAL_BYTES} bytes`);
  const value = BigInt.asIntN(unscaled.length * 8, BigInt(`0x0${unscaled.toString('hex')}`));
  if (scale === 0) return String(value);
  if (scale < 0 || scale > MAX_PLAIN_SCALE) return `${value}e${-scale}`;
  const digits = String(value < 0n ? -value : value).padStart(scale + 1, '0');
  return `${value < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** `digits` says what the value counts: 3 for milliseconds, 6 for microseconds. */
function dateTime(digits: number, zone = ''): NumberText {
  const perSecond = 10n ** BigInt(digits);
  return (value) => {
    // Before 1970 the remainder is negative, and the fraction must not be.
    const fraction = ((value % perSecond) + perSecond) % perSecond;
    const seconds = (value - fraction) / perSecond;
    if (seconds < FIRST_SECOND || seconds >= END_SECOND) return undefined;
    const whole = new Date(Number(seconds) * 1000).toISOString().slice(0, 19);
    return `${whole}.${String(fraction).padStart(digits, '0')}${zone}`;
  };
}

function timeOfDay(digits: number): NumberText {
  const since1970 = dateTime(digits);
  return (value) => since1970(value)?.match(/^1970-01-01T(.*)/)?.[1];
}
