import { Views1798150000050 } from './1798150000050-views';
import { Publication1798150000060 } from './1798150000060-publication';

export const migrations = [Views1798150000050, Publication1798150000060];
