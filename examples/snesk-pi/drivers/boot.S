// The first instructions of the image. They make the little that C takes for granted.
// The firmware starts them at exception level 2, with the MMU and the caches off.

    .file "drivers/boot.S"
    .section .text.boot, "ax"
    .global _start
    .type _start, %function
_start:
    // Only core 0 runs the program. Some loaders start all four here.
    mrs     x0, mpidr_el1
    and     x0, x0, #3
    cbnz    x0, halt

    // The instruction cache works without the MMU. The data cache does not.
    mrs     x0, sctlr_el2
    orr     x0, x0, #(1 << 12)
    msr     sctlr_el2, x0
    isb

    ldr     x0, =__stack_top
    mov     sp, x0

    ldr     x0, =__bss_start
    ldr     x1, =__bss_end
clear_bss:
    cmp     x0, x1
    b.hs    run
    stp     xzr, xzr, [x0], #16
    b       clear_bss

run:
    bl      main
halt:
    wfe
    b       halt
    .size _start, . - _start
