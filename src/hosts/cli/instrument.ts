/**
 * Adds to a bundled cartridge what its machine needs (src/load/script): a hatch into every
 * closure, `#private` field and top-level variable, for rewind; and a count in every loop, to stop
 * one that does not end. Nothing is added on a line of its own.
 */
import {
  decodedMappings,
  encodedMap,
  originalPositionFor,
  TraceMap,
} from '@jridgewell/trace-mapping';
import {
  type AnyNode,
  type Class,
  type Node,
  type ObjectExpression,
  parse,
  type SourceLocation,
} from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { analyze, type Scope, type ScopeManager } from 'eslint-scope';
import { LoadError } from '../../core/diagnostic.ts';
import type { Script } from '../../load/script/script.ts';

/** The name that a hatch lists something under, and the expression for it. */
type Cell = readonly [name: string, place: string];

interface Addition {
  readonly at: number;
  readonly line: number;
  readonly column: number;
  readonly text: string;
  /** Of those at one place, the lowest goes first. */
  readonly order: number;
}

export function instrument(script: Script): Script {
  const options = { ecmaVersion: 'latest', ranges: true, locations: true } as const;
  const tree = parse(script.code, options);
  // As a module, so that its top-level variables have a scope.
  const scopes = analyze(tree as never, { ecmaVersion: 2023, sourceType: 'module' });
  const fitter = new Fitter(script, scopes);
  fullAncestor(tree, (node, _, ancestors) => fitter.visit(node, ancestors as AnyNode[]));

  const top = scopes.acquire(tree as never, true)?.variables.map(({ name }) => name) ?? [];
  const { code, map } = insert(script, fitter.additions);
  return {
    ...script,
    code: `${code}\n__dotcadeHatch(__dotcadeModule, ${hatch(top.map(variable))});`,
    map,
  };
}

class Fitter {
  readonly additions: Addition[] = [];
  readonly #script: Script;
  readonly #scopes: ScopeManager;
  /** The arrow functions that use the `this` around them. It is met before they are. */
  readonly #usesThis = new Set<AnyNode>();

  constructor(script: Script, scopes: ScopeManager) {
    this.#script = script;
    this.#scopes = scopes;
  }

  /** `path` runs from the whole program down to the node. */
  visit(node: AnyNode, path: readonly AnyNode[]): void {
    const [parent, depth] = [path[path.length - 2], path.length];
    if ('async' in node && node.async) this.#refuseAsync(node);
    switch (node.type) {
      case 'ThisExpression':
      case 'Super':
        for (const outer of path.toReversed()) {
          if (/^(Function|Class)/.test(outer.type)) break;
          if (outer.type === 'ArrowFunctionExpression') this.#usesThis.add(outer);
        }
        break;
      case 'ArrowFunctionExpression':
      case 'FunctionExpression':
        if (!isMethod(parent)) this.#fitFunction(node, depth);
        break;
      case 'FunctionDeclaration':
        this.#fitDeclaration(node, node.id?.name, parent);
        break;
      case 'ObjectExpression':
        this.#fitMethods(node, depth);
        break;
      case 'ClassDeclaration':
      case 'ClassExpression':
        this.#fitClass(node);
        break;
      case 'WhileStatement':
      case 'DoWhileStatement':
      case 'ForStatement':
      case 'ForOfStatement':
        this.#wrap(node.body, '{__dotcadeTurn(__since);', '}', depth);
        this.#wrap(withLabels(path), '{const __since = __dotcadeTurns();', '}', depth);
        break;
    }
  }

  #fitFunction(node: AnyNode, depth: number): void {
    const cells = this.#captured([node]);
    if (this.#usesThis.has(node)) cells.push(['this', 'this']);
    if (cells.length > 0) this.#wrap(node, '(__dotcadeHatch(', `, ${hatch(cells)}))`, depth);
  }

