import { eventually, startReceiver, startSurehook } from '#surehook/testing';
import { readdirSync } from 'node:fs';
import { subscribe } from './subscriber';

it('gives back its sockets and its heap after delivering to 2,000 ports', async () => {
  const surehook = await startSurehook();
  const receivers = [];
  const openFiles = () => readdirSync(`/proc/${surehook.service().pid}/fd`).length;
  const heapMb = async () =>
    /^nodejs_heap_size_used_bytes (\S+)/m.exec((await surehook.api.get('/metrics')).text)[1] / 1e6;
  try {
    const before = { files: openFiles(), heapMb: await heapMb() };
    while (receivers.length < 2000) {
      const batch = await Promise.all(Array.from({ length: 50 }, () => startReceiver()));
      receivers.push(...batch);
      await Promise.all(
        batch.map(async (receiver) => receiver.requestFor((await (await subscribe(surehook, receiver)).publish()).id)),
      );
    }
    expect(openFiles()).toBeGreaterThan(before.files + 100);
    await eventually(async () => {
      expect(openFiles()).toBeLessThan(before.files + 25);
      expect(await heapMb()).toBeLessThan(before.heapMb + 15);
    }, 240_000);
  } finally {
    await Promise.all([surehook.stop(), ...receivers.map((receiver) => receiver.close())]);
  }
}, 500_000);
