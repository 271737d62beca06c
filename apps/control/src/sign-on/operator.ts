import { Forbidden, printable } from '#surehook/domain';
import type { Author } from '#surehook/ledger';
import type { SettingValues } from '#surehook/runtime';

export interface Operator extends Author {
  role: 'admin' | 'support';
}

/** What the provider says of a person. */
export type Claims = Record<string, unknown>;

type Groups = Pick<
  SettingValues,
  'SUREHOOK_OIDC_GROUPS_CLAIM' | 'SUREHOOK_OIDC_ADMIN_GROUP' | 'SUREHOOK_OIDC_SUPPORT_GROUP'
>;

const Name = printable(255);

export function operatorOf(claims: Claims, settings: Groups): Operator {
  const { SUREHOOK_OIDC_GROUPS_CLAIM: claim } = settings;
  const actor = nameOf(claims);
  // Some providers give a lone group as a string.
  const groups: unknown[] = [claims[claim] ?? []].flat();
  if (groups.includes(settings.SUREHOOK_OIDC_ADMIN_GROUP)) return { actor, role: 'admin' };
  if (groups.includes(settings.SUREHOOK_OIDC_SUPPORT_GROUP)) return { actor, role: 'support' };
  const hint = claims[claim] === undefined ? `. The provider sent no "${claim}" claim` : '';
  throw new Forbidden('forbidden', `${actor} is in no group that may sign in here${hint}`);
}

/** An address that is known to be unverified could be anybody's, so the provider's own id stands in for it. */
function nameOf({ email, email_verified, sub }: Claims): string {
  const address = String(email_verified) === 'false' ? undefined : email;
  const name = Name.safeParse(address).data ?? Name.safeParse(sub).data;
  if (name === undefined) throw new Forbidden('forbidden', 'The provider gave no usable name for this person');
  return name;
}
