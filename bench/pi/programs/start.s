// QEMU starts all four cores here. It spins on wfe, so the other three sleep with wfi.
        .section .text.boot
        .global _start
_start: mrs     x0, mpidr_el1
        tst     x0, #3
        b.ne    sleep
        mov     sp, #0x80000
        bl      main
sleep:  wfi
        b       sleep
