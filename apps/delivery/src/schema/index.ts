import { Delivery1798150000003 } from './1798150000003-delivery';

export const migrations = [Delivery1798150000003];
