export interface AwsError {
  code: string;
  message: string;
}

const MAX_MESSAGE_LENGTH = 600;
const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&apos;': "'" };

/**
 * Finds the error in an answer, which is XML or JSON. No parser would do, since only the start of an answer is kept.
 * Only the message's first line is taken: after a wrong signature, the rest quotes the request with its session token.
 */
export function readError(answer: string): AwsError | undefined {
  const error = answer.trimStart().startsWith('<') ? fromXml(answer) : fromJson(answer);
  if (!error.code) return undefined;
  const [firstLine] = error.message.trim().split('\n');
  return { code: error.code, message: firstLine!.slice(0, MAX_MESSAGE_LENGTH).replace(/[\p{Cc}\p{Cs}]/gu, ' ') };
}

function fromXml(xml: string): { code?: string; message: string } {
  const message = /<Message>([^<]*)/.exec(xml)?.[1] ?? '';
  return {
    code: /<Code>([\w.]{1,100})</.exec(xml)?.[1],
    message: message.replace(/&\w+;/g, (entity) => ENTITIES[entity] ?? entity),
  };
}

function fromJson(json: string): { code?: string; message: string } {
  // Only whole, valid escapes, so that this is a JSON string wherever the answer was cut.
  const message = /"[Mm]essage"\s*:\s*"((?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*)/u.exec(json)?.[1] ?? '';
  return {
    // As in `com.amazonaws.sqs#QueueDoesNotExist`.
    code: /"__type"\s*:\s*"(?:[\w.]*#)?([\w.]{1,100})/.exec(json)?.[1],
    message: JSON.parse(`"${message}"`),
  };
}
