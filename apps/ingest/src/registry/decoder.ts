/** The text of a schema, under the name by which others refer to it. */
export interface SchemaFile {
  name: string;
  text: string;
}

/** As much of a Kafka Connect schema as Debezium's format needs, to tell bytes from text and an envelope from a payload. */
export interface ConnectSchema {
  type: string;
  name?: string;
  fields?: ConnectSchema[];
}

export interface Decoded {
  json: Buffer;
  connectSchema?: ConnectSchema;
}

/** Reads the body of a frame. The same bytes always give the same text, or the same error. */
export type Decoder = (body: Buffer) => Decoded;

/** The shortest number that is the same 32-bit float: 0.1, and not 0.10000000149011612. */
export function shortestFloat(float: number): number {
  for (let digits = 1; digits <= 9 && float !== 0; digits++) {
    const shorter = Number(float.toPrecision(digits));
    if (Math.fround(shorter) === float) return shorter;
  }
  return float;
}

export function uuidText(bytes: Buffer): string {
  return bytes.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}
