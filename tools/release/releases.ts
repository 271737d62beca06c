import { PACKAGE_ROOT } from '#surehook/local';
import { join } from 'node:path';

/** The commit of each release, oldest first. */
export const RELEASES = ['53b6950', '6a3aea4', 'ed3db59'];

/** Holds what the releases promised and stored, beside the tests that hold today's code to it. */
export const RELEASED_DIR = join(PACKAGE_ROOT, 'apps/e2e/src/released');
