import { Injectable } from '@nestjs/common';
import {
  cutPayload,
  type EnvelopeHead,
  Invalid,
  type PayloadForm,
  type Transformation,
  webhookBody,
} from '#surehook/domain';
import type { Result } from './task';
import { Transformer } from './transformer';
import { vetWebhook } from './vet-webhook';

export interface Recipe {
  tenant_id: string;
  /** The endpoint's. */
  id: string;
  payload: PayloadForm;
  transformation: Transformation;
}

/** Applies transformations, alike for an attempt, a preview and a look at what was sent. */
@Injectable()
export class Shaper {
  private readonly transformer = new Transformer();

  /** The same recipe and event always give the same result. */
  async transform({ tenant_id, id, payload, transformation }: Recipe, envelope: string): Promise<Result> {
    const { source, url, version } = transformation;
    const head: EnvelopeHead = JSON.parse(cutPayload(envelope, 'thin'));
    // The endpoint's own headers are secret, and the code's results are shown to keys that may only read.
    const headers = { 'content-type': webhookBody(envelope, payload).contentType };
    const webhook = { body: cutPayload(envelope, payload), eventType: head.type, headers, method: 'POST', url };
    const task = { source, webhook, nowMs: Date.parse(head.created), seed: head.id };
    const result = await this.transformer.run(tenant_id, `${id} ${version}`, task);
    return result.error === undefined && result.webhook ? vetWebhook(result.webhook, url) : result;
  }

  /** Refuses code that could not handle any event. */
  async check(tenantId: string, source: string): Promise<void> {
    const fault = await this.transformer.check(tenantId, source);
    if (fault !== undefined) throw Invalid.field('transformation', fault);
  }
}
