import { operatorOf } from './operator';

const settings = {
  SUREHOOK_OIDC_GROUPS_CLAIM: 'teams',
  SUREHOOK_OIDC_ADMIN_GROUP: 'platform',
  SUREHOOK_OIDC_SUPPORT_GROUP: 'desk',
};

it.each([
  [['desk', 'platform'], 'admin'],
  [['sales', 'desk'], 'support'],
  ['platform', 'admin'],
])('gives the groups %j the role %s', (teams, role) => {
  expect(operatorOf({ sub: 'u1', teams }, settings).role).toBe(role);
});

it.each([[[]], [['Platform']], ['platform-readers'], [{ platform: true }], [[null]], [null], [undefined]])(
  'gives the groups %j no role, even if only one group is set',
  (teams) => {
    for (const given of [settings, { ...settings, SUREHOOK_OIDC_ADMIN_GROUP: undefined }])
      expect(() => operatorOf({ sub: 'u1', teams, groups: ['platform'] }, given)).toThrow(/u1 is in no group/);
  },
);

it.each([
  [{ email: 'ana@corp.test' }, 'ana@corp.test'],
  [{ email: 'ana@corp.test', email_verified: false }, 'u1'],
  [{ email: 'ana@corp.test', email_verified: 'false' }, 'u1'],
  [{ email: 'ana\n@corp.test' }, 'u1'],
  [{}, 'u1'],
])('names %j as %s', (claims, name) => {
  expect(operatorOf({ sub: 'u1', teams: 'desk', ...claims }, settings).actor).toBe(name);
});
