import { Body, Controller, Param, Post } from '@nestjs/common';
import { EventType, jsonMembers, readJson } from '#surehook/domain';
import { Caller, Operation, Parsed } from '#surehook/http';
import { z } from 'zod';
import { checkData, Receipt } from './event-schema';
import { TestEvents } from './test-events';

const TestEvent = z.strictObject({
  type: EventType.optional().describe(
    'By default, the first type of the catalog that has an example and is subscribed to. ' +
      'A `raw` endpoint gets a ping of the type `surehook.test`',
  ),
  data: z.unknown().optional().describe("By default, the catalog's example"),
});
const TestReceipt = Receipt.extend({ delivery_id: z.string() }).meta({ id: 'TestReceipt' });

@Controller('v1/endpoints')
export class TestEventController {
  constructor(private readonly testEvents: TestEvents) {}

  @Post(':id/test')
  @Operation({
    id: 'sendTestEvent',
    summary: 'Send a test event to one endpoint',
    description:
      'It has the header `surehook-test: true`. ' +
      'It is tried once, even if the endpoint is paused or disabled, and never counts against its health.',
    access: 'write',
    body: TestEvent,
    maxBodyMib: 2,
    status: 202,
    answer: TestReceipt,
  })
  send(
    @Caller() caller: Caller,
    @Param('id') id: string,
    @Parsed() { type, data }: z.output<typeof TestEvent>,
    @Body() bytes: Buffer,
  ): Promise<z.output<typeof TestReceipt>> {
    const text = data === undefined ? undefined : checkData(jsonMembers(readJson(bytes).text).get('data')!);
    return this.testEvents.send(caller, id, { type, data: text });
  }
}
