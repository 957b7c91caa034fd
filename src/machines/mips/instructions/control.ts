import {
  and,
  type Comparison,
  call,
  type Effect,
  eq,
  ge,
  geU,
  gt,
  jump,
  le,
  lt,
  ltU,
  ne,
  type Operand,
  resume,
  returnAddress,
  set,
  shrU,
  when,
} from '../../../engine/index.ts';
import { CAUSE, EPC, EXCEPTION_LEVEL, RA, STATUS, VADDR } from '../registers.ts';
import {
  cop0,
  cop1,
  flagForms,
  form,
  type MipsForm,
  ON_TRUE,
  opcode,
  regimm,
  special,
} from './form.ts';
import { destination, field, imm, raise, rd, register, rs, rt, testedFlag } from './semantics.ts';

const [label, target] = [destination('label'), destination('target')];
const link = set(register('i32', 'integer', RA), returnAddress('i32'));
// MARS links before it reads the target, so `jalr $ra` goes nowhere.
const callRegister = [set(rd, returnAddress('i32')), jump(rs)];

const control = register('i32', 'control', 'control');
const status = register('i32', 'control', STATUS);
const PRESENT = (1 << VADDR) | (1 << STATUS) | (1 << CAUSE) | (1 << EPC);

function branch(test: Operand): Effect {
  return when(test, jump(label));
}

/** A trap that compares two registers, and its twin that takes a number. */
function traps(
  names: [string, string],
  code: number,
  relation: string,
  test: Comparison,
): MipsForm[] {
  const help = (right: string): string => `Raises a trap if rs ${relation.replace('?', right)}.`;
  const trap = (right: Operand): Effect => when(test(rs, right), raise('trap'));
  return [
    form(`${names[0]} rs, rt`, special(0x30 | code), help('rt'), trap(rt)),
    form(`${names[1]} rs, imm`, regimm(0x08 | code), help('imm'), trap(imm)),
  ];
}

// biome-ignore format: a table reads best with a row to a line or two
export const CONTROL_FORMS: readonly MipsForm[] = [
  form('beq rs, rt, label', opcode(0x04), 'Branches if rs = rt.', branch(eq(rs, rt))),
  form('bne rs, rt, label', opcode(0x05), 'Branches unless rs = rt.', branch(ne(rs, rt))),
  form('blez rs, label', opcode(0x06), 'Branches if rs <= 0.', branch(le(rs, 0))),
  form('bgtz rs, label', opcode(0x07), 'Branches if rs > 0.', branch(gt(rs, 0))),
  form('bltz rs, label', regimm(0x00), 'Branches if rs < 0.', branch(lt(rs, 0))),
  form('bgez rs, label', regimm(0x01), 'Branches if rs >= 0.', branch(ge(rs, 0))),
  form('bltzal rs, label', regimm(0x10), 'Calls the label, as jal does, if rs < 0.',
    when(lt(rs, 0), link, jump(label))),
  form('bgezal rs, label', regimm(0x11), 'Calls the label, as jal does, if rs >= 0.',
    when(ge(rs, 0), link, jump(label))),
  ...flagForms('bc1f [cc, ]label', cop1(0x08), 'Branches if FLAG of the FPU is clear.',
    branch(eq(testedFlag, 0))),
  ...flagForms('bc1t [cc, ]label', cop1(0x08) | ON_TRUE, 'Branches if FLAG of the FPU is set.',
    branch(testedFlag)),

  form('j target', opcode(0x02), 'Jumps to a label.', jump(target)),
  form('jal target', opcode(0x03), 'Calls a function: jumps, and puts the way back in $ra.',
    link, jump(target)),
  form('jr rs', special(0x08), 'Jumps to the address in rs. jr $ra returns from a function.',
    jump(rs)),
  form('jalr rd, rs', special(0x09), 'Calls the address in rs, and puts the way back in rd.',
    ...callRegister),
  form('jalr rs', special(0x09) | (RA << 11),
    'Calls the address in rs, and puts the way back in $ra.', ...callRegister),

  form('syscall', special(0x0c), 'Asks the system for the service whose number is in $v0.',
    call('syscall')),
  form('break', special(0x0d), 'Raises a breakpoint exception.', raise('break')),
  form('break code', special(0x0d), 'Raises a breakpoint exception that carries a number.',
    raise('break', field('code'))),
  ...traps(['tge', 'tgei'], 0, '>= ?, signed', ge),
  ...traps(['tgeu', 'tgeiu'], 1, '>= ?, unsigned', geU),
  ...traps(['tlt', 'tlti'], 2, '< ?, signed', lt),
  ...traps(['tltu', 'tltiu'], 3, '< ?, unsigned', ltU),
  ...traps(['teq', 'teqi'], 4, '= ?', eq),
  ...traps(['tne', 'tnei'], 6, 'differs from ?', ne),

  form('mfc0 rt, control', cop0(0x00), 'rt = $8 (bad address), $12 (Status), $13 (Cause) or $14 (EPC).',
    set(rt, control)),
  form('mtc0 rt, control', cop0(0x04), 'Copies rt to $8, $12 (Status), $13 (Cause) or $14 (EPC).',
    when(and(shrU(PRESENT, field('control')), 1), set(control, rt))),
  form('eret', cop0(0x10, 0x18), 'Leaves an exception handler for the address in EPC.',
    set(status, and(status, ~EXCEPTION_LEVEL)),
    resume(register('i32', 'control', EPC))),
];
