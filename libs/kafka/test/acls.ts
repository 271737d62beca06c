import {
  AclOperationTypes,
  AclPermissionTypes,
  AclResourceTypes,
  Kafka,
  logLevel,
  ResourcePatternTypes,
} from 'kafkajs';

/** Such as `['DENY', 'READ', 'TOPIC', 'orders']`. */
export type Acl = [
  keyof typeof AclPermissionTypes,
  keyof typeof AclOperationTypes,
  keyof typeof AclResourceTypes,
  string,
];

/** Adds or removes a user's ACLs, through a listener on which anybody is a superuser. */
export async function changeAcls(brokers: string, user: string, change: 'add' | 'remove', acls: Acl[]): Promise<void> {
  const entries = acls.map(([permission, operation, resource, resourceName]) => ({
    principal: `User:${user}`,
    host: '*',
    permissionType: AclPermissionTypes[permission],
    operation: AclOperationTypes[operation],
    resourceType: AclResourceTypes[resource],
    resourcePatternType: ResourcePatternTypes.LITERAL,
    resourceName,
  }));
  const admin = new Kafka({ brokers: brokers.split(','), logLevel: logLevel.NOTHING }).admin();
  await admin.connect();
  const changed = change === 'add' ? admin.createAcls({ acl: entries }) : admin.deleteAcls({ filters: entries });
  await changed.finally(() => admin.disconnect());
}
