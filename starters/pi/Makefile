# `make` builds kernel8.img with the first of these compilers that is installed.
PREFIXES = aarch64-none-elf- aarch64-elf- aarch64-linux-gnu-
FOUND := $(foreach prefix,$(PREFIXES),$(if $(shell command -v $(prefix)gcc),$(prefix)))
CROSS ?= $(firstword $(FOUND) $(PREFIXES))

# There is no operating system, and so no C library, loader or unwinder.
CFLAGS = -std=c11 -Wall -Wextra -I. -ffreestanding -fno-pie -fno-stack-protector
CFLAGS += -fno-asynchronous-unwind-tables -fno-unwind-tables
# With the MMU off, an unaligned access is a fault. Vector registers invite them.
CFLAGS += -mstrict-align -mgeneral-regs-only
# Optimise only as far as a debugger can follow.
CFLAGS += -Og -g
LDFLAGS = -nostdlib -static -T link.ld -Wl,--build-id=none -Wl,-z,max-page-size=4096

SOURCES = $(sort $(wildcard *.c */*.c */*.S))
INPUTS = $(SOURCES) $(sort $(wildcard *.h */*.h)) link.ld Makefile

# The image is the bytes of memory alone. The ELF file also has the names and lines for a debugger.
kernel8.img: kernel8.elf
	$(CROSS)objcopy -O binary $< $@

kernel8.elf: $(INPUTS)
	$(CROSS)gcc $(CFLAGS) $(LDFLAGS) $(SOURCES) -o $@
