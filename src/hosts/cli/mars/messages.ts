/** Errors and warnings in the frame that MARS gives them, which scripts search for. */
import { resolve } from 'node:path';
import type { Failure } from '../../../machines/mips/execution.ts';
import {
  type AssemblyDiagnostic,
  callChain,
  type MipsImage,
  placeOf,
} from '../../../machines/mips/image.ts';
import { hex } from '../../../machines/mips/layout.ts';

export const TERMINATED = 'Processing terminated due to errors.';

export function assemblyMessage(diagnostic: AssemblyDiagnostic): string {
  const { severity, file, column, message, remedy, marsText } = diagnostic;
  const lines = callChain(diagnostic).map(({ line }) => line);
  const place = `${resolve(file)} line ${lines.join('->')}${column ? ` column ${column}` : ''}`;
  const text = marsText ?? (remedy ? `${message} ${remedy}` : message);
  return `${severity === 'error' ? 'Error' : 'Warning'} in ${place}: ${text}`;
}

export function faultMessage({ text, address, place }: Failure, image: MipsImage): string {
  if (!place) return `Error in : ${text}`;
  const [{ file, line }] = callChain(place);
  // MARS knows the line in a macro's body only for the first word that the line produced.
  const inBody = place.caller && place !== placeOf(image, address - 4) ? `->${place.line}` : '';
  return `Error in ${resolve(file)} line ${line}${inBody}: Runtime exception at ${hex(address)}: ${text}`;
}
