# Comes before a benchmark, so that GNU as makes a Linux program of it. It stands in for the six
# system calls of MARS that they use, and changes no register but $v0, $k0, $k1 and $at.
	.bss
	.align 3
mars_heap:
	.space 0x400000
mars_saved:
	.space 128
mars_digits:
	.space 16
	.data
mars_used:
	.word 0
	.align 3

	.macro mars_registers operation
	.irp r, 3,4,5,6,7,8,9,10,11,12,13,14,15,24,25
	\operation $\r, mars_saved + 4 * \r
	.endr
	.endm

	.text
mars_call:
	mars_registers sw
	beq $v0, 1, mars_print_integer
	beq $v0, 4, mars_print_string
	beq $v0, 5, mars_read_integer
	beq $v0, 9, mars_allocate
	beq $v0, 11, mars_print_character
	li $a0, 0
	li $v0, 4001			# exit
	syscall

mars_allocate:
	lw $t0, mars_used
	la $v0, mars_heap($t0)
	addu $t0, $t0, $a0
	sw $t0, mars_used
	j mars_return

mars_read_integer:
	sw $zero, mars_saved
1:	li $a0, 0
	la $a1, mars_digits
	li $a2, 1
	li $v0, 4003			# read
	syscall
	lbu $t0, mars_digits
	lw $v0, mars_saved
	blt $t0, 48, mars_return
	mul $v0, $v0, 10
	addu $v0, $v0, $t0
	addiu $v0, $v0, -48
	sw $v0, mars_saved
	j 1b

mars_print_string:
	move $a1, $a0
	addiu $a2, $a0, -1
1:	addiu $a2, $a2, 1
	lbu $t0, 0($a2)
	bnez $t0, 1b
	j mars_write_up_to

mars_print_integer:
	la $a1, mars_digits + 16
	abs $t0, $a0
1:	remu $t1, $t0, 10
	divu $t0, $t0, 10
	addiu $t1, $t1, 48
	addiu $a1, $a1, -1
	sb $t1, 0($a1)
	bnez $t0, 1b
	bgez $a0, mars_write
	li $a0, 45
	j mars_prefix
mars_print_character:
	la $a1, mars_digits + 16
mars_prefix:
	addiu $a1, $a1, -1
	sb $a0, 0($a1)
mars_write:
	la $a2, mars_digits + 16
mars_write_up_to:
	subu $a2, $a2, $a1
	li $a0, 1
	li $v0, 4004			# write
	syscall
mars_return:
	mars_registers lw
	jr $k1
