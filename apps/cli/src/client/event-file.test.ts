import { readEventFile } from './event-file';

const DATA = '{"n": 9007199254740993}';
const event = `{"type":"a","data":${DATA}}`;

it.each([
  ['JSON Lines with blank ones and CRLF', `\r\n${event}\r\n\r\n${event}\r\n`, 2],
  ['an array', `[\n${event},\n${event}\n]`, 2],
  ["a batch's body", `{"events": [${event}, ${event}]}\n`, 2],
  ['one indented event', `{\n  "type": "a",\n  "data": ${DATA}\n}\n`, 1],
  ['nothing', ' \n', 0],
])('reads %s', (_, text, count) => {
  expect(readEventFile(text, 'f').map(({ event }) => [event.type, event.data.text])).toEqual(
    Array(count).fill(['a', DATA]),
  );
});

it.each([
  [`${event}\n\n{oops\n`, /Not JSON, in line 3 of f/],
  [`[${event}, null]`, /Expected an event.*in event 2 of f/],
  ['{"invoice": 1}', /Expected an event.*in f/],
])('names the place of the fault in %j', (text, message) => {
  expect(() => readEventFile(text, 'f')).toThrow(message);
});
