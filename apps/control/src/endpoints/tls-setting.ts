import { z } from 'zod';

const KIB = 1024;

export const NewTls = z.strictObject({
  cert: z
    .string()
    .max(64 * KIB)
    .optional()
    .describe('The client certificate and its chain'),
  key: z
    .string()
    .max(64 * KIB)
    .optional()
    .describe('Its private key, with no passphrase. It is never shown again'),
  ca: z
    .string()
    .max(256 * KIB)
    .optional()
    .describe("Authorities to trust for this endpoint's server, beside the usual"),
});

export const TlsSummary = z.object({
  subject: z.string().nullable().describe('Of the client certificate, if there is one'),
  issuer: z.string().nullable(),
  fingerprint: z.string().nullable().describe('SHA-256'),
  expires_at: z.iso.datetime().nullable().describe('When the client certificate, or the first of its chain, expires'),
  ca_subject: z.string().nullable().describe('Of the authority that expires last, if there is any'),
  ca_expires_at: z.iso.datetime().nullable(),
});
export type TlsSummary = z.output<typeof TlsSummary>;
