/** Settles every setting of a MIPS program: the user's choice, or else what is detected. */
import type { Folder } from '../../../core/files.ts';
import {
  type Choices,
  type Detected,
  type Doubt,
  entrySetting,
  resolveSettings,
  type SettingInForce,
  type SettingValue,
  valuesOf,
  withDetected,
} from '../../../core/settings.ts';
import type { MipsDisplayName, MipsWiring } from '../board/index.ts';
import type { DialectName } from '../dialect.ts';
import { directoryOf } from '../find-file.ts';
import type { MipsImage } from '../image.ts';
import { hex, type LayoutName } from '../layout.ts';
import { parseBase, SETTINGS, type SettingName } from '../settings.ts';
import { type Build, Builder, type BuildRequest, type BuildScope } from './build.ts';
import { findDelaySlots } from './delay-slots.ts';
import { type Devices, findDevices } from './devices.ts';
import { rankEntries } from './link.ts';
import { Outlines } from './outline.ts';
import { compactLayout, mainOf, startsAtTop, textAccess } from './settings-clues.ts';
import { endsSoon } from './trial.ts';

/** How a program is to be run. */
export interface Plan {
  readonly settings: readonly SettingInForce[];
  readonly build: Build;
  /** The build in the detected dialect, whichever is in force. */
  readonly detected: Build;
  /** Absent if it does not assemble. */
  readonly image?: MipsImage;
  readonly devices?: Devices;
  readonly wiring: MipsWiring;
}

export class MipsDetector {
  readonly outlines: Outlines;
  readonly entries: readonly string[];
  readonly #builder: Builder;
  readonly #devices = new Map<string, Devices>();
  /** A grader starts one program dozens of times. */
  readonly #plans = new Map<string, Plan>();

  /** `entry` is the file that the user named, if they named one. */
  constructor(folder: Folder, entry: string | undefined) {
    this.outlines = new Outlines(folder);
    this.entries = entry === undefined ? rankEntries(this.outlines) : [entry];
    this.#builder = new Builder(this.outlines);
  }

  plan(choices: Choices): Plan {
    const key = JSON.stringify(choices);
    const plan = this.#plans.get(key) ?? this.#makePlan(choices);
    this.#plans.set(key, plan);
    return plan;
  }

  /** Each step goes by the settings in force so far, so one choice may change later findings. */
  #makePlan(choices: Choices): Plan {
    const form = new Form(this.entries, choices);
    if (this.entries.length > 1) {
      form.detect('entry', this.entries[0], `the likeliest of ${this.entries.length} files`);
    }
    const entry = String(form.value('entry'));
    const { build, detected } = this.#build(form, entry);
    const { flow } = build;
    const main = flow && mainOf(flow, entry);
    if (flow && main && main.address !== flow.image.entry && build.dialect.tool === 'MARS') {
      if (!startsAtTop(flow, main)) form.detect('startAtMain', true, 'a routine comes before main');
      else if (build.dialect.fork && main.global)
        form.detect('startAtMain', true, 'the Pitt fork does so by default');
    }
    const start = form.value('startAtMain') ? main?.address : undefined;
    const image = flow && { ...flow.image, entry: start ?? flow.image.entry };

    if (flow && build.dialect.writableText && textAccess(flow)) {
      form.detect(
        'selfModifying',
        true,
        `it reads or writes its own code, as ${build.dialect.tool} allows`,
      );
    }

