import { Controller, Delete, Get, Param, Post } from '@nestjs/common';
import { Caller, Filters, Operation, type Page, pageOf, Parsed } from '#surehook/http';
import { CreatedKey, Key, KeyFilters, NewKey } from './key.schemas';
import { Keys } from './keys';

@Controller('v1/keys')
export class KeysController {
  constructor(private readonly keys: Keys) {}

  @Post()
  @Operation({
    id: 'createKey',
    summary: 'Create a key',
    description:
      'Only its hash is kept. The tenant is created if it is new. A tenant may make only keys with `endpoint_id`.',
    access: 'write',
    body: NewKey,
    status: 201,
    answer: CreatedKey,
  })
  create(@Caller() caller: Caller, @Parsed() request: NewKey): Promise<CreatedKey> {
    return this.keys.create(caller, request);
  }

  @Get()
  @Operation({
    id: 'listKeys',
    summary: 'List keys, oldest first',
    access: 'write',
    query: KeyFilters,
    answer: pageOf(Key),
  })
  list(@Caller() caller: Caller, @Filters() filters: KeyFilters): Promise<Page<Key>> {
    return this.keys.list(caller, filters);
  }

  @Get(':id')
  @Operation({ id: 'getKey', summary: "Get a key's role and tenant", access: 'write', answer: Key })
  get(@Caller() caller: Caller, @Param('id') id: string): Promise<Key> {
    return this.keys.get(caller, id);
  }

  @Delete(':id')
  @Operation({ id: 'deleteKey', summary: 'Delete a key, with effect at once', access: 'write', status: 204 })
  delete(@Caller() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.keys.delete(caller, id);
  }
}
