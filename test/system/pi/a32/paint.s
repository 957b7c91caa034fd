// The start of test/pi/debug/paint, for a 32-bit CPU.
        .section .text.boot, "ax"
        .global _start
_start: mov     sp, #0x80000
        bl      main
halt:   b       halt

// Counts its calls. It has no call-frame information, and returns conditionally.
        .text
        .global tally
        .type   tally, %function
tally:  push    {r4, lr}
        bl      bump
        cmp     r1, #0
        popne   {r4, pc}
        b       halt
bump:   ldr     r0, =tallies
        ldr     r1, [r0]
        add     r1, r1, #1
        str     r1, [r0]
        mov     pc, lr

        .data
        .balign 4
tallies: .word  0
