import type { Case, SchemaChecker } from '#surehook/catalog';
import { Invalid } from '#surehook/domain';
import type { EventInput } from '../accept/event-input';

/** The schemas that payloads must fit, as JSON text by type. */
export class EnforcedSchemas {
  constructor(
    private readonly checker: SchemaChecker,
    private readonly schemas = new Map<string, string>(),
  ) {}

  /** Throws the first fault. `prefixOf` gives the start of its path, by the input's index. */
  async require(inputs: EventInput[], prefixOf: (index: number) => string): Promise<void> {
    const [refusal] = (await this.judge(inputs, prefixOf, true)).values();
    if (refusal) throw refusal;
  }

  /** The inputs that do not fit, each with the reason. */
  refusals(inputs: EventInput[]): Promise<Map<EventInput, Invalid>> {
    return this.judge(inputs, () => '', false);
  }

  private async judge(
    inputs: EventInput[],
    prefixOf: (index: number) => string,
    stopAtFault: boolean,
  ): Promise<Map<EventInput, Invalid>> {
    const refusals = new Map<EventInput, Invalid>();
    const checked = inputs.filter(({ type, testEndpoint }) => testEndpoint === undefined && this.schemas.has(type));
    if (checked.length === 0) return refusals;
    const cases = checked.map(({ tenantId, type, data }): Case => {
      return { tenantId, type, data, schema: this.schemas.get(type)! };
    });
    const { topic, tenantId } = checked[0]!;
    const findings = await this.checker.check(topic ?? tenantId, cases, { stopAtFault });
    for (const [index, fault] of findings.entries()) {
      if (!fault) continue;
      const input = checked[index]!;
      refusals.set(input, Invalid.field(prefixOf(inputs.indexOf(input)) + fault.path, fault.message, fault.code));
    }
    return refusals;
  }
}
