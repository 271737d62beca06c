import { OperatorError } from '#surehook/runtime';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { printable } from './output';

export function inputName(path: string): string {
  return path === '-' ? 'standard input' : path;
}

async function reading<Result>(path: string, decode: (bytes: Buffer) => Result): Promise<Result> {
  try {
    return decode(await (path === '-' ? buffer(process.stdin) : readFile(path)));
  } catch (error) {
    throw new OperatorError(`Cannot read ${inputName(path)}: ${(error as Error).message}`);
  }
}

/** A file, or standard input for `-`. */
export function readBytes(path: string): Promise<Buffer> {
  return reading(path, (bytes) => bytes);
}

export function readText(path: string): Promise<string> {
  return reading(path, (bytes) => new TextDecoder('utf-8', { fatal: true }).decode(bytes));
}

export function parseJson(text: string, where: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new OperatorError(`Not JSON, in ${where}: ${printable((error as Error).message)}`);
  }
}
