import type { AnswerHeaders, OddAnswer } from './wire';

const STATUS_LINE = /^HTTP\/\d(?:\.\d)? +([1-9]\d\d)\s/;
const END_OF_HEAD = /\n\r?\n/;
const MAX_STATUS_LINE_BYTES = 16 * 1024;
const MAX_KEPT_BYTES = 128 * 1024;
const NOTHING = Buffer.alloc(0);

/**
 * Finds the final status line in the bytes of an HTTP/1 answer, before undici parses them. undici gives no status for an
 * answer with any fault in its head, such as a control character in a cookie, and it fails on a `100 Continue`.
 */
export class AnswerStart {
  /** The final status, once its whole line has come. */
  status?: number;
  private stage: 'status line' | 'interim head' | 'rest' = 'status line';
  /** Not yet passed on. */
  private held: Buffer = NOTHING;
  private readonly kept: Buffer[] = [];
  private keptBytes = 0;

  /** Gives the bytes to parse, which are none until the final answer begins. */
  take(chunk: Buffer): Buffer {
    this.held = this.held.length > 0 ? Buffer.concat([this.held, chunk]) : chunk;
    while (this.stage !== 'rest') {
      const advanced = this.stage === 'status line' ? this.readStatusLine() : this.skipInterimHead();
      if (!advanced) return NOTHING;
    }
    const passed = this.held;
    this.held = NOTHING;
    if (this.keptBytes < MAX_KEPT_BYTES) this.kept.push(passed);
    this.keptBytes += passed.length;
    return passed;
  }

  /** Needs a `status`. A header whose line has not ended is left out. */
  soFar(): OddAnswer {
    const bytes = Buffer.concat(this.kept);
    const text = bytes.toString('latin1');
    const end = END_OF_HEAD.exec(text);
    const headers: AnswerHeaders = Object.create(null);
    for (const line of text.slice(0, end?.index ?? text.lastIndexOf('\n')).split('\n')) {
      const [, name, value] = /^([\w-]+):(.*)$/s.exec(line) ?? [];
      if (name) headers[name.toLowerCase()] ??= value!.trim().replace(/\p{Cc}/gu, '\ufffd');
    }
    // A chunked body would show its framing.
    const body = end && !headers['transfer-encoding'] ? bytes.subarray(end.index + end[0].length) : NOTHING;
    return { status: this.status!, headers, body };
  }

  private readStatusLine(): boolean {
    const end = this.held.indexOf('\n');
    if (end < 0) {
      const mayBecomeOne = 'HTTP/'.startsWith(this.held.toString('latin1', 0, 5).trim());
      if (mayBecomeOne && this.held.length < MAX_STATUS_LINE_BYTES) return false;
    }
    const line = this.held.toString('latin1', 0, end + 1);
    const status = Number(STATUS_LINE.exec(line)?.[1]);
    if (line === '\r\n' || line === '\n') this.held = this.held.subarray(end + 1);
    // After a 101 the server speaks another protocol, so no final answer follows.
    else if (status < 200 && status !== 101) this.stage = 'interim head';
    else {
      this.stage = 'rest';
      if (status >= 200) this.status = status;
    }
    return true;
  }

  private skipInterimHead(): boolean {
    const end = END_OF_HEAD.exec(this.held.toString('latin1'));
    // The last two bytes may be the start of the empty line.
    this.held = this.held.subarray(end ? end.index + end[0].length : -2);
    if (end) this.stage = 'status line';
    return end !== null;
  }
}
