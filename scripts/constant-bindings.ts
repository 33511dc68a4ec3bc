import { readFileSync, writeFileSync } from 'node:fs';
import { type AnyNode, type Program, parse, type VariableDeclarator } from 'acorn';
import { full } from 'acorn-walk';
import { type BuildOptions, build, transformSync } from 'esbuild';

/*
 * esbuild writes every top-level constant as a `var`. V8 must load and check one of those, and a declared
 * function too, each time that it is used, but compiles a `const` into the code. Search runs half as fast again.
 */

function namesIn(target: AnyNode): string[] {
  const names: string[] = [];
  if (target.type === 'MemberExpression') return names;
  full(target, (node) => node.type === 'Identifier' && names.push(node.name));
  return names;
}

/** Names are not told apart by scope, so one that is assigned anywhere stays a variable. */
function assignedNames(program: Program): Set<string> {
  const names = new Set<string>();
  full(program, (node) => {
    const target = 'left' in node && node.type !== 'BinaryExpression' && node.type !== 'LogicalExpression';
    if (target) for (const name of namesIn(node.left)) names.add(name);
    if (node.type === 'UpdateExpression') for (const name of namesIn(node.argument)) names.add(name);
  });
  return names;
}

/** Rewrites a module so that each top-level binding that never changes is a `const`. */
export function withConstantBindings(code: string): string {
  const program = parse(code, { ecmaVersion: 'latest', sourceType: 'module' });
  const assigned = assignedNames(program);
  const textOf = ({ start, end }: AnyNode): string => code.slice(start, end);
  const declare = (declarator: VariableDeclarator): string => {
    const constant = declarator.init && !namesIn(declarator.id).some((name) => assigned.has(name));
    return `${constant ? 'const' : 'var'} ${textOf(declarator)};`;
  };
  // A declared function can be called from the module's first line, so these go first.
  const functions: string[] = [];
  const rest: string[] = [];
  for (const node of program.body) {
    if (node.type === 'FunctionDeclaration' && !assigned.has(node.id.name))
      functions.push(`const ${node.id.name} = ${textOf(node).replace(/(?<=function\W+)[\w$]+/, '')};`);
    else if (node.type === 'VariableDeclaration' && node.kind === 'var')
      rest.push(...node.declarations.map(declare));
    else rest.push(textOf(node));
  }
  return [...functions, ...rest].join('\n');
}

/** Bundles modules that search. They are minified last, since short names are used again in every scope. */
export async function buildWithConstants({ minify, ...options }: BuildOptions): Promise<void> {
  const { metafile } = await build({ ...options, minifySyntax: true, metafile: true });
  for (const path of Object.keys(metafile.outputs)) {
    const code = withConstantBindings(readFileSync(path, 'utf8'));
    writeFileSync(path, transformSync(code, { minify }).code);
  }
}
