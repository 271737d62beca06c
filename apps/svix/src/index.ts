export { mountSvixApi } from './mount';
