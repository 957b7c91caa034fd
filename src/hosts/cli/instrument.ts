/**
 * Adds to a bundled cartridge what its machine needs (src/load/script): a scope accessor for every
 * closure, `#private` field and top-level variable, for rewind; a count in every loop and function,
 * to stop a pass that does not end; and portable versions of some built-in methods. No line is
 * added, so the source map's line numbers still hold.
 */
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { type AnyNode, type Class, type ObjectExpression, parse, type SourceLocation } from 'acorn';
import { fullAncestor } from 'acorn-walk';
import { analyze, type Scope, type ScopeManager } from 'eslint-scope';
import { LoadError } from '../../core/diagnostic.ts';
import { VARYING_METHODS } from '../../load/script/portable/methods.ts';
import type { Script } from '../../load/script/script.ts';
import { Insertions } from './insertions.ts';

/** The name that a scope accessor lists a variable under, and the expression for it. */
type Binding = readonly [name: string, place: string];

/** Each run has its own of these, or none at all. */
const OWN_GLOBALS = /^(globalThis|Math|console|performance|module|exports|window|self|document)$/;

export function instrument(script: Script): Script {
  const options = { ecmaVersion: 'latest', ranges: true, locations: true } as const;
  const tree = parse(script.code, options);
  // As a module, so that its top-level variables have a scope.
  const scopes = analyze(tree as never, { ecmaVersion: 2023, sourceType: 'module' });
  const instrumenter = new Instrumenter(script, scopes);
  fullAncestor(tree, (node, _, ancestors) => instrumenter.visit(node, ancestors as AnyNode[]));

  const top = scopes.acquire(tree as never, true)?.variables.map(({ name }) => name) ?? [];
  const { code, map } = instrumenter.insertions.applyTo(script);
  return {
    ...script,
    code: `${code}\n__dotcadeAccessor(__dotcadeModule, ${scopeAccessor(top.map(variable))});`,
    map,
  };
}

class Instrumenter {
  readonly insertions = new Insertions();
  readonly #script: Script;
  readonly #scopes: ScopeManager;
  /** The arrow functions that use the `this` around them. The walk meets `this` before them. */
  readonly #usesThis = new Set<AnyNode>();
  /** The identifiers that name no variable of the game's. */
  readonly #globals: ReadonlySet<unknown>;

