import { Health, Lifecycle, Settings } from '#surehook/runtime';
import { Global, Module } from '@nestjs/common';
import { Kafka } from '../kafka';

const LAST_WRITES_MS = 2000;

function createKafka(settings: Settings, lifecycle: Lifecycle, health: Health): Kafka {
  const kafka = new Kafka(settings);
  health.watch('writing to kafka', () => kafka.writeProblem);
  // A send outlasts any outage, so with Kafka down the drain would wait on one for ever.
  lifecycle.on('intake', () => {
    setTimeout(() => void kafka.closeProducers(), settings.env.SUREHOOK_SHUTDOWN_GRACE + LAST_WRITES_MS).unref();
  });
  lifecycle.on('flush', () => kafka.close());
  return kafka;
}

@Global()
@Module({
  providers: [{ provide: Kafka, useFactory: createKafka, inject: [Settings, Lifecycle, Health] }],
  exports: [Kafka],
})
export class KafkaModule {}
