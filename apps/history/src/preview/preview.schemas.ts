import { Channels, EventType, FilterField, printable, TransformationSource } from '#surehook/domain';
import { z } from 'zod';

export const PreviewRequest = z
  .strictObject({
    event_id: printable(2048).optional().describe("One of the tenant's events. Or make one up, with `type` and `data`"),
    type: EventType.optional(),
    data: z.unknown().optional(),
    subject: printable(255).optional(),
    api_version: printable(255).optional(),
    channels: Channels.optional().describe("The made-up event's"),
    filter: FilterField.describe("To try in place of the endpoint's. `{}` or null is no filter"),
    transformation: TransformationSource.nullish().describe("To try in place of the endpoint's. Null is none"),
  })
  .meta({ id: 'PreviewRequest' });
export type PreviewRequest = z.output<typeof PreviewRequest>;

export const Preview = z
  .object({
    matches: z
      .boolean()
      .describe('Whether the endpoint would get the event, by its types, versions, channels and filter'),
    body: z.string().nullable().describe('What it would be sent, whether or not the event matches'),
    headers: z.record(z.string(), z.string()).describe('Without signatures, and without those whose values are secret'),
    error: z.string().nullable().describe('Why no body could be made'),
  })
  .meta({ id: 'Preview' });
export type Preview = z.output<typeof Preview>;
