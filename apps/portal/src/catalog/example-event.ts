/** A whole webhook around a type's example, which is JSON text and stays as it was written. */
export function exampleEvent(type: string, data: string, apiVersion: string): string {
  const head = {
    id: 'evt_example',
    type,
    created: '2026-07-04T09:14:22.000Z',
    api_version: apiVersion,
    sequence: 1,
  };
  return `${JSON.stringify(head).slice(0, -1)},"data":${data}}`;
}
