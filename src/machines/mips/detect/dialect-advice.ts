/** Keeps a student from taking a run in one tool's dialect for a result in their own. */
import type { Diagnostic } from '../../../core/diagnostic.ts';
import type { Dialect } from '../dialect.ts';
import type { FlowGraph } from './flow.ts';
import type { Plan } from './index.ts';

/** Printing a float or a double, and reading a character, differ most between the tools. */
const DIFFERING_CALLS = [2, 3, 12];

export function dialectAdvice({ detected, build: { dialect, flow } }: Plan): Diagnostic[] {
  const { otherTool, possibleTool } = detected;
  if (otherTool && dialect.tool !== 'MARS') {
    const { file, line, effect } = otherTool.obstacle;
    const message = `This is read as a program for ${dialect.build}. MARS ${effect}.`;
    const { rival } = otherTool;
    const other =
      rival && rival !== dialect && `If it uses ${rival.tool}, set dialect=${rival.name}.`;
    const remedy = ['If your course uses MARS, set dialect=mars to see what to mend.', other]
      .filter(Boolean)
      .join(' ');
    return [{ severity: 'info', message, remedy, file, line, explains: 'dialect' }];
  }
  const message = possibleTool && dialect.tool === 'MARS' && whatDiffers(possibleTool, flow);
  if (!message) return [];
  const remedy = `If your course uses ${possibleTool.build}, set dialect=${possibleTool.name}.`;
  return [{ severity: 'info', message, remedy, explains: 'dialect' }];
}

function whatDiffers({ tool }: Dialect, flow: FlowGraph | undefined): string | undefined {
  if (!flow) return `MARS refuses this program, but ${tool} would take it.`;
  const call = flow.steps.find(
    ({ op, v0Value }) => op === 'syscall' && DIFFERING_CALLS.includes(v0Value),
  );
  return (
    call &&
    `This is valid for MARS, and is run as in MARS. Call ${call.v0Value} works differently in ${tool}.`
  );
}
