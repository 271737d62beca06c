import { Controller, Get, Header } from '@nestjs/common';
import { openApiDocument, type OpenApiDocument } from '#surehook/http';
import { hash } from 'node:crypto';
import { referencePage } from './reference-page';
import { STYLE } from './style';
import { allRoutes } from '../service-modules';

/** The whole API's description, whichever services this process runs. */
@Controller()
export class ReferenceController {
  private document?: Promise<OpenApiDocument>;

  @Get('openapi.json')
  openApi(): Promise<OpenApiDocument> {
    return (this.document ??= allRoutes().then(openApiDocument));
  }

  @Get('docs')
  @Header('content-type', 'text/html; charset=utf-8')
  @Header('content-security-policy', `default-src 'none'; style-src 'sha256-${hash('sha256', STYLE, 'base64')}'`)
  async page(): Promise<string> {
    return referencePage(await this.openApi());
  }
}
