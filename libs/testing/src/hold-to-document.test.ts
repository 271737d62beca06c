import { holdToDocument } from './hold-to-document';

const answer = (status, body, type = 'application/json') => ({
  status,
  headers: { 'content-type': type },
  text: JSON.stringify(body),
  body,
});

it.each([
  ['a status', answer(201, {}), /status is not declared/],
  ['a body', answer(202, { id: 1 }), /required property/],
  ['a problem', answer(400, { title: 'Bad' }, 'application/problem+json'), /required property/],
  ['a type', answer(400, 'no', 'text/plain'), /"text\/plain" is not declared/],
])('refuses %s that the document lacks', (_, given, fault) => {
  expect(() => holdToDocument('POST', '/v1/events?a=/b', given)).toThrow(fault);
});
