import type { ServiceName } from '#surehook/domain';
import { planProcesses, processCount, supervise, SupervisorLink } from '#surehook/processes';
import { OperatorError, Settings } from '#surehook/runtime';

/** A supervisor starts each of its processes with this same command. Only those that run services load them. */
export async function runServe(services: ServiceName[], options: { migrate: boolean }): Promise<void> {
  const supervisor = SupervisorLink.open();
  try {
    if (!supervisor) {
      const settings = new Settings(process.env, services);
      const parts = planProcesses(services, processCount(settings.env.SUREHOOK_PROCESSES));
      if (parts.length > 1) return await supervise(settings, services, parts, options).then(() => process.exit(0));
    }
    const { serve } = await import('#apps/server');
    await serve(services, options, supervisor);
  } catch (error) {
    if (!supervisor || !(error instanceof OperatorError)) throw error;
    // Every process may meet the same fault, and the supervisor prints it once.
    await supervisor.failed(error.message);
    process.exit(1);
  }
}
