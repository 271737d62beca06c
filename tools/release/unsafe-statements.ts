// What is not known to be safe is refused. Safe means: no strong lock for longer than a change of the catalog takes,
// and nothing taken away that the previous release uses.

const SAFE_STATEMENTS = [
  /^CREATE (SCHEMA|SEQUENCE|TYPE) /,
  /^CREATE TABLE (IF NOT EXISTS )?\S+ ?\((?!.*\) AS )/,
  // Postgres lets a replaced view only gain columns, and a replaced function keep its result.
  /^CREATE (OR REPLACE )?(VIEW|FUNCTION) /,
  /^(COMMENT ON|GRANT|CREATE TRIGGER) /,
  /^ALTER PUBLICATION \S+ ADD TABLE /,
  /^INSERT INTO \S+ (\([^)]*\) )?VALUES /,
];

/** Each of these has Postgres read or rewrite the table, or makes a new column volatile. */
const COSTLY_COLUMN = /\b(UNIQUE|PRIMARY KEY|REFERENCES|CHECK|GENERATED|(SMALL|BIG)?SERIAL\d?|DEFAULT\b.*\w\()/;

function isSafeAction(action: string): boolean {
  if (/^ADD (?!CONSTRAINT |FOREIGN |EXCLUDE\b)/.test(action)) {
    // The previous release inserts rows without the new column.
    const needsValue = action.includes('NOT NULL') && !action.includes('DEFAULT');
    return !needsValue && !COSTLY_COLUMN.test(action.replaceAll('NOW()', ''));
  }
  return /^(ADD CONSTRAINT .* NOT VALID$|ALTER COLUMN \S+ (SET DEFAULT|DROP NOT NULL|SET STATISTICS|SET STORAGE)|SET \()/.test(
    action,
  );
}

/** Splits at the commas that are outside all brackets. */
function actionsOf(text: string): string[] {
  const actions = [''];
  let depth = 0;
  for (const character of text) {
    depth += Number('(['.includes(character)) - Number(')]'.includes(character));
    actions.push(...(character === ',' && depth === 0 ? [''] : [actions.pop() + character]));
  }
  return actions.map((action) => action.trim());
}

/** Those of one migration's statements that a large, live database, or the previous release, could not bear. */
export function unsafeStatements(statements: string[]): string[] {
  const plain = statements.map((statement) => statement.replace(/'[^']*'/g, "''").toUpperCase());
  // Nobody else sees a table before the migration that creates it commits.
  const newTables = plain.flatMap((statement) => /^CREATE TABLE ([\w.]+) ?\(/.exec(statement)?.[1] ?? []);

  const isSafe = (statement: string): boolean => {
    const indexed = /^CREATE (?:UNIQUE )?INDEX (?!CONCURRENTLY).*?\bON ([\w.]+)/.exec(statement)?.[1];
    if (indexed) return newTables.includes(indexed);
    const [, altered, actions] = /^ALTER TABLE ([\w.]+) (.*)/.exec(statement) ?? [];
    if (!altered) return SAFE_STATEMENTS.some((pattern) => pattern.test(statement));
    // It reads the table under a weak lock, but another statement's strong lock would be held all that time.
    if (/^VALIDATE CONSTRAINT \w+$/.test(actions!)) return statements.length === 1;
    return newTables.includes(altered) || actionsOf(actions!).every(isSafeAction);
  };
  return statements.filter((_, index) => !isSafe(plain[index]!));
}
