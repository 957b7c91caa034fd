/** Puts a MIPS CPU and MARS's memory map on the engine. */
import { CodeCache, type Device, Engine, type PredictCall } from '../../../engine/index.ts';
import type { MipsImage } from '../image.ts';
import { architectureFor } from '../instructions/index.ts';
import { RAISED } from '../instructions/semantics.ts';
import { hex, within } from '../layout.ts';
import type { MachineOptions } from '../options.ts';
import { MipsCpu } from './cpu.ts';
import { Abandon } from './exception.ts';
import { addressError, raisedException } from './faults.ts';
import { MipsMemory } from './memory.ts';
import { Text } from './text.ts';

export interface SystemCalls {
  run(): void;
  readonly predict: PredictCall;
}

const CODE_CACHES = new WeakMap<MipsImage['text'], Map<string, CodeCache>>();

/** All machines of one assembled program share its compiled code. */
function codeCacheFor({ text }: MipsImage, { engine, selfModifying }: MachineOptions): CodeCache {
  const caches = CODE_CACHES.get(text) ?? new Map<string, CodeCache>();
  const key = `${engine ?? 'adaptive'} ${selfModifying ?? false}`;
  const cache = caches.get(key) ?? new CodeCache();
  CODE_CACHES.set(text, caches.set(key, cache));
  return cache;
}

export function createCore(
  image: MipsImage,
  options: MachineOptions,
  systemCalls: SystemCalls,
): { engine: Engine; cpu: MipsCpu; memory: MipsMemory } {
  const { layout } = image;
  const { selfModifying = false } = options;
  const refuse = (kind: 'load' | 'store', address: number, size: number): never => {
    throw new Abandon(addressError(image, selfModifying, { kind, address, size }));
  };
  const text: Text = new Text(
    image,
    layout.text,
    selfModifying ? (range) => engine.recheckCode([range]) : undefined,
  );
  const kernelText = new Text(image, layout.kernelText);
  const writableText: Device = {
    ...layout.text,
    load: (address, size) =>
      address & 3 ? refuse('load', address, size) : (text.at(address)?.word ?? 0),
    store: (address, size, value) =>
      address & 3 ? refuse('store', address, size) : text.write(address, value),
  };
  const raisers = RAISED.map((raised) => [
    raised,
    (detail: number): never => {
      throw new Abandon(raisedException(raised, detail));
    },
  ]);
  const engine: Engine = new Engine({
    architecture: architectureFor(image.delayedBranching),
    ram: [
      layout.data,
      ...(within(layout.data, layout.stack.start) ? [] : [layout.stack]),
      layout.kernelData,
      // Boards write to their page directly.
      { ...layout.devices, untracked: true },
    ],
    devices: selfModifying ? [writableText] : [],
    executable: [text.executable, kernelText.executable],
    fetch: (address) => memory.instructionAt(address),
    calls: { syscall: systemCalls.run, ...Object.fromEntries(raisers) },
    predictCall: systemCalls.predict,
    faults: {
      unmapped: (access, address, size) =>
        refuse(access === 'store' ? access : 'load', Number(address), size),
      unaligned: refuse,
      undefined(word) {
        throw new Abandon({ kind: 'undefined', text: `undefined instruction (${hex(word)})` });
      },
    },
    mode: options.engine,
    codeCache: codeCacheFor(image, options),
  });
  const memory: MipsMemory = new MipsMemory(image, engine, text, kernelText);
  return { engine, cpu: new MipsCpu(image, engine), memory };
}