    let devices: Devices | undefined;
    if (flow && image) {
      const { dialect, layout, delayedBranching } = image;
      const key = [build.paths, dialect.name, layout.name, delayedBranching, image.entry].join(
        '\n',
      );
      const wantsBitmap = form.chosen('display') === 'bitmap';
      devices = this.#devices.get(key);
      if (!devices || (wantsBitmap && !devices.bitmap)) {
        devices = findDevices(this.outlines, { flow, image, entry }, wantsBitmap);
      }
      this.#devices.set(key, devices);
    }
    const wiring = wire(form, build, devices);
    return { settings: form.settings(), build, detected, image, devices, wiring };
  }

  #build(form: Form, entry: string): Pick<Plan, 'build' | 'detected'> {
    const layout = compactLayout(this.outlines.unit(entry).code);
    if (layout) form.detect('layout', layout, 'it places a segment at a small address');
    const request: BuildRequest = {
      entry,
      layout: form.value('layout') as LayoutName,
      delayedBranching: false,
      scope: form.chosen('assemble') as BuildScope | undefined,
      dialect: form.chosen('dialect') as DialectName | undefined,
    };
    const build = this.#builder.build(request);
    const { scope, paths } = request.scope
      ? this.#builder.build({ ...request, scope: undefined })
      : build;
    if (scope === 'linked') form.detect('assemble', scope, `it needs ${paths.slice(1).join(', ')}`);
    const detected = request.dialect
      ? this.#builder.build({ ...request, dialect: undefined })
      : build;
    const { dialect, evidence } = detected;
    if (evidence) form.detect('dialect', dialect.name, evidence);
    if (!request.dialect) form.doubt('dialect', this.#builder.doubt(request, build));

    if (build.flow) {
      const files = [...build.flow.image.sources.keys()].map((path) => this.outlines.of(path));
      const delay = findDelaySlots(build.flow, files, (delayedBranching) =>
        this.#endsInTrial({ ...request, delayedBranching }),
      );
      if (delay.evidence) form.detect('delayedBranching', true, delay.evidence);
      form.doubt('delayedBranching', delay.doubt);
    }
    if (!form.value('delayedBranching')) return { build, detected };
    return { build: this.#builder.build({ ...request, delayedBranching: true }), detected };
  }

  #endsInTrial(request: BuildRequest): boolean {
    const { flow } = this.#builder.build(request);
    if (!flow) return false;
    const main = mainOf(flow, request.entry);
    const entry = main && !startsAtTop(flow, main) ? main.address : flow.image.entry;
    return endsSoon({ ...flow.image, entry }, this.outlines.folder, directoryOf(request.entry));
  }
}

function wire(form: Form, { dialect }: Build, devices: Devices | undefined): MipsWiring {
  if (devices?.display) form.detect('display', devices.display.value, devices.display.evidence);
  const display = form.value('display') as MipsDisplayName;
  if (display === 'bitmap' && devices?.bitmap) {
    const { size, base } = devices.bitmap;
    form.detect('bitmap', `${size.value.columns}x${size.value.rows}`, size.evidence);
    form.doubt('bitmap', devices.bitmap.doubt);
    form.detect('base', hex(base.value), base.evidence);
  }
  if (display !== 'none')
    form.detect('clock', dialect.gameClock, `about the speed of ${dialect.tool} with a display`);
  const [columns, rows] = String(form.value('bitmap')).split(/[x×]/i).map(Number);
  const base = parseBase(String(form.value('base')));
  return { display, dialect, bitmap: { base, columns, rows }, keys: devices?.keys ?? [] };
}

/** The settings, as detection fills them in. */
class Form {
  readonly #entries: readonly string[];
  readonly #choices: Choices;
  readonly #detections: Record<string, Detected> = {};
  readonly #doubts: Record<string, Doubt> = {};
  /** Absent once a detection or a doubt has outdated them. */
  #settings: SettingInForce[] | undefined;

  constructor(entries: readonly string[], choices: Choices) {
    this.#entries = entries;
    this.#choices = choices;
  }

  detect(name: SettingName, value: SettingValue, evidence: string): void {
    this.#detections[name] = { value, evidence };
    this.#settings = undefined;
  }

  doubt(name: SettingName, doubt: Doubt | undefined): void {
    if (!doubt) return;
    this.#doubts[name] = doubt;
    this.#settings = undefined;
  }

  value(name: SettingName): SettingValue {
    return valuesOf(this.settings())[name];
  }

  chosen(name: SettingName): SettingValue | undefined {
    return this.settings().find((each) => each.name === name && each.source === 'user')?.value;
  }

  settings(): SettingInForce[] {
    this.#settings ??= this.#resolve();
    return this.#settings;
  }

  #resolve(): SettingInForce[] {
    const declared = withDetected(
      [entrySetting(this.#entries), ...SETTINGS],
      this.#detections,
      this.#doubts,
    );
    const settings = resolveSettings(declared, this.#choices);
    if (valuesOf(settings).display === 'bitmap') return settings;
    return settings.map((each) =>
      each.name === 'bitmap' || each.name === 'base' ? { ...each, hidden: true } : each,
    );
  }
}
