import { runCli } from '#surehook/testing';

it('tells the story, loses nothing, and heeds none of the settings around it', async () => {
  const { code, stdout, stderr } = await runCli(['demo'], {
    SUREHOOK_SOURCES: '/no/such/file.yaml',
    SUREHOOK_RETRY_SCHEDULE: '1h',
    SUREHOOK_EGRESS_ALLOW: '127.0.0.9/32',
  });
  expect({ code, stderr }).toMatchObject({ code: 0 });
  expect(stdout).toMatch(
    /attempt 4: .*70 dead letters.*endpoint\.failing.*70 succeeded.*fills the 5 gaps.*0 missing.*200 at the receiver: 0 lost/s,
  );
}, 300_000);
