const TWO_32 = 2 ** 32;

/** Reads the protocol's primitives. 64-bit values are numbers: offsets and times stay far below 2^53. */
export class Reader {
  constructor(
    readonly buffer: Buffer,
    public at = 0,
  ) {}

  get left(): number {
    return this.buffer.length - this.at;
  }

  skip(length: number): this {
    if (!(length >= 0 && length <= this.left)) throw new Error(`a length of ${length} does not fit the data`);
    this.at += length;
    return this;
  }

  take(length: number): Buffer {
    return this.buffer.subarray(this.at, this.skip(length).at);
  }

  /** Unsigned, as the compression formats write numbers. */
  littleEndian(length: number): number {
    return this.take(length).reduceRight((sum, byte) => sum * 256 + byte, 0);
  }

  int16(): number {
    return this.buffer.readInt16BE((this.at += 2) - 2);
  }

  int32(): number {
    return this.buffer.readInt32BE((this.at += 4) - 4);
  }

  int64(): number {
    return this.int32() * TWO_32 + (this.int32() >>> 0);
  }

  unsignedVarint(): number {
    let value = 0;
    for (let scale = 1; scale < 2 ** 70; scale *= 128) {
      const byte = this.buffer.readUInt8(this.at++);
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw new Error('a number is longer than 64 bits');
  }

  varint(): number {
    const zigzag = this.unsignedVarint();
    return zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2;
  }

  /** A negative length stands for null. */
  bytes(length: number): Buffer | null {
    return length < 0 ? null : this.take(length);
  }

  text(length: number): string {
    return this.buffer.toString('utf8', this.at, this.skip(length).at);
  }

  array<Item>(item: () => Item, count = this.int32()): Item[] {
    const items: Item[] = [];
    for (let left = count; left > 0; left--) items.push(item());
    return items;
  }
}

/** Writes the protocol's primitives into one buffer, whose size the caller bounds beforehand. */
export class Writer {
  readonly buffer: Buffer;
  at = 0;

  constructor(maxBytes: number) {
    this.buffer = Buffer.allocUnsafe(maxBytes);
  }

  int8(value: number): this {
    this.at = this.buffer.writeInt8(value, this.at);
    return this;
  }

  int16(value: number): this {
    this.at = this.buffer.writeInt16BE(value, this.at);
    return this;
  }

  int32(value: number): this {
    this.at = this.buffer.writeInt32BE(value, this.at);
    return this;
  }

  int64(value: number): this {
    return this.int32(Math.floor(value / TWO_32)).int32(value | 0);
  }

  unsignedVarint(value: number): this {
    let rest = value;
    for (; rest >= 128; rest >>>= 7) this.buffer[this.at++] = (rest & 127) | 128;
    this.buffer[this.at++] = rest;
    return this;
  }

  varint(value: number): this {
    return this.unsignedVarint((value << 1) ^ (value >> 31));
  }

  bytes(value: string | Buffer): this {
    this.at += typeof value === 'string' ? this.buffer.write(value, this.at) : value.copy(this.buffer, this.at);
    return this;
  }

  string(value: string): this {
    return this.int16(Buffer.byteLength(value)).bytes(value);
  }

  get written(): Buffer {
    return this.buffer.subarray(0, this.at);
  }
}

export function varintSize(value: number): number {
  return Math.ceil((32 - Math.clz32((value << 1) ^ (value >> 31))) / 7) || 1;
}
