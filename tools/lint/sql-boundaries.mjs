// An ESLint rule that keeps SQL across services in libs/ledger. Migrations and tests are exempt.

/** The views that may be read outside the ledger, each with the service whose table it shows. */
const OPEN_VIEWS = {
  attempts: 'history',
  endpoints: 'control',
  event_types: 'control',
  keys: 'control',
  migrations: 'server',
  notice_outbox: 'recovery',
  relay_sources: 'relay',
};

const TABLE = /\bsurehook_(control|ingest|relay|delivery|scheduler|history|recovery)\./g;
// Span attributes and topics start with `surehook.` too, so a view counts only where SQL would name one.
const VIEW =
  /(?:\b(?:FROM|JOIN|INTO|UPDATE|TABLE|LATERAL|USING)\s+|,\s+(?=\S+ \w+\s+WHERE\b))surehook\.(\w*)|\bsurehook\.(\w+)\(/g;

/** A string's own text, with that of the constants and functions of this file that it is built from. */
function textOf(node, sourceCode, seen = new Set()) {
  const [start, end] = node.range;
  const inside = ({ identifier }) => identifier.range[0] >= start && identifier.range[1] <= end;
  const variables = sourceCode.scopeManager.scopes.flatMap(({ references }) =>
    references.filter(inside).map(({ resolved }) => resolved),
  );
  const parts = variables.flatMap((variable) => {
    const value = variable?.defs[0]?.node.init;
    return value && !seen.has(value) && seen.add(value) ? textOf(value, sourceCode, seen) : [];
  });
  return [sourceCode.getText(node), ...parts].join(' ');
}

function faultOf(text, service) {
  const tables = [...text.matchAll(TABLE)].map(([, owner]) => owner);
  const views = [...text.matchAll(VIEW)].map(([, view, routine]) => view ?? routine);
  const foreign = tables.find((owner) => owner !== service);
  if (foreign) return `Only the ${foreign} service may name its tables`;
  const closed = views.find((view) => !Object.hasOwn(OPEN_VIEWS, view));
  if (closed !== undefined) return `Only the ledger reads surehook.${closed}`;
  const owners = new Set([...tables, ...views.map((view) => OPEN_VIEWS[view])]);
  return owners.size > 1 ? `This joins the tables of ${[...owners].join(' and ')}` : undefined;
}

export default {
  create(context) {
    const service = /apps[\\/](\w+)[\\/]src/.exec(context.filename)?.[1];
    const check = (node) => {
      if (!/surehook[._]/.test(context.sourceCode.getText(node)) && !node.expressions?.length) return;
      const fault = faultOf(textOf(node, context.sourceCode), service);
      if (fault) context.report({ node, message: `${fault}: use or add a rule or a query in libs/ledger` });
    };
    return { Literal: check, TemplateLiteral: check };
  },
};
