// API Extractor is not used because it leaves out `declare module`, which is how plugins publish their kinds and events.
import ts from 'typescript';

const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

const isOurs = (file: ts.SourceFile): boolean => !file.fileName.includes('/node_modules/');
const isMerge = (node: ts.Node): boolean =>
  ts.isModuleDeclaration(node) && (ts.isStringLiteral(node.name) || node.name.text === 'global');

function statementOf(node: ts.Node): ts.Node {
  return ts.isSourceFile(node.parent) ? node : statementOf(node.parent);
}

/** Without comments, paths and modifiers that change when a file moves but the API does not. */
function print(statement: ts.Node): string {
  return printer
    .printNode(ts.EmitHint.Unspecified, statement, statement.getSourceFile())
    .replace(/^(export )?(declare )?/, '')
    .replace(/import\(["'][^"']+["']\)\./g, '')
    .replace(/^\s*#private;\n/gm, '');
}

/** Describes one entry point. `told` holds what earlier entry points have described, and is added to. */
class EntryReport {
  readonly #program: ts.Program;
  readonly #checker: ts.TypeChecker;
  readonly #entry: ts.SourceFile;
  readonly #told: Set<string>;
  readonly #mentioned = new Set<ts.Symbol>();

  constructor(file: string, told: Set<string>) {
    const module = ts.ModuleKind.NodeNext;
    this.#program = ts.createProgram([file], { module, types: [], noLib: true });
    this.#checker = this.#program.getTypeChecker();
    const entry = this.#program.getSourceFile(file);
    if (!entry) throw new Error(`The entry point ${file} was not built.`);
    this.#entry = entry;
    this.#told = told;
  }

  sections(): [title: string, lines: string[]][] {
    const exported = this.#exportsOf(this.#entry);
    const names = exported.map((symbol) => (this.#isValue(symbol) ? symbol.name : `type ${symbol.name}`));
    const declared = exported.flatMap((symbol) => this.#describe(symbol));
    const statements = this.#program.getSourceFiles().flatMap((file) => (isOurs(file) ? file.statements : []));
    const merged = statements.filter(isMerge).flatMap((merge) => this.#tell(merge));
    const reachable: string[] = [];
    // The set grows while it is walked.
    for (const symbol of this.#mentioned) reachable.push(...this.#describe(symbol));
    return [
      ['Exports', names],
      ['Declarations', declared],
      ['Merged into other modules', merged.sort()],
      ['Reachable, but not exported here', reachable.sort()],
    ];
  }

  #exportsOf(file: ts.SourceFile): ts.Symbol[] {
    const module = this.#checker.getSymbolAtLocation(file);
    return module ? this.#checker.getExportsOfModule(module).sort((a, b) => (a.name < b.name ? -1 : 1)) : [];
  }

  #resolve(symbol: ts.Symbol): ts.Symbol {
    return symbol.flags & ts.SymbolFlags.Alias ? this.#checker.getAliasedSymbol(symbol) : symbol;
  }

  /** A module's type has a property for each export that exists at run time. */
  #isValue({ name }: ts.Symbol): boolean {
    const module = this.#checker.getSymbolAtLocation(this.#entry);
    return Boolean(module && this.#checker.getTypeOfSymbol(module).getProperty(name));
  }

  #describe(symbol: ts.Symbol): string[] {
    const declarations = this.#resolve(symbol).declarations ?? [];
    return declarations.flatMap((declaration) => {
      if (!isOurs(declaration.getSourceFile())) return [];
      if (ts.isSourceFile(declaration)) return this.#describeNamespace(symbol.name, declaration);
      const statement = statementOf(declaration);
      return isMerge(statement) ? [] : this.#tell(statement);
    });
  }

  #describeNamespace(name: string, file: ts.SourceFile): string[] {
    const members = this.#exportsOf(file).flatMap((member) => this.#describe(member));
    return members.length > 0 ? [`namespace ${name} {\n${members.join('\n').replace(/^/gm, '    ')}\n}`] : [];
  }

  #tell(statement: ts.Node): string[] {
    const place = `${statement.getSourceFile().fileName}:${statement.pos}`;
    if (this.#told.has(place)) return [];
    this.#told.add(place);
    this.#noteMentions(statement);
    return [print(statement)];
  }

  #noteMentions(node: ts.Node): void {
    const symbol = ts.isIdentifier(node) && this.#checker.getSymbolAtLocation(node);
    if (symbol) this.#mentioned.add(symbol);
    node.forEachChild((child) => this.#noteMentions(child));
  }
}

/** A Markdown report for each entry point, from its declaration file. A declaration stands in the first that has it. */
export function apiReports(entries: readonly { name: string; types: string }[]): string[] {
  const told = new Set<string>();
  return entries.map(({ name, types }) => {
    const sections = new EntryReport(types, told)
      .sections()
      .filter(([, lines]) => lines.length > 0)
      .map(([title, lines]) => `\n## ${title}\n\n\`\`\`ts\n${lines.join('\n')}\n\`\`\`\n`);
    return `# \`${name}\`\n\nWritten by \`npm run update:api\`.\n${sections.join('') || '\nIt exports nothing.\n'}`;
  });
}
