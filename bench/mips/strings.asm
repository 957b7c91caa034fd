# Reads N (1 or more), and N times over copies a line to the stack, reverses it, shifts its letters, compares it
# with the first line and copies it back. Prints a hash. Written as coursework is, with add and addi, it
# stresses short byte loops in routines that are given static data and the stack by turns.
	.data
first:	.asciiz "Pack my box with five dozen liquor jugs, and then a few more"
line:	.space 64
	.text
	.globl main
main:	li $v0, 5
	syscall
	move $s7, $v0			# N
	li $s0, 0			# hash
	addi $sp, $sp, -64
	la $a0, line
	la $a1, first
	jal copy
again:	move $a0, $sp
	la $a1, line
	jal copy
	move $a0, $sp
	jal length
	move $a1, $v0
	jal reverse
	move $a0, $sp
	jal shift
	li $t0, 31
	mul $s0, $s0, $t0
	addu $s0, $s0, $v0
	move $a0, $sp
	la $a1, first
	jal compare
	addu $s0, $s0, $v0
	la $a0, line
	move $a1, $sp
	jal copy
	la $a0, line
	jal length
	addu $s0, $s0, $v0
	addi $s7, $s7, -1
	bnez $s7, again
	move $a0, $s0
	li $v0, 1			# print the checksum in $a0
	syscall
	li $a0, 10
	li $v0, 11
	syscall
	li $v0, 10
	syscall

# Copies the string at $a1 to $a0.
copy:	lbu $t0, 0($a1)
	sb $t0, 0($a0)
	addi $a0, $a0, 1
	addi $a1, $a1, 1
	bnez $t0, copy
	jr $ra

# $v0 = the length of the string at $a0.
length:	move $t0, $a0
seek:	lb $t1, 0($t0)
	beqz $t1, found
	addi $t0, $t0, 1
	j seek
found:	sub $v0, $t0, $a0
	jr $ra

# Reverses the $a1 bytes at $a0.
reverse:
	add $a1, $a0, $a1
swap:	addi $a1, $a1, -1
	bge $a0, $a1, swapped
	lb $t0, 0($a0)
	lb $t1, 0($a1)
	sb $t1, 0($a0)
	sb $t0, 0($a1)
	addi $a0, $a0, 1
	j swap
swapped:
	jr $ra

# Moves each small letter of the string at $a0 one along the alphabet. $v0 = the sum of its bytes.
shift:	li $v0, 0
letter:	lb $t0, 0($a0)
	beqz $t0, shifted
	blt $t0, 97, other
	addi $t0, $t0, 1
	blt $t0, 123, store
	li $t0, 97
store:	sb $t0, 0($a0)
other:	add $v0, $v0, $t0
	addi $a0, $a0, 1
	j letter
shifted:
	jr $ra

# $v0 = the first difference between the strings at $a0 and $a1, or 0.
compare:
	lb $t0, 0($a0)
	lb $t1, 0($a1)
	sub $v0, $t0, $t1
	bnez $v0, compared
	addi $a0, $a0, 1
	addi $a1, $a1, 1
	bnez $t0, compare
compared:
	jr $ra
