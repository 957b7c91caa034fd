/** A kernel image, from a raw file or an ELF file. */
import { Gunzip } from 'fflate';
import { refuse } from '../../core/diagnostic.ts';
import { decodeText, type Folder } from '../../core/files.ts';
import { A32 } from './a32/index.ts';
import { A64 } from './a64/index.ts';
import { type CpuType, THUMB } from './cpu.ts';
import { ElfError, type ElfFile, imageParts, isElf, readElf } from './elf/index.ts';
import { elfBeside, ImageElf } from './image-elf.ts';
import { isLfsPointer } from './recognise.ts';

export interface PiImage {
  /** The file that was loaded. */
  readonly path: string;
  readonly cpu: CpuType;
  /** What the firmware copies to the load address. The program starts at its first byte. */
  readonly bytes: Uint8Array;
  /** The ELF file that it is, or that lies beside it and has the same bytes. */
  readonly elf?: ImageElf;
  /** Why an ELF file that lies beside it cannot be used. */
  readonly elfProblem?: string;
}

const MAX_UNPACKED_BYTES = 64 * 2 ** 20;
/** An ELF file may put its data far from its code. */
const MAX_SPAN_BYTES = 256 * 2 ** 20;
/** The marks in the headers of Linux kernels, and in a disk's partition table. */
const LINUX_KERNEL = { at: 56, text: 'ARMd' };
const COMPRESSED_LINUX = { at: 36, bytes: [0x18, 0x28, 0x6f, 0x01] };
const DISK_SIGNATURE = { at: 510, bytes: [0x55, 0xaa] };
const ELF_MACHINES: Readonly<Record<string, CpuType>> = { aarch64: A64, arm: A32 };
const BARE_METAL = 'Dotcade runs bare-metal images, such as kernel8.img, with no operating system.';

export function readImage(folder: Folder, path: string): PiImage {
  const file = folder.read(path) ?? refuse(path, 'There is no such file.');
  if (isLfsPointer(file)) {
    refuse(
      path,
      'This is a Git LFS pointer, and not the image itself.',
      'Run "git lfs pull" in its repository, or build the image again.',
    );
  }
  if (isElf(file)) return imageOfElf(folder, path, file);
  const bytes = file[0] === 0x1f && file[1] === 0x8b ? gunzip(path, file) : file;
  return { path, cpu: cpuOfRaw(path, bytes), bytes, ...elfBeside(folder, path, bytes) };
}

function imageOfElf(folder: Folder, path: string, contents: Uint8Array): PiImage {
  let file: ElfFile;
  try {
    file = readElf(contents);
  } catch (error) {
    if (!(error instanceof ElfError)) throw error;
    refuse(path, `This file ${error.message}`);
  }
  if (isForLinux(file)) refuse(path, 'This is a Linux program.', BARE_METAL);
  const cpu =
    ELF_MACHINES[file.machine] ?? refuse(path, `This is a program for ${file.machine}, not ARM.`);
  if (cpu === A32 && file.entry % 2 === 1) {
    refuse(
      path,
      `This is ${THUMB}, which Dotcade does not model.`,
      'If it is for a Pi, compile it with -marm.',
    );
  }
  const parts = imageParts(file);
  if (file.type === 'object' || parts.length === 0) {
    refuse(path, 'This ELF file has nothing to load.', 'If it is an object file, link it first.');
  }
  const { address } = parts[0];
  const span = Math.max(...parts.map((part) => part.address + part.bytes.length)) - address;
  if (span > MAX_SPAN_BYTES) refuse(path, 'The parts of this ELF file lie over 256 MB apart.');
  if (address >= 2 ** 32) refuse(path, 'This is linked for the MMU, which Dotcade does not model.');
  const bytes = new Uint8Array(span);
  for (const part of parts) bytes.set(part.bytes, part.address - address);
  return { path, cpu, bytes, elf: new ImageElf(folder, path, file) };
}

/** A static program has no interpreter, but its C library leaves a note. */
function isForLinux({ interpreter, sections }: ElfFile): boolean {
  return interpreter !== undefined || sections.some(({ name }) => name === '.note.ABI-tag');
}

function cpuOfRaw(path: string, bytes: Uint8Array): CpuType {
  if (bytes.length < 4) refuse(path, 'The image is empty.', 'Build it again.');
  const has = (mark: { at: number; bytes: number[] }): boolean =>
    mark.bytes.every((byte, i) => bytes[mark.at + i] === byte);
  const { at, text } = LINUX_KERNEL;
  const isLinux =
    decodeText(bytes.subarray(at, at + 4)) === text && includes(bytes, 'Linux version ');
  if (isLinux || has(COMPRESSED_LINUX)) refuse(path, 'This is a Linux kernel.', BARE_METAL);
  const first = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const cpu = isA32(first) ? A32 : A64;
  if (!cpu.decode(first, 0).form && has(DISK_SIGNATURE)) {
    refuse(
      path,
      'This is an image of a whole SD card.',
      'Open the kernel8.img or kernel.img that is on it.',
    );
  }
  return cpu;
}

/** An A32 program starts with `cps`, or with an instruction whose condition is "always". No A64 one does. */
function isA32(firstWord: number): boolean {
  return firstWord >>> 28 === 0xe || A32.disassemble(firstWord, 0).startsWith('cps');
}

function includes(bytes: Uint8Array, text: string): boolean {
  return new TextDecoder('latin1').decode(bytes).includes(text);
}

function gunzip(path: string, file: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(MAX_UNPACKED_BYTES);
  let length = 0;
  const stream = new Gunzip((piece) => {
    bytes.set(piece, length);
    length += piece.length;
  });
  try {
    // Small pieces keep a file that unpacks to gigabytes from doing so.
    const step = 4096;
    for (let at = 0; at < file.length; at += step) {
      stream.push(file.subarray(at, at + step), at + step >= file.length);
    }
  } catch {
    refuse(path, 'The gzipped image is damaged, or unpacks to more than 64 MB.');
  }
  return bytes.slice(0, length);
}
