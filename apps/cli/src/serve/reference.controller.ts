import { Controller, Get } from '@nestjs/common';
import { openApiDocument, type OpenApiDocument } from '#surehook/http';
import { allRoutes } from './service-modules';

/** The whole API's description, whichever services this process runs. */
@Controller()
export class ReferenceController {
  private document?: Promise<OpenApiDocument>;

  @Get('openapi.json')
  openApi(): Promise<OpenApiDocument> {
    return (this.document ??= allRoutes().then(openApiDocument));
  }
}
