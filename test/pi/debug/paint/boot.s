// The start of a small program for the debugger's tests. build.sh builds it.
        .section .text.boot
        .global _start
_start: mov     sp, #0x80000
        bl      main
halt:   b       halt

// Counts its calls. It has no call-frame information, and keeps its return address on the stack.
        .text
        .global tally
tally:  str     x30, [sp, #-16]!
        bl      bump
        ldr     x30, [sp], #16
        ret
bump:   adr     x0, tallies
        ldr     x1, [x0]
        add     x1, x1, #1
        str     x1, [x0]
        ret

        .data
        .balign 8
tallies: .dword 0
motto:  .asciz  "paint"
