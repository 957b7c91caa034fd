/** The keys that move through the report and mark it. */
import { decide } from './decision-state.ts';
import { play } from './play.tsx';
import { moveSelection, nextReview, selection, toggleLayout } from './view.ts';

export function onKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const isTyping = target.matches('input:not([type=file]), textarea, select');
  const isLeaving = (event.key === 'Enter' || event.key === 'Escape') && !event.isComposing;
  if (isTyping && isLeaving) target.blur();
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (isTyping || hasModifier || document.querySelector('dialog[open]')) return;
  const { row, check } = selection.value;
  const key = event.key.toLowerCase();
  if (key === 'j' || key === 'k') moveSelection(key === 'j' ? 1 : -1);
  else if (key === 'n') nextReview();
  else if (event.repeat) return;
  else if (key === 'g') play(row);
  else if (key === 'v') toggleLayout();
  else if ((key === 'p' || key === 'f') && check !== null) {
    decide([row], check, { kind: 'verdict', status: key === 'p' ? 'passed' : 'failed', points: 0 });
  } else if (key === 'c') {
    event.preventDefault();
    chosenField('Comment')?.focus();
  } else if (/^\d$/.test(key)) {
    // The digit itself goes on into the field, in place of what was there.
    const points = chosenField('Points');
    points?.focus();
    points?.select();
  }
}

function chosenField(label: string): HTMLInputElement | null {
  return document.querySelector(`.card[aria-current="true"] [aria-label="${label}"]`);
}
