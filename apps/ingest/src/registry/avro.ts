import { TooLarge } from '#surehook/domain';
import { Type, types } from 'avsc';
import { bytesText, decimalText, numberText } from './avro-logical';
import { type AvroSchema, parseAvro } from './avro-schema';
import { type ConnectSchema, type Decoder, type SchemaFile, shortestFloat } from './decoder';

/** A few bytes of Avro can stand for any amount of JSON, such as a trillion nulls. */
const MAX_JSON_LENGTH = 8 * 2 ** 20;

const [INT, BYTES, STRING] = ['int', 'bytes', 'string'].map((name) => Type.forSchema(name)) as [Type, Type, Type];
const LONG = types.LongType.__with({
  fromBuffer: (bytes: Buffer) => bytes.readBigInt64LE(),
  toBuffer: () => Buffer.alloc(0),
  fromJSON: BigInt,
  toJSON: String,
  isValid: (value: unknown) => typeof value === 'bigint',
  compare: (a: bigint, b: bigint) => Math.sign(Number(a - b)),
}) as unknown as Type;

export function avroDecoder(files: SchemaFile[]): Decoder {
  const schema = parseAvro(files);
  const connectSchema = connectSchemaOf(schema);
  return (body) => {
    // Confluent's serializers write a value that is only bytes without its length.
    const bytes = schema.type.typeName === 'bytes' ? BYTES.toBuffer(body) : body;
    return { json: Buffer.from(new Transcription(schema, bytes).whole()), connectSchema };
  };
}

function connectSchemaOf({ type, annotations }: AvroSchema): ConnectSchema | undefined {
  const present = (optional: Type): Type =>
    (optional as types.WrappedUnionType).types?.find(({ typeName }) => typeName !== 'null') ?? optional;
  const scalar = (each: Type): string => (annotations.get(each)?.logicalType ? 'string' : each.typeName);
  const value = present(type);
  if (/^(bytes|string)$/.test(value.typeName)) return { type: scalar(value) };
  if (value.typeName !== 'record') return undefined;
  const fields = (value as types.RecordType).fields.map((field) => ({ type: scalar(present(field.type)) }));
  return { type: 'struct', name: annotations.get(value)?.['connect.name'], fields };
}

/**
 * Writes one Avro value as JSON text. avsc reads the single values. Its own reading of a whole record would believe
 * any length of an array, and reorder or lose some keys of a map.
 */
class Transcription {
  private at = 0;
  private json = '';

  constructor(
    private readonly schema: AvroSchema,
    private readonly bytes: Buffer,
  ) {}

  whole(): string {
    this.value(this.schema.type);
    if (this.at < this.bytes.length) throw new Error('bytes are left after its end');
    return this.json;
  }

  private value(type: Type): void {
    switch (type.typeName) {
      case 'union:wrapped':
        return this.value(this.branchOf(type as types.WrappedUnionType));
      case 'record':
      case 'error':
        return this.record(type as types.RecordType);
      case 'array':
        return this.items('[', ']', () => this.value((type as types.ArrayType).itemsType));
      case 'map':
        return this.items('{', '}', () => this.member(this.read(STRING), (type as types.MapType).valuesType as Type));
      default:
        return this.write(this.scalar(type));
    }
  }

  private branchOf(union: types.WrappedUnionType): Type {
    const index = this.read<number>(INT);
    const branch = union.types[index];
    if (!branch) throw new Error(`a union has no branch ${index}`);
    return branch;
  }

  private record(type: types.RecordType): void {
    if (type.name === 'io.debezium.data.VariableScaleDecimal') {
      const scale = this.read<number>(INT);
      return this.write(`"${decimalText(this.read(BYTES), scale)}"`);
    }
    this.write('{');
    for (const [index, field] of type.fields.entries()) {
      if (index > 0) this.write(',');
      this.member(field.name, field.type);
    }
    this.write('}');
  }

  private member(name: string, type: Type): void {
    this.write(`${JSON.stringify(name)}:`);
    this.value(type);
  }

  /** Items come in blocks, each after its count. A negative count is followed by the block's size. */
  private items(opening: string, closing: string, item: () => void): void {
    this.write(opening);
    let written = 0;
    for (let count; (count = Number(this.read<bigint>(LONG))) !== 0;) {
      if (count < 0) this.read(LONG);
      this.reserve(2 * Math.abs(count));
      for (let left = Math.abs(count); left > 0; left--) {
        if (written++ > 0) this.write(',');
        item();
      }
    }
    this.write(closing);
  }

  private scalar(type: Type): string {
    const annotations = this.schema.annotations.get(type) ?? {};
    switch (type.typeName) {
      case 'int':
      case 'long': {
        const number = this.read<bigint>(LONG);
        const text = numberText(number, annotations);
        return text ? `"${text}"` : String(number);
      }
      case 'float':
      case 'double': {
        const number = this.read<number>(type);
        if (!Number.isFinite(number)) return `"${number}"`;
        return String(type.typeName === 'float' ? shortestFloat(number) : number);
      }
      case 'bytes':
      case 'fixed': {
        const bytes = this.read<Buffer>(type);
        if (annotations.logicalType === 'big-decimal') return `"${bigDecimalText(bytes)}"`;
        return `"${bytesText(bytes, annotations) ?? bytes.toString('base64')}"`;
      }
      default:
        return JSON.stringify(this.read(type));
    }
  }

  private read<Value>(type: Type): Value {
    const { value, offset } = type.decode(this.bytes, this.at);
    if (offset < this.at) throw new Error('it ends too soon');
    this.at = offset;
    return value;
  }

  private write(text: string): void {
    this.reserve(text.length);
    this.json += text;
  }

  private reserve(length: number): void {
    if (this.json.length + length <= MAX_JSON_LENGTH) return;
    throw new TooLarge('data_too_large', 'The record would be more than 8 MiB of JSON');
  }
}

/** Its bytes hold the digits and then the scale, each in Avro's encoding. */
function bigDecimalText(bytes: Buffer): string {
  const { value, offset } = BYTES.decode(bytes);
  return decimalText(value, INT.fromBuffer(bytes.subarray(offset)));
}
