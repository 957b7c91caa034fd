import './project/project.css';
import './workbench.css';
import './debugger/debugger.css';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Cabinet } from '../play/cabinet.ts';
import { Console } from '../play/console.tsx';
import { type Hands, toggleMute } from '../play/hands.ts';
import { KeyGuide } from '../play/key-guide.tsx';
import { SettingsForm } from '../play/settings-form.tsx';
import { Tool } from '../play/toolbar.tsx';
import { TouchPad } from '../play/touch-pad.tsx';
import { muted } from '../preferences.ts';
import { PROJECTS, showWorkbench } from '../route.ts';
import { Icon } from '../ui/dots.tsx';
import { benchOf, focusStage } from './bench.ts';
import { DotsPanel, LcdLog } from './debugger/device-panels.tsx';
import { Listing } from './debugger/listing.tsx';
import { MemoryPanel } from './debugger/memory-panel.tsx';
import type { PanelProps } from './debugger/parts.tsx';
import { ProfilePanel } from './debugger/profile-panel.tsx';
import { CallStack, Registers, Variables } from './debugger/state-panels.tsx';
import { StopsPanel } from './debugger/stops-panel.tsx';
import { Transport } from './debugger/transport.tsx';
import { Dialogs } from './dialogs.tsx';
import { Dividers, paneSizes } from './dividers.tsx';
import { EditorPane } from './editor/editor-pane.tsx';
import { MachinePane } from './machine-pane.tsx';
import { Problems } from './problems.tsx';
import { Banners, ProjectTitle } from './project/banners.tsx';
import { listenForShortcuts, ShortcutGuide } from './shortcuts.tsx';
import { StatusBar } from './status-bar.tsx';
import { Tabs } from './tabs.tsx';

/** The same run as the player shows, with its source, its insides and its past. */
export function Workbench({ cabinet, hands }: { cabinet: Cabinet; hands: Hands }): JSX.Element {
  const bench = benchOf(cabinet);
  const { hasCpu, hasSource, hasProject } = bench;
  useLayoutEffect(() => listenForShortcuts(bench), [bench]);

  return (
    <main class={hasCpu.value ? 'workbench' : 'workbench cartridge'} style={paneSizes()}>
      <Header bench={bench} />
      <section class="pane editor" aria-label="Code">
        {hasProject.value && <Banners workspace={bench.workspace} />}
        {hasSource.value && <EditorPane bench={bench} />}
        {!hasSource.value && hasCpu.value && (
          <div class="body">{!bench.workspace.expected.value && <Listing bench={bench} />}</div>
        )}
        <StatusBar bench={bench} />
      </section>
      <UnderPanels bench={bench} />
      {hasCpu.value && (
        <div class="insides">
          <CallStack bench={bench} />
          <Tabs
            area="values"
            label="Values"
            chosen={bench.panels.state}
            tabs={[
              { name: 'Registers', content: <Registers bench={bench} /> },
              { name: 'Variables', content: <Variables bench={bench} /> },
            ]}
          />
        </div>
      )}
      <MachinePane bench={bench} hands={hands} />
      <SidePanels bench={bench} hands={hands} />
      <Dividers />
      <Dialogs bench={bench} />
    </main>
  );
}

function Header({ bench }: PanelProps): JSX.Element {
  const { cabinet, dialog, hasProject } = bench;
  return (
    <header>
      <div class="row">
        <a class="button" href={PROJECTS} aria-label="Your projects" title="Your projects">
          <Icon name="back" />
        </a>
        {hasProject.value ? (
          <ProjectTitle workspace={bench.workspace} />
        ) : (
          <h1>{cabinet.news.started.value?.title}</h1>
        )}
      </div>
      <Transport bench={bench} />
      <div class="row">
        <Tool icon="retry" label="Run from the start" act={() => void bench.restart()} />
        <Tool
          icon={muted.value ? 'mute' : 'sound'}
          label={muted.value ? 'Unmute' : 'Mute'}
          act={() => toggleMute(cabinet)}
        />
        {hasProject.value &&
          (['Share', 'Hand in'] as const).map((name) => (
            <button
              key={name}
              type="button"
              onClick={() => {
                cabinet.stepAway();
                dialog.value = name;
              }}
            >
              {name}
            </button>
          ))}
        <button type="button" title="Leave the workbench" onClick={() => showWorkbench(false)}>
          Player
        </button>
      </div>
    </header>
  );
}

function UnderPanels({ bench }: PanelProps): JSX.Element {
  const { debug, desk, cabinet } = bench;
  const cpu = bench.hasCpu.value;
  const faults = bench.problems.value.filter(({ severity }) => severity !== 'info');
  const tone = faults.some(({ severity }) => severity === 'error') ? 'error' : 'warning';
  const stops = [desk.breakpoints, debug.addresses, debug.watchpoints].flatMap<unknown>(
    ({ value }) => value,
  );
  return (
    <Tabs
      area="under"
      label="Tools"
      chosen={bench.panels.under}
      tabs={[
        (cpu || faults.length > 0) && {
          name: 'Problems',
          badge: { count: faults.length, tone },
          content: <Problems bench={bench} />,
        },
        cpu && { name: 'Memory', content: <MemoryPanel bench={bench} /> },
        bench.hasSource.value && { name: 'Machine code', content: <Listing bench={bench} /> },
        cpu && {
          name: 'Breakpoints',
          badge: { count: stops.length },
          content: <StopsPanel bench={bench} />,
        },
        debug.outline.value?.hasLcd === true && { name: 'LCD', content: <LcdLog bench={bench} /> },
        (!cpu || cabinet.news.hasScreen.value) && {
          name: 'Dots',
          content: <DotsPanel bench={bench} />,
        },
        cpu && { name: 'Profile', content: <ProfilePanel bench={bench} /> },
      ]}
    />
  );
}

function SidePanels({ bench, hands }: PanelProps & { hands: Hands }): JSX.Element {
  const { cabinet, panels } = bench;
  const { hasScreen, status } = cabinet.news;
  const waiting = status.value === 'waiting';
  useLayoutEffect(() => {
    if (waiting) panels.side.value = 'Console';
  }, [waiting, panels]);
  return (
    <Tabs
      area="side"
      label="Machine's panels"
      chosen={panels.side}
      tabs={[
        hasScreen.value &&
          matchMedia('(pointer: coarse)').matches && {
            name: 'Pad',
            content: <TouchPad cabinet={cabinet} hands={hands} />,
          },
        hasScreen.value &&
          bench.hasCpu.value && {
            name: 'Console',
            content: <Console cabinet={cabinet} onSent={focusStage} />,
          },
        { name: 'Settings', content: <SettingsForm cabinet={cabinet} onDone={focusStage} /> },
        { name: 'Game keys', content: <KeyGuide controls={cabinet.controls} /> },
        { name: 'Shortcuts', content: <ShortcutGuide /> },
      ]}
    />
  );
}
