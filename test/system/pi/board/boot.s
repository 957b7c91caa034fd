// Start-up code for the test programs. A fault calls on_fault, and an interrupt on_irq.
	.section .text.boot, "ax"
	.global _start, vectors
	.weak on_fault, on_irq
_start:	mrs x0, mpidr_el1
	mov sp, 0x400000
	bl main
1:	wfe
	b 1b

	.macro entry handler
	.balign 0x80
	.irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 30
	str x\n, [sp, -16]!
	.endr
	bl \handler
	.irp n, 30, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
	ldr x\n, [sp], 16
	.endr
	eret
	.endm

	.balign 0x800
vectors: .skip 0x200
	entry on_fault
	entry on_irq
