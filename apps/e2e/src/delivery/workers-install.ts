import { KafkaClient } from '#surehook/kafka';
import { startReceiver, startSurehook } from '#surehook/testing';
import { subscribe } from './subscriber';

export let surehook, receiver, kafka;

/** For the tests of one file: an install whose worker can be stopped by itself. */
export function useWorkersInstall() {
  beforeAll(async () => {
    const env = {
      SUREHOOK_RETRY_SCHEDULE: '2s,2s,2s',
      SUREHOOK_SHUTDOWN_GRACE: '2s',
      SUREHOOK_KAFKA_SESSION_TIMEOUT: '3s',
    };
    const services = ['control ingest relay history recovery', 'delivery scheduler'];
    [surehook, receiver] = await Promise.all([startSurehook({ env, services }), startReceiver()]);
    kafka = new KafkaClient({ brokers: surehook.brokers.split(',') });
  });
  afterAll(() => Promise.all([kafka.close(), surehook.stop(), receiver.close()]));
}

export const answering = (answers, fields = {}) => subscribe(surehook, receiver.at().answerWith(...answers), fields);
export const worker = () => surehook.service('delivery');
