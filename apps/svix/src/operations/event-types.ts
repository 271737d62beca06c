import type { components } from '#surehook/sdk';
import { type EventTypeExtras, eventTypeFrom, type EventTypeRequest, type SvixEventType } from '#surehook/svix';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { Problem, unless } from '../errors';
import { Name, Switch } from '../fields';
import { listPage, paging } from '../paging';
import { readBody } from '../read-input';
import { type Call, type Route, WithStatus } from '../route';

type EventType = components['schemas']['EventType'];

const EventTypeUpdate = z.object({
  description: z.string(),
  archived: z.boolean().optional(),
  deprecated: z.boolean().optional(),
  schemas: z.record(z.string(), z.record(z.string(), z.unknown())).nullish(),
  featureFlag: Name.nullish(),
  featureFlags: z.array(Name).nullish(),
  groupName: Name.nullish(),
});
const Named = z.object({ name: Name });
const EventTypeIn = EventTypeUpdate.extend(Named.shape);
const EventTypePatch = EventTypeUpdate.partial();

const Listing = z.object({ ...paging, include_archived: Switch.default(false), with_content: Switch.default(false) });
const Deleting = z.object({ expunge: Switch.default(false) });

function present(found: EventType): SvixEventType & { name: string } {
  const { type, description, archived, deprecated, schema, metadata } = found;
  const {
    version = '1',
    olderSchemas,
    featureFlag = null,
    featureFlags,
    groupName,
  } = (metadata?.svix ?? {}) as EventTypeExtras;
  const times = { createdAt: found.created_at, updatedAt: found.updated_at };
  const schemas = schema && typeof schema === 'object' ? { ...olderSchemas, [version]: schema } : null;
  return {
    name: type,
    description: description ?? '',
    archived,
    deprecated,
    schemas,
    featureFlag,
    featureFlags,
    groupName,
    ...times,
  };
}

const findType = ({ api, names }: Call): Promise<EventType> =>
  api.call('get', '/v1/event-types/{type}', { path: { type: names.type } });

/** Svix takes an example that breaks its schema. Here it then stays in the schema alone. */
function saveWithFittingExample<Body extends Partial<EventTypeRequest>>(
  body: Body,
  save: (body: Body) => Promise<EventType>,
): Promise<EventType> {
  return save(body).catch((error) => {
    if (!(error instanceof Problem && error.fields.errors?.[0]?.path.startsWith('example'))) throw error;
    return save({ ...body, example: null });
  });
}

async function create({ api, onceKey }: Call, type: string, wanted: SvixEventType): Promise<WithStatus> {
  const made = await saveWithFittingExample(eventTypeFrom(wanted), (body) =>
    api.call('post', '/v1/event-types', {
      body: { ...body, type },
      onceKey: onceKey && `${onceKey} ${body.example === null}`,
    }),
  );
  return new WithStatus(201, present(made));
}

/** What only Surehook knows of the type stays: `enforce`, tag paths, other metadata, and the example of an unchanged schema. */
async function change({ api }: Call, before: EventType, wanted: SvixEventType): Promise<object> {
  const { schema, example = null, metadata, ...rest } = eventTypeFrom(wanted);
  const shape = isDeepStrictEqual(wanted.schemas ?? null, present(before).schemas) ? {} : { schema, example };
  const changed = await saveWithFittingExample(
    { ...rest, ...shape, metadata: { ...before.metadata, ...metadata } },
    (body) => api.call('patch', '/v1/event-types/{type}', { path: { type: before.type }, body }),
  );
  return present(changed);
}

export const EVENT_TYPES: Route[] = [
  {
    method: 'GET',
    path: '/event-type',
    answer(call: Call): Promise<object> {
      const { order = 'asc', include_archived, with_content, ...wanted } = call.query(Listing);
      return listPage<{ name: string }>(
        { ...wanted, order },
        ({ name }) => name,
        async (stretch) => {
          const page = await call.api.call('get', '/v1/event-types', { query: { ...stretch, include_archived } });
          return { ...page, data: page.data.map((type) => present(with_content ? type : { ...type, schema: null })) };
        },
      );
    },
  },
  {
    method: 'POST',
    path: '/event-type',
    answer(call: Call): Promise<object> {
      const { name, ...wanted } = call.body(EventTypeIn);
      return create(call, name, wanted);
    },
  },
  { method: 'GET', path: '/event-type/:type', answer: async (call) => present(await findType(call)) },
  {
    method: 'PUT',
    path: '/event-type/:type',
    async answer(call: Call): Promise<object> {
      const wanted = call.body(EventTypeUpdate);
      const before = await findType(call).catch(unless('not_found'));
      return before
        ? change(call, before, wanted)
        : create(call, readBody(Named, { name: call.names.type }).name, wanted);
    },
  },
  {
    method: 'PATCH',
    path: '/event-type/:type',
    async answer(call: Call): Promise<object> {
      const [patch, before] = [call.body(EventTypePatch), await findType(call)];
      return change(call, before, { ...present(before), ...patch });
    },
  },
  {
    method: 'DELETE',
    path: '/event-type/:type',
    async answer(call: Call): Promise<void> {
      const path = { type: call.names.type };
      await (call.query(Deleting).expunge
        ? call.api.call('delete', '/v1/event-types/{type}', { path })
        : call.api.call('patch', '/v1/event-types/{type}', { path, body: { archived: true } }));
    },
  },
];
