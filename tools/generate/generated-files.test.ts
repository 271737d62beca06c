import { Child, PACKAGE_ROOT } from '#surehook/local';

it('has a gateway, a settings page and dashboards that are up to date', async () => {
  const check = new Child(process.execPath, ['dist/tools/generate/main.js', '--check'], { cwd: PACKAGE_ROOT });
  expect([await check.exited, check.output]).toEqual([0, '']);
});
