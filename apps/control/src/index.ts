export { ControlModule } from './control.module';
export { resealEndpoints } from './endpoints/reseal-endpoints';
