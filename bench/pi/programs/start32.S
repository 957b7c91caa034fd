// QEMU starts all four cores of a Pi 2 here, so three must sleep.
        .section .text.boot, "ax"
        .global _start, __aeabi_uidivmod
_start:
#if __ARM_ARCH >= 7
        mrc     p15, 0, r0, c0, c0, 5
        tst     r0, #3
        bne     sleep
#endif
        mov     sp, #0x80000
        bl      main
sleep:  wfi
        b       sleep

// A Pi 1 cannot divide. Clang calls this at -O0, for the quotient in r0 and the remainder in r1.
__aeabi_uidivmod:
        mov     r2, #0
        mov     r3, #32
1:      adds    r0, r0, r0
        adc     r2, r2, r2
        cmp     r2, r1
        subhs   r2, r2, r1
        orrhs   r0, r0, #1
        subs    r3, r3, #1
        bne     1b
        mov     r1, r2
        bx      lr
