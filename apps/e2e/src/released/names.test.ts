import { PACKAGE_ROOT } from '#surehook/local';
import { publicNames, releasedNames } from '../../../../tools/release/public-names';

it('still has every released route, field, flag, setting, metric, topic and SDK export', async () => {
  const today = new Set(await publicNames(PACKAGE_ROOT));
  expect(releasedNames().filter((name) => !today.has(name))).toEqual([]);
}, 300_000);
