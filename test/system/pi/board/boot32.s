// Start-up code for the 32-bit test programs. It copies its vectors to 0, as course games do, once
// they call enable_interrupts. An interrupt calls on_irq.
	.section .text.boot, "ax"
	.global _start, enable_interrupts
	.weak on_irq
_start:	mov sp, #0x400000
	bl main
1:	b 1b

enable_interrupts:
	adr r0, vector
	ldm r0, {r1, r2}
	mov r0, #0x18
	stm r0, {r1, r2}
	msr cpsr_c, #0xd2
	mov sp, #0x8000
	msr cpsr_c, #0x53
	bx lr

vector:	ldr pc, [pc, #-4]
	.word irq

irq:	push {r0-r3, r12, lr}
	bl on_irq
	pop {r0-r3, r12, lr}
	subs pc, lr, #4
