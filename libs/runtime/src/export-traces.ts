import type { Lifecycle } from './lifecycle';
import { log } from './log';
import { readTraceSettings } from './traces/trace-settings';

export { readTraceSettings, traceSettingsSchema } from './traces/trace-settings';

/** Sends spans over OTLP, if the standard settings name an endpoint. Otherwise the SDK is never loaded. */
export async function exportTraces(serviceName: string, lifecycle: Lifecycle): Promise<void> {
  const settings = readTraceSettings(process.env, (warning) => log.warn(warning));
  if (!settings) return;
  const { startExporting } = await import('./traces/start-exporting.js');
  lifecycle.on('close', await startExporting(serviceName, settings));
}
