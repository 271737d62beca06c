import { describeTable } from './outbox-table';

it.each([
  ['read by its name', {}, {}, true],
  ['not read when switched off', { tags: 'false' }, {}, false],
  ['not read when the role may not', {}, { may_select: false }, false],
  ['not read when the log would lack it', {}, { is_generated: true }, false],
  ['read when named, so that its fault is reported', { tags: 'tags' }, { may_select: false }, true],
])('a column of tags is %s', (_, columns, traits, isRead) => {
  const definition = { table: 'outbox', columns: [{ name: 'tags', may_select: true, ...traits }] };
  const { fields } = describeTable({ name: 'shop', layout: 'standard', mode: 'cdc', columns }, definition);
  expect('tags' in fields).toBe(isRead);
});
