export const STYLE = `
  :root { color-scheme: light dark; --line: #8883; --faint: light-dark(#565d6b, #a3aab8); --accent: light-dark(#4338ca, #a5b4fc) }
  body { margin: 0; font: 15px/1.55 system-ui, sans-serif; display: grid; grid-template-columns: 19rem minmax(0, 58rem) }
  a { color: var(--accent) }
  code, .route { font: 0.9em ui-monospace, monospace }
  nav { position: sticky; top: 0; height: 100vh; overflow-y: auto; box-sizing: border-box; padding: 0.5rem 1.5rem 2rem;
        border-right: 1px solid var(--line); font-size: 0.9em }
  nav h2, h4 { margin: 1.4em 0 0.4em; font-size: 0.8rem; color: var(--faint) }
  nav a { display: block; padding: 0.15em 0; color: inherit; text-decoration: none }
  nav a:hover { color: var(--accent) }
  main { padding: 1rem 2.5rem 4rem }
  main h2 { margin-top: 2.5em }
  h2::first-letter { text-transform: uppercase }
  section { border-top: 1px solid var(--line); padding-bottom: 1.5rem }
  .route { padding: 0.6em 0.9em; border-radius: 6px; background: #8881; overflow-wrap: anywhere }
  .get { color: light-dark(#0369a1, #7dd3fc) }
  .post, .put, .patch { color: light-dark(#166534, #86efac) }
  .delete { color: light-dark(#b91c1c, #fca5a5) }
  table { width: 100%; border-collapse: collapse; table-layout: fixed; font-size: 0.93em }
  th, td { padding: 0.35em 1em 0.35em 0; border-top: 1px solid var(--line); text-align: left; vertical-align: top;
           overflow-wrap: anywhere }
  th, th + td { width: 27% }
  small { margin-left: 0.6em; font-weight: normal; color: var(--faint); white-space: nowrap }
  @media (max-width: 60rem) { body { display: block } nav { display: none } main { padding: 1rem } }
`;
