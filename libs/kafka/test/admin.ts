import {
  AclOperationTypes,
  AclPermissionTypes,
  AclResourceTypes,
  Kafka,
  logLevel,
  ResourcePatternTypes,
} from 'kafkajs';

/** Does what a cluster's admin does with the `acls` of `surehook topics --json`. */
export async function grant(brokers, principal, acls) {
  const admin = new Kafka({ brokers, logLevel: logLevel.NOTHING }).admin();
  const acl = acls.flatMap(({ resource, pattern, name, operations }) =>
    operations.map((operation) => ({
      resourceType: AclResourceTypes[resource.toUpperCase()],
      resourcePatternType: ResourcePatternTypes[pattern.toUpperCase()],
      resourceName: name,
      operation: AclOperationTypes[operation.replace(/\B[A-Z]/, '_$&').toUpperCase()],
      permissionType: AclPermissionTypes.ALLOW,
      principal,
      host: '*',
    })),
  );
  await admin.connect();
  await admin.createAcls({ acl }).finally(() => admin.disconnect());
}
