import { join } from 'node:path';
import ts from 'typescript';

/** What the SDK exports, values and types alike, with the public members that the SDK itself declares on each. */
export function sdkNames(checkout: string): string[] {
  const dir = join(checkout, 'libs/sdk/src');
  const entry = join(dir, 'index.ts');
  const program = ts.createProgram([entry], { module: ts.ModuleKind.Node20, types: [], strict: true });
  const checker = program.getTypeChecker();

  const isPublic = ({ declarations: [declaration] = [], name }: ts.Symbol): boolean =>
    declaration?.getSourceFile().fileName.startsWith(dir) === true &&
    !(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier) &&
    !/^(#|__)/.test(name);

  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)!)!);
  return exported.flatMap((alias) => {
    const symbol = alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
    const isValue = symbol.flags & ts.SymbolFlags.Value && !alias.declarations?.some(ts.isTypeOnlyExportDeclaration);
    const members = checker.getDeclaredTypeOfSymbol(symbol).getProperties().filter(isPublic);
    return [
      `sdk ${alias.name}`,
      ...(isValue ? [`sdk ${alias.name} is a value`] : []),
      ...members.map(({ name }) => `sdk ${alias.name}.${name}`),
    ];
  });
}
