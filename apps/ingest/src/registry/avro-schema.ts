import { type ForSchemaOptions, type Schema, Type } from 'avsc';
import type { SchemaFile } from './decoder';

/** What a schema says of a type beyond its encoding. avsc drops these. */
export interface Annotations {
  logicalType?: string;
  scale?: number;
  'connect.name'?: string;
}

export interface AvroSchema {
  type: Type;
  annotations: Map<Type, Annotations>;
}

export function parseAvro(files: SchemaFile[]): AvroSchema {
  const annotations = new Map<Type, Annotations>();
  const prepared = new WeakSet<object>();
  const typeHook = (schema: Schema, options: ForSchemaOptions): Type | undefined => {
    if (typeof schema !== 'object' || Array.isArray(schema) || prepared.has(schema)) return undefined;
    const { type: kind, fields, ...attributes } = schema as Annotations & { type: Schema; fields?: object[] };
    // `{"type": "shop.Money"}` is a name too, to Java.
    if (typeof kind !== 'string' || !BUILT_IN.test(kind)) return Type.forSchema(kind, options);
    // Reading needs no defaults, and avsc refuses some that the registry takes.
    const plain = { ...attributes, type: kind, fields: fields?.map((field) => ({ ...field, default: undefined })) };
    prepared.add(plain);
    const type = Type.forSchema(plain as Schema, options);
    annotations.set(type, attributes);
    return type;
  };
  const registry = Object.create(null);
  // One schema may be referred to under several subjects, and can be defined only once.
  const types = [...new Set(files.map(({ text }) => text))].map((text) =>
    Type.forSchema(JSON.parse(text), { registry, typeHook, wrapUnions: true }),
  );
  return { type: types.at(-1)!, annotations };
}

const BUILT_IN = /^(null|boolean|int|long|float|double|bytes|string|record|error|enum|array|map|fixed)$/;
