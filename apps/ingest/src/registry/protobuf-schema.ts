import { common, Enum, MapField, Namespace, parse, Root, Type } from 'protobufjs';
import { FileDescriptorProto, type IDescriptorProto, type IFileDescriptorProto } from 'protobufjs/ext/descriptor.js';
import type { SchemaFile } from './decoder';
import { BUILT_IN_FILES } from './protobuf-built-ins';

/** A message of a file. A record names its own by a path of places in these lists. */
export interface MessageTree {
  fullName: string;
  nested: MessageTree[];
}

export interface ProtobufSchema {
  root: Root;
  messages: MessageTree[];
}

const BASE64 = /^[A-Za-z0-9+/]+={0,2}$/;

/** Nothing is read from a disk or the network, whatever a file imports. */
export function parseProtobuf(files: SchemaFile[]): ProtobufSchema {
  const root = new Root();
  const texts = new Map([...BUILT_IN_FILES, ...files.map(({ name, text }) => [name, text] as const)]);
  const loaded = new Set<string>();
  const load = (name: string): void => {
    if (loaded.has(name)) return;
    loaded.add(name);
    const [bundled, text] = [bundledFile(name), texts.get(name)];
    // An import that is nowhere, such as `confluent/meta.proto`, holds only options. Otherwise resolving names the lack.
    if (bundled) root.addJSON(bundled);
    else if (text !== undefined) addFile(root, text).imports.forEach(load);
  };
  const { imports, messages } = addFile(root, files.at(-1)!.text);
  imports.forEach(load);
  restoreMaps(root);
  root.resolveAll();
  return { root, messages };
}

function bundledFile(name: string): Parameters<Root['addJSON']>[0] | undefined {
  if (name === 'google/protobuf/descriptor.proto') return FileDescriptorProto.root.toJSON().nested;
  return name.startsWith('google/protobuf/') ? common.get(name)?.nested : undefined;
}

/** A registry keeps a file as text, or as the compiled descriptor that a serializer gave it. */
function addFile(root: Root, text: string): { imports: string[]; messages: MessageTree[] } {
  if (BASE64.test(text)) return addDescriptor(root, text);
  const { package: name = '', imports = [], weakImports = [] } = parse(text, root, { keepCase: true });
  // Only the schema's own file is asked for its messages, and that is added first.
  const messagesIn = (parent: Namespace): MessageTree[] =>
    parent.nestedArray
      .filter((each) => each instanceof Type)
      .map((type) => ({ fullName: type.fullName, nested: messagesIn(type) }));
  return { imports: [...imports, ...weakImports], messages: messagesIn(name ? root.define(name) : root) };
}

function addDescriptor(root: Root, base64: string): ReturnType<typeof addFile> {
  const file = FileDescriptorProto.decode(Buffer.from(base64, 'base64')) as unknown as Required<IFileDescriptorProto>;
  const parent = file.package ? root.define(file.package) : root;
  const context = { edition: file.syntax === 'editions' ? '2023' : file.syntax || 'proto2', keepCase: true };
  for (const message of file.messageType) parent.add(Type.fromDescriptor(message, context));
  for (const choices of file.enumType) parent.add(Enum.fromDescriptor(choices, context));
  const treesOf = (messages: IDescriptorProto[], scope: string): MessageTree[] =>
    messages.map(({ name, nestedType = [] }) => ({
      fullName: `${scope}.${name}`,
      nested: treesOf(nestedType, `${scope}.${name}`),
    }));
  return { imports: file.dependency, messages: treesOf(file.messageType, parent.fullName) };
}

/** A registry that turns a descriptor into text writes a map as a repeated message with the option `map_entry`. */
function restoreMaps(parent: Namespace): void {
  for (const each of parent.nestedArray) if (each instanceof Namespace) restoreMaps(each);
  if (!(parent instanceof Type)) return;
  for (const field of parent.fieldsArray.filter(({ repeated }) => repeated)) {
    const entry = parent.lookup(field.type, [Type]);
    if (!(entry instanceof Type) || !entry.options?.map_entry) continue;
    const { key, value } = entry.fields;
    parent.remove(field).add(new MapField(field.name, field.id, key!.type, value!.type, field.options));
  }
}
