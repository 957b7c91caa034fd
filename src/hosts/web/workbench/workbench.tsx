/**
 * This folder is the workbench: a running program beside its source. `editor`, `debugger` and
 * `project` are its parts, `model.ts` joins them, and this file lays them out.
 */
import './project/project.css';
import './workbench.css';
import './debugger/debugger.css';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Console } from '../play/console.tsx';
import { type PageInputRouter, toggleMute } from '../play/input-router.ts';
import { KeyGuide } from '../play/key-guide.tsx';
import type { PagePlayback } from '../play/page-playback.ts';
import { SettingsForm } from '../play/settings-form.tsx';
import { Tool } from '../play/toolbar.tsx';
import { TouchPad } from '../play/touch-pad.tsx';
import { muted } from '../preferences.ts';
import { PROJECTS, showWorkbench } from '../route.ts';
import { Icon } from '../ui/dots.tsx';
import { BreakpointsPanel } from './debugger/breakpoints-panel.tsx';
import { DotsPanel, LcdLog } from './debugger/device-panels.tsx';
import { Listing } from './debugger/listing.tsx';
import { MemoryPanel } from './debugger/memory-panel.tsx';
import type { PanelProps } from './debugger/parts.tsx';
import { ProfilePanel } from './debugger/profile-panel.tsx';
import { CallStack, Registers } from './debugger/state-panels.tsx';
import { StepToolbar } from './debugger/step-toolbar.tsx';
import { Variables } from './debugger/variables-panel.tsx';
import { Dialogs } from './dialogs.tsx';
import { Dividers, paneSizes } from './dividers.tsx';
import { EditorPane } from './editor/editor-pane.tsx';
import { MachinePane } from './machine-pane.tsx';
import { focusStage, modelOf } from './model.ts';
import { Problems } from './problems.tsx';
import { Banners, ProjectTitle } from './project/banners.tsx';
import { listenForShortcuts, ShortcutGuide } from './shortcuts.tsx';
import { StatusBar } from './status-bar.tsx';
import { Tabs } from './tabs.tsx';

/** The same run as the player shows, with an editor and a debugger. */
export function Workbench({
  playback,
  router,
}: {
  playback: PagePlayback;
  router: PageInputRouter;
}): JSX.Element {
  const model = modelOf(playback);
  const { hasCpu, hasSource, hasProject } = model;
  useLayoutEffect(() => listenForShortcuts(model), [model]);

  return (
    <main class={hasCpu.value ? 'workbench' : 'workbench cartridge'} style={paneSizes()}>
      <Header model={model} />
      <section class="pane editor" aria-label="Code">
        {hasProject.value && <Banners workspace={model.workspace} />}
        {hasSource.value && <EditorPane model={model} />}
        {!hasSource.value && hasCpu.value && (
          <div class="body">{!model.workspace.expected.value && <Listing model={model} />}</div>
        )}
        <StatusBar model={model} />
      </section>
      <UnderPanels model={model} />
      {hasCpu.value && (
        <div class="insides">
          <CallStack model={model} />
          <Tabs
            area="values"
            label="Values"
            chosen={model.panels.state}
            tabs={[
              { name: 'Registers', content: <Registers model={model} /> },
              { name: 'Variables', content: <Variables model={model} /> },
            ]}
          />
        </div>
      )}
      <MachinePane model={model} router={router} />
      <SidePanels model={model} router={router} />
      <Dividers />
      <Dialogs model={model} />
    </main>
  );
}

function Header({ model }: PanelProps): JSX.Element {
  const { playback, dialog, hasProject } = model;
  return (
    <header>
      <div class="row">
        <a class="button" href={PROJECTS} aria-label="Your projects" title="Your projects">
          <Icon name="back" />
        </a>
        {hasProject.value ? (
          <ProjectTitle workspace={model.workspace} />
        ) : (
          <h1>{playback.signals.started.value?.title}</h1>
        )}
      </div>
      <StepToolbar model={model} />
      <div class="row">
        <Tool icon="retry" label="Run from the start" act={() => void model.restart()} />
        <Tool
          icon={muted.value ? 'mute' : 'sound'}
          label={muted.value ? 'Unmute' : 'Mute'}
          act={() => toggleMute(playback)}
        />
        {hasProject.value &&
          (['Share', 'Hand in'] as const).map((name) => (
            <button
              key={name}
              type="button"
              onClick={() => {
                playback.autoPause();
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

function UnderPanels({ model }: PanelProps): JSX.Element {
  const { debug, editor, playback } = model;
  const cpu = model.hasCpu.value;
  const faults = model.problems.value.filter(({ severity }) => severity !== 'info');
  const tone = faults.some(({ severity }) => severity === 'error') ? 'error' : 'warning';
  const stops = [editor.breakpoints, debug.addresses, debug.watchpoints].flatMap<unknown>(
    ({ value }) => value,
  );
  return (
    <Tabs
      area="under"
      label="Tools"
      chosen={model.panels.under}
      tabs={[
        (cpu || faults.length > 0) && {
          name: 'Problems',
          badge: { count: faults.length, tone },
          content: <Problems model={model} />,
        },
        cpu && { name: 'Memory', content: <MemoryPanel model={model} /> },
        model.hasSource.value && { name: 'Machine code', content: <Listing model={model} /> },
        cpu && {
          name: 'Breakpoints',
          badge: { count: stops.length },
          content: <BreakpointsPanel model={model} />,
        },
        debug.outline.value?.hasLcd === true && { name: 'LCD', content: <LcdLog model={model} /> },
        (!cpu || playback.signals.hasScreen.value) && {
          name: 'Dots',
          content: <DotsPanel model={model} />,
        },
        cpu && { name: 'Profile', content: <ProfilePanel model={model} /> },
      ]}
    />
  );
}

function SidePanels({ model, router }: PanelProps & { router: PageInputRouter }): JSX.Element {
  const { playback, panels } = model;
  const { hasScreen, status } = playback.signals;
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
            content: <TouchPad playback={playback} router={router} />,
          },
        hasScreen.value &&
          model.hasCpu.value && {
            name: 'Console',
            content: <Console playback={playback} onSent={focusStage} />,
          },
        { name: 'Settings', content: <SettingsForm playback={playback} onDone={focusStage} /> },
        { name: 'Game keys', content: <KeyGuide controls={playback.controls} /> },
        { name: 'Shortcuts', content: <ShortcutGuide /> },
      ]}
    />
  );
}
