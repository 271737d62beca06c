import { Body, Controller, Param, Post } from '@nestjs/common';
import { filterIn, jsonMembers, readJson } from '#surehook/domain';
import { Caller, Operation, Parsed } from '#surehook/http';
import { Preview, PreviewRequest } from './preview.schemas';
import { Previews } from './previews';

@Controller('v1/endpoints')
export class PreviewController {
  constructor(private readonly previews: Previews) {}

  @Post(':id/preview')
  @Operation({
    id: 'previewEndpoint',
    summary: 'See whether an endpoint would get an event, and as what',
    description: 'Nothing is sent or stored.',
    access: 'write',
    headers: { 'Idempotency-Key': 'Ignored, since a preview changes nothing' },
    body: PreviewRequest,
    maxBodyMib: 2,
    answer: Preview,
  })
  preview(
    @Caller() caller: Caller,
    @Param('id') id: string,
    @Parsed() request: PreviewRequest,
    @Body() bytes: Buffer,
  ): Promise<Preview> {
    const data = request.data === undefined ? undefined : jsonMembers(readJson(bytes).text).get('data')!.text;
    return this.previews.make(caller, id, { ...request, data, filter: filterIn(request, bytes) });
  }
}
