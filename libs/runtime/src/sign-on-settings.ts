import { z } from 'zod';
import { timerDuration, urlWithoutLogin } from './setting-types';

export const signOnSettings = {
  SUREHOOK_OIDC_ISSUER: urlWithoutLogin
    .optional()
    .describe("An OpenID Connect provider's URL. Turns single sign-on on"),
  SUREHOOK_OIDC_CLIENT_ID: z.string().optional().describe("Surehook's id at that provider"),
  SUREHOOK_OIDC_CLIENT_SECRET: z.string().optional().describe("That client's secret, unless it is a public client"),
  SUREHOOK_OIDC_ADMIN_GROUP: z.string().optional().describe('Its members sign in as `admin`'),
  SUREHOOK_OIDC_SUPPORT_GROUP: z.string().optional().describe('Its members sign in as `support`'),
  SUREHOOK_OIDC_GROUPS_CLAIM: z.string().prefault('groups').describe("The claim that lists a person's groups"),
  SUREHOOK_OIDC_SCOPES: z
    .string()
    .regex(/(^| )openid( |$)/, 'expected scopes with spaces between them, one of which is openid')
    .optional()
    .describe('By default `openid email profile`, and `groups` if the provider offers it'),
  SUREHOOK_OIDC_SESSION: timerDuration.prefault('8h').describe('How long a sign-in lasts; at most a day'),
};