  /** A declared function can be used from the start of its block. */
  #fitDeclaration(node: AnyNode, name: string | undefined, parent: AnyNode): void {
    const cells = this.#captured([node]);
    if (cells.length === 0) return;
    const first = 'body' in parent && Array.isArray(parent.body) ? parent.body[0] : node;
    this.#add(first, 'start', `__dotcadeHatch(${name}, ${hatch(cells)});`, 0);
  }

  #fitMethods(node: ObjectExpression, depth: number): void {
    const methods = node.properties.flatMap((each) =>
      each.type === 'Property' && isMethod(each) ? [each] : [],
    );
    const cells = this.#captured(methods.map(({ value }) => value));
    if (cells.length === 0) return;
    const keys = methods.map(({ key, computed }) =>
      key.type === 'Identifier' && !computed
        ? `"${key.name}"`
        : this.#script.code.slice(key.start, key.end),
    );
    this.#wrap(node, '(__dotcadeHatches(', `, [${keys}], ${hatch(cells)}))`, depth);
  }

  /** An instance finds its hatch on the prototype, and that leads to the class and its hatch. */
  #fitClass(node: Class & AnyNode): void {
    const privates = (isStatic: boolean, owner: string): Cell[] =>
      node.body.body.flatMap((member) =>
        member.type === 'PropertyDefinition' &&
        member.key.type === 'PrivateIdentifier' &&
        member.static === isStatic
          ? [[`#${member.key.name}`, `${owner}.#${member.key.name}`] as const]
          : [],
      );
    const own = hatch([...this.#captured([node]), ...privates(true, 'this')]);
    const instances = hatch([['this', 'this'], ...privates(false, '__owner')]);
    const block = `static {__dotcadeHatch(this, ${own}); __dotcadeHatch(this.prototype, ${instances});}`;
    this.#add(node.body, 'start', block, 0, 1);
  }

  /** The variables of enclosing functions and blocks that these use. */
  #captured(nodes: readonly AnyNode[]): Cell[] {
    const references = nodes.flatMap(
      (node) => (this.#scopes.acquire(node as never) as Scope).through,
    );
    const names = references.flatMap(({ resolved }) =>
      resolved && resolved.scope.type !== 'module' ? [resolved.name] : [],
    );
    return [...new Set(names)].map(variable);
  }

  #wrap(node: AnyNode, before: string, after: string, depth: number): void {
    this.#add(node, 'start', before, depth);
    this.#add(node, 'end', after, -depth);
  }

  #add(node: Node, side: 'start' | 'end', text: string, order: number, skip = 0): void {
    const { line, column } = (node.loc as SourceLocation)[side];
    this.additions.push({ at: node[side] + skip, line, column: column + skip, text, order });
  }

  #refuseAsync(node: AnyNode): never {
    const at = originalPositionFor(
      new TraceMap(this.#script.map),
      (node.loc as SourceLocation).start,
    );
    throw new LoadError([
      {
        severity: 'error',
        message: 'A cartridge has no async functions, since it must replay exactly.',
        remedy: 'Use board.timer.sleep, or count the passes of the loop.',
        file: at.source ?? undefined,
        line: at.line ?? undefined,
      },
    ]);
  }
}

/** A label must stay right before its loop. */
function withLabels(path: readonly AnyNode[]): AnyNode {
  return path.findLast((_, i) => path[i - 1].type !== 'LabeledStatement') as AnyNode;
}

function isMethod(node: AnyNode): boolean {
  if (node.type === 'Property') return node.method || node.kind !== 'init';
  return node.type === 'MethodDefinition';
}

function variable(name: string): Cell {
  return [name, name];
}

function hatch(cells: readonly Cell[]): string {
  const setters = cells
    .filter(([name]) => name !== 'this' && name !== 'arguments')
    .map(([name, place]) => `case "${name}": ${place} = __value; return;`);
  const getters = cells.map(([name, place]) => `"${name}": ${place}`);
  return `(__owner, __name, __value) => {switch (__name) {${setters.join('')}} return {${getters}};}`;
}

/** Moves the source map's columns along with the code. */
function insert({ code, map }: Script, additions: Addition[]): Pick<Script, 'code' | 'map'> {
  additions.sort((a, b) => a.at - b.at || a.order - b.order);
  const trace = new TraceMap(map);
  const lines = decodedMappings(trace).map((line) => line.map((segment) => [...segment]));
  for (const { line, column, text } of additions.toReversed()) {
    for (const segment of lines[line - 1] ?? []) if (segment[0] > column) segment[0] += text.length;
  }
  const pieces = additions.map(({ at, text }, i) => text + code.slice(at, additions[i + 1]?.at));
  const moved = new TraceMap({ ...JSON.parse(map), mappings: lines });
  return {
    code: code.slice(0, additions[0]?.at) + pieces.join(''),
    map: JSON.stringify(encodedMap(moved)),
  };
}
