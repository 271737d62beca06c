import { z } from 'zod';
import { otherCluster, schemaRegistry } from './source-servers';
import { oneOf, text } from './source-fields';
import { where } from './where';

const pointer = text.startsWith('/', 'expected a JSON pointer, such as /customer/id');
const topicName = text.regex(/^[\w.-]{1,249}$/, 'expected a topic name: letters, digits, dots, dashes or underscores');

const selector = z.union(
  [
    text,
    z.strictObject({ header: text }),
    z.strictObject({ key: z.union([z.stringbool().pipe(z.literal(true)), pointer]) }),
    z.strictObject({ field: pointer }),
  ],
  'expected a fixed name, { header: NAME }, { key: true }, { key: /json/pointer } or { field: /json/pointer }',
);

/** Fixed names may be written as a list, which is then read like a header that holds a JSON array. */
const listSelector = z.preprocess((given) => (Array.isArray(given) ? JSON.stringify(given) : given), selector);

/** Where a record's tenant, type, id or subject comes from. Text stands for itself. */
export type Selector = z.output<typeof selector>;

/** What a format's records do not say by themselves. */
const NEEDED = { surehook: [], cloudevents: [], debezium: ['tenant_id'], raw: ['tenant_id', 'type'] } as const;

export const topicSource = z
  .strictObject({
    topic: topicName,
    name: topicName.optional(),
    start: oneOf('earliest', 'latest'),
    format: oneOf('surehook', 'cloudevents', 'debezium', 'raw').default('surehook'),
    tenant_id: selector.optional(),
    type: selector.optional(),
    id: selector.refine((id) => typeof id !== 'string', 'cannot be fixed: every record would be one event').optional(),
    subject: selector.optional(),
    channels: listSelector.optional(),
    tags: listSelector.optional(),
    where: where.optional(),
    data: z.strictObject({ field: pointer }, 'expected { field: /json/pointer }').optional(),
    schema_registry: schemaRegistry.optional(),
    kafka: otherCluster.optional(),
  })
  .superRefine((source, context) => {
    for (const field of NEEDED[source.format].filter((needed) => source[needed] === undefined)) {
      context.addIssue({ code: 'custom', path: [field], message: `is required with format ${source.format}` });
    }
  });

export type TopicSource = z.output<typeof topicSource>;

/** What lists, metrics and its consumer group call a source. Two clusters may each have a topic of one name. */
export const sourceName = ({ name, topic }: Pick<TopicSource, 'name' | 'topic'>): string => name ?? topic;
