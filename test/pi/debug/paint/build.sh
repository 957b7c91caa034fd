#!/bin/sh
# Builds the ELF files beside this script, so that the tests need no compiler.
# Their paths are made to look like a Windows computer's.
cd "$(dirname "$0")" || exit
for level in O0 O2; do
  aarch64-linux-gnu-gcc -g -$level -ffreestanding -nostdlib -static -fno-pie -mstrict-align \
    "-fdebug-prefix-map=$PWD=C:\\Users\\student\\Paint" -Wl,-n,-T,link.ld,--build-id=none \
    -Wl,--no-warn-rwx-segments boot.s paint.c -o $level.elf
done