  constructor(script: Script, scopes: ScopeManager) {
    this.#script = script;
    this.#scopes = scopes;
    this.#globals = new Set(scopes.globalScope?.through.map(({ identifier }) => identifier));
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
        this.#countCalls(node.body, depth);
        if (!isMethod(parent)) this.#exposeFunction(node, depth);
        break;
      case 'FunctionDeclaration':
        this.#countCalls(node.body, depth);
        this.#exposeDeclaration(node, node.id?.name, parent);
        break;
      case 'CallExpression':
        this.#makePortable(node.callee, depth);
        break;
      case 'AssignmentExpression':
        if (!/Function/.test(node.right.type)) this.#guardShared(node, node.left, depth);
        break;
      case 'UpdateExpression':
        this.#guardShared(node, node.argument, depth);
        break;
      case 'ObjectExpression':
        this.#exposeMethods(node, depth);
        break;
      case 'ClassDeclaration':
      case 'ClassExpression':
        this.#exposeClass(node);
        break;
      case 'WhileStatement':
      case 'DoWhileStatement':
      case 'ForStatement':
      case 'ForOfStatement':
        this.insertions.wrap(node.body, '{__dotcadeIterate(__began);', '}', depth);
        this.insertions.wrap(withLabels(path), '{const __began = __dotcadeLoop();', '}', depth);
        break;
    }
  }

  #countCalls(body: AnyNode, depth: number): void {
    if (body.type !== 'BlockStatement') {
      this.insertions.wrap(body, '(__dotcadeCount.calls++, ', ')', depth + 0.5);
    } else if (body.body[0]) {
      this.insertions.add(body.body[0], 'start', '__dotcadeCount.calls++;', -0.5);
    }
  }

  #makePortable(callee: AnyNode, depth: number): void {
    if (callee.type !== 'MemberExpression' || callee.computed) return;
    const { object, property, optional } = callee;
    if (property.type !== 'Identifier' || !VARYING_METHODS.has(property.name)) return;
    if (object.type === 'Super') return;
    this.insertions.wrap(object, '__dotcadeReceiver((', `), "${property.name}")`, depth + 1.5);
    // The call above ends an optional chain, which has to be taken up again.
    if (!optional && isOptional(object)) this.insertions.add(property, 'start', '?', 0, -1);
  }

  #guardShared(node: AnyNode, place: AnyNode, depth: number): void {
    let root = place;
    while (root.type === 'MemberExpression') root = root.object;
    if (root === place || root.type !== 'Identifier' || !this.#globals.has(root)) return;
    if (OWN_GLOBALS.test(root.name)) return;
    const text = JSON.stringify(this.#script.code.slice(place.start, place.end));
    this.insertions.wrap(node, `(__dotcadeShared(${text}), `, ')', depth);
  }

  #exposeFunction(node: AnyNode, depth: number): void {
    const bindings = this.#captured([node]);
    if (this.#usesThis.has(node)) bindings.push(['this', 'this']);
    if (bindings.length > 0)
      this.insertions.wrap(node, '(__dotcadeAccessor(', `, ${scopeAccessor(bindings)}))`, depth);
  }

  /** A declared function can be used from the start of its block. */
  #exposeDeclaration(node: AnyNode, name: string | undefined, parent: AnyNode): void {
    const bindings = this.#captured([node]);
    if (bindings.length === 0) return;
    const first = 'body' in parent && Array.isArray(parent.body) ? parent.body[0] : node;
    this.insertions.add(
      first,
      'start',
      `__dotcadeAccessor(${name}, ${scopeAccessor(bindings)});`,
      0,
    );
  }

  #exposeMethods(node: ObjectExpression, depth: number): void {
    const methods = node.properties.flatMap((each) =>
      each.type === 'Property' && isMethod(each) ? [each] : [],
    );
    const bindings = this.#captured(methods.map(({ value }) => value));
    if (bindings.length === 0) return;
    const keys = methods.map(({ key, computed }) =>
      key.type === 'Identifier' && !computed
        ? `"${key.name}"`
        : this.#script.code.slice(key.start, key.end),
    );
    this.insertions.wrap(
      node,
      '(__dotcadeMethodAccessors(',
      `, [${keys}], ${scopeAccessor(bindings)}))`,
      depth,
    );
  }

  /**
   * An instance finds its scope accessor on the prototype. That leads on to the class, which has
   * its own.
   */
  #exposeClass(node: Class & AnyNode): void {
    const privates = (isStatic: boolean, owner: string): Binding[] =>
      node.body.body.flatMap((member) =>
        member.type === 'PropertyDefinition' &&
        member.key.type === 'PrivateIdentifier' &&
        member.static === isStatic
          ? [[`#${member.key.name}`, `${owner}.#${member.key.name}`] as const]
          : [],
      );
    const own = scopeAccessor([...this.#captured([node]), ...privates(true, 'this')]);
    const instances = scopeAccessor([['this', 'this'], ...privates(false, '__owner')]);
    const block = `static {__dotcadeAccessor(this, ${own}); __dotcadeAccessor(this.prototype, ${instances});}`;
    this.insertions.add(node.body, 'start', block, 0, 1);
  }

  /** The variables of enclosing functions and blocks that these use. */
  #captured(nodes: readonly AnyNode[]): Binding[] {
    const references = nodes.flatMap(
      (node) => (this.#scopes.acquire(node as never) as Scope).through,
    );
    const names = references.flatMap(({ resolved }) =>
      resolved && resolved.scope.type !== 'module' ? [resolved.name] : [],
    );
    return [...new Set(names)].map(variable);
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

function isOptional(node: AnyNode): boolean {
  if (node.type === 'MemberExpression') return node.optional || isOptional(node.object);
  return node.type === 'CallExpression' && (node.optional || isOptional(node.callee));
}

function isMethod(node: AnyNode): boolean {
  if (node.type === 'Property') return node.method || node.kind !== 'init';
  return node.type === 'MethodDefinition';
}

function variable(name: string): Binding {
  return [name, name];
}

function scopeAccessor(bindings: readonly Binding[]): string {
  const setters = bindings
    .filter(([name]) => name !== 'this' && name !== 'arguments')
    .map(([name, place]) => `case "${name}": ${place} = __value; return;`);
  const getters = bindings.map(([name, place]) => `"${name}": ${place}`);
  return `(__owner, __name, __value) => {switch (__name) {${setters.join('')}} return {${getters}};}`;
}
