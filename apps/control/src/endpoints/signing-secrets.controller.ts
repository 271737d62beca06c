import { Controller, Delete, Get, Header, Param, Post } from '@nestjs/common';
import { Caller, Operation, Parsed } from '#surehook/http';
import { EndpointSecret, Overlap } from './endpoint.answers';
import { Rotation } from './endpoint.requests';
import { SigningSecrets } from './signing-secrets';

@Controller('v1/endpoints/:id')
export class SigningSecretsController {
  constructor(private readonly secrets: SigningSecrets) {}

  @Get('secret')
  @Header('cache-control', 'no-store')
  @Operation({
    id: 'getEndpointSecret',
    summary: 'Reveal the signing secret, or the public key',
    access: 'write',
    answer: EndpointSecret,
  })
  reveal(@Caller() caller: Caller, @Param('id') id: string): Promise<EndpointSecret> {
    return this.secrets.reveal(caller, id);
  }

  @Post('rotate-secret')
  @Operation({
    id: 'rotateEndpointSecret',
    summary: 'Rotate the signing secret',
    description: 'During the overlap each webhook has two signatures. A second rotation drops the oldest secret.',
    access: 'write',
    body: Rotation,
    answer: EndpointSecret,
  })
  rotate(@Caller() caller: Caller, @Param('id') id: string, @Parsed() rotation: Rotation): Promise<EndpointSecret> {
    return this.secrets.rotate(caller, id, rotation);
  }

  @Get('previous-secret')
  @Operation({
    id: 'getSecretOverlap',
    summary: 'Say until when the previous secret signs too',
    description: 'It shows no secret, and so adds nothing to the activity log.',
    access: 'write',
    answer: Overlap,
  })
  overlap(@Caller() caller: Caller, @Param('id') id: string): Promise<Overlap> {
    return this.secrets.overlap(caller, id);
  }

  @Delete('previous-secret')
  @Operation({ id: 'deletePreviousSecret', summary: "End a rotation's overlap now", access: 'write', status: 204 })
  dropPrevious(@Caller() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.secrets.dropPrevious(caller, id);
  }
}
