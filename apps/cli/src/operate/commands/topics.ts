import type { Command } from 'commander';

export function register(program: Command): void {
  program
    .command('topics')
    .description('print the Kafka topics, their settings and the ACLs that an install needs; contacts no server')
    .option('--json', 'print JSON')
    .action(async (options: { json?: boolean }) => {
      const { describeNeeds, kafkaNeeds } = await import('../kafka-needs.js');
      const needs = kafkaNeeds(process.env);
      console.log(options.json ? JSON.stringify(needs, null, 2) : describeNeeds(needs));
    });
}
