import { SERVICES, startReceiver, startSurehook } from '#surehook/testing';

const env = { SUREHOOK_RETRY_SCHEDULE: '1s,1s,1s' };
export let surehook, receiver;

export const urlOfRole = (service) => {
  const { url, name } = surehook.database;
  return Object.assign(new URL(url), { username: `${name}_${service}`, password: 'test' }).href;
};

/** For the tests of one file: each service in a process of its own, under its own Postgres role. */
export function useSeparateServices() {
  beforeAll(async () => {
    [surehook, receiver] = await Promise.all([startSurehook({ services: [], env }), startReceiver()]);
    expect(await surehook.cli('migrate', '--roles')).toMatchObject({ code: 0 });
    for (const service of SERVICES)
      await surehook.sql(`ALTER ROLE ${surehook.database.name}_${service} PASSWORD 'test'`);
    await Promise.all(SERVICES.map((service) => surehook.add(service, { SUREHOOK_DATABASE_URL: urlOfRole(service) })));
  }, 180_000);
  afterAll(() => Promise.all([surehook?.stop(), receiver?.close()]));
}
