import { Reader } from 'protobufjs';
import { toJsonString } from 'protobufjs/ext/protojson.js';
import { type Decoder, type SchemaFile, shortestFloat } from './decoder';
import { type MessageTree, parseProtobuf } from './protobuf-schema';

// The JSON mapping writes a float by its shortest digits, and protobufjs by a double's. Only its readers know which
// numbers are floats, within an `Any` too. The shorter number is the same float, so nobody else is the worse for it.
const { float, floats } = Reader.prototype;
Reader.prototype.float = function (this: Reader): number {
  return shortestFloat(float.call(this));
};
Reader.prototype.floats = function (this: Reader, array: number[] = []): number[] {
  for (const each of floats.call(this)) array.push(shortestFloat(each));
  return array;
};

export function protobufDecoder(files: SchemaFile[]): Decoder {
  const { root, messages } = parseProtobuf(files);
  return (body) => {
    const reader = Reader.create(body);
    const type = root.lookupType(messageAt(reader, messages));
    const json = Buffer.from(toJsonString(type, type.decode(reader)));
    return { json, connectSchema: type.fullName === '.google.protobuf.BytesValue' ? { type: 'bytes' } : undefined };
  };
}

/** The body starts with the length of a path and its steps. The length 0 stands for the file's first message. */
function messageAt(reader: Reader, messages: MessageTree[]): string {
  const length = reader.sint32();
  let message = length === 0 ? messages[0] : undefined;
  for (let step = 0; step < length; step++) {
    message = (message?.nested ?? messages)[reader.sint32()];
    if (!message) break;
  }
  if (!message) throw new Error('it names a message that the schema does not have');
  return message.fullName;
}
