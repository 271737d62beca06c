import { type DynamicModule, RequestMethod, type Type } from '@nestjs/common';
import { METHOD_METADATA, MODULE_METADATA, PATH_METADATA } from '@nestjs/common/constants';
import { posix } from 'node:path';
import { type Operation, operationOf } from './operation';

export interface Route {
  method: string;
  /** Such as `/v1/endpoints/:id`. */
  path: string;
  /** Absent outside the API, as for the portal's files. */
  operation?: Operation;
}

function controllersOf(module: Type | DynamicModule): Type[] {
  const type = 'module' in module ? module.module : module;
  const imports: (Type | DynamicModule)[] = Reflect.getMetadata(MODULE_METADATA.IMPORTS, type) ?? [];
  return [...(Reflect.getMetadata(MODULE_METADATA.CONTROLLERS, type) ?? []), ...imports.flatMap(controllersOf)];
}

/** The HTTP routes of a service's module, read from its controllers without starting it. */
export function routesOf(module: Type): Route[] {
  return [...new Set(controllersOf(module))].flatMap((controller) =>
    Object.values(Object.getOwnPropertyDescriptors(controller.prototype)).flatMap(({ value: handler }) => {
      const method: RequestMethod | undefined = handler && Reflect.getOwnMetadata(METHOD_METADATA, handler);
      if (method === undefined) return [];
      return [Reflect.getMetadata(PATH_METADATA, handler) as string | string[]].flat().map((own) => ({
        method: RequestMethod[method],
        path: posix.join('/', Reflect.getMetadata(PATH_METADATA, controller), own).replace(/(?<=.)\/$/, ''),
        operation: operationOf(handler),
      }));
    }),
  );
}
