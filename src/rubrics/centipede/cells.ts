/** A place on the panel is one number, its cell: 64 * y + x. */

import type { Picture } from '../../check/picture.ts';
import { LED_SIZE } from '../../devices/displays/led-panel.ts';

export const SIZE = LED_SIZE;
export const LOSING_ROW = 60;

export const xOf = (cell: number): number => cell % SIZE;
export const yOf = (cell: number): number => Math.floor(cell / SIZE);

/** The larger of the horizontal and vertical distances between two cells. */
export function distance(a: number, b: number): number {
  return Math.max(Math.abs(xOf(a) - xOf(b)), Math.abs(yOf(a) - yOf(b)));
}

export function formatCell(cell: number): string {
  return `(${xOf(cell)}, ${yOf(cell)})`;
}

export function formatCount(count: number, noun: string): string {
  return `${Number(count.toFixed(1))} ${noun}${count === 1 ? '' : 's'}`;
}

export function litCells({ pixels }: Picture): number[] {
  const cells: number[] = [];
  for (let cell = 0; cell < pixels.length; cell++) if (pixels[cell] !== 0) cells.push(cell);
  return cells;
}

/** Those of `among` that join `first` side by side, nearest first. */
export function connectedCells(first: number, among: readonly number[]): number[] {
  const left = new Set(among);
  left.delete(first);
  const group = [first];
  for (const cell of group) {
    for (const next of [cell - 1, cell + 1, cell - SIZE, cell + SIZE]) {
      if (distance(cell, next) === 1 && left.delete(next)) group.push(next);
    }
  }
  return group;
}

export function commonest(values: readonly number[]): number | undefined {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** The panels number their colours differently, and call one of them both yellow and orange. */
export function hueOf({ palette }: Pick<Picture, 'palette'>, colour: number): string {
  const rgb = palette?.[colour] ?? 0;
  const [red, green, blue] = [rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff].map((part) => part > 0x60);
  if (blue) return red ? (green ? 'white' : 'purple') : 'blue';
  if (red) return green ? 'yellow' : 'red';
  return green ? 'green' : 'grey';
}
