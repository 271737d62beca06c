import { Database } from '#surehook/postgres';
import { Settings } from '#surehook/runtime';
import { createInstall } from '#surehook/testing';
import './endpoints/endpoint.entity';
import './event-types/event-type.entity';
import './keys/key.entity';
import './tenants/tenant.entity';

it('has entities that agree with the migrations', async () => {
  const install = await createInstall();
  try {
    await install.spawn('migrate').succeeded();
    const database = await Database.open(new Settings(install.env));
    const { upQueries } = await database.orm.driver
      .createSchemaBuilder()
      .log()
      .finally(() => database.close());
    expect(database.orm.entityMetadatas.length).toBeGreaterThanOrEqual(4);
    expect(upQueries.map(({ query }) => query)).toEqual([]);
  } finally {
    await install.stop();
  }
});
