# A game in the usual style of those that poll the clock: it clears and redraws the whole picture in every
# frame, through a routine that sets one pixel, and then spins until 16 ms have passed. Move with a and d.
#
# Unit width in pixels: 8
# Unit height in pixels: 8
# Display width in pixels: 256
# Display height in pixels: 256
# Base Address for Display: 0x10008000 ($gp)
	.eqv DROPS 96			# bytes, for 24 drops
	.data
drops:	.space DROPS			# each is 32 * row + column
player:	.word 16
caught:	.word 0
last:	.word 0
	.text
main:	jal keys
	jal clear
	jal fall
	lw $a0, player
	li $a1, 31
	li $a2, 0xffff00
	jal pixel
	jal wait
	j main

keys:	lw $t0, 0xffff0000
	beqz $t0, keyed
	lw $t0, 0xffff0004
	lw $t1, player
	bne $t0, 'a', right
	addi $t1, $t1, -1
right:	bne $t0, 'd', moved
	addi $t1, $t1, 1
moved:	andi $t1, $t1, 31
	sw $t1, player
keyed:	jr $ra

clear:	addi $sp, $sp, -4
	sw $ra, 0($sp)
	li $a2, 0x000020
	li $a1, 0
row:	li $a0, 0
column:	jal pixel
	addi $a0, $a0, 1
	blt $a0, 32, column
	addi $a1, $a1, 1
	blt $a1, 32, row
	lw $ra, 0($sp)
	addi $sp, $sp, 4
	jr $ra

fall:	addi $sp, $sp, -8
	sw $ra, 0($sp)
	sw $s0, 4($sp)
	li $s0, 0
drop:	lw $t2, drops($s0)
	addi $t2, $t2, 32
	blt $t2, 1024, falling
	andi $t2, $t2, 31
	lw $t3, player
	bne $t2, $t3, respawn
	lw $t3, caught
	addi $t3, $t3, 1
	sw $t3, caught
respawn:
	li $a0, 0
	li $a1, 256
	li $v0, 42
	syscall
	move $t2, $a0
falling:
	sw $t2, drops($s0)
	andi $a0, $t2, 31
	srl $a1, $t2, 5
	li $a2, 0x40a0ff
	jal pixel
	addi $s0, $s0, 4
	blt $s0, DROPS, drop
	lw $ra, 0($sp)
	lw $s0, 4($sp)
	addi $sp, $sp, 8
	jr $ra

# Paints column $a0 of row $a1 with the colour in $a2.
pixel:	sll $t0, $a1, 5
	add $t0, $t0, $a0
	sll $t0, $t0, 2
	add $t0, $t0, $gp
	sw $a2, 0($t0)
	jr $ra

wait:	addi $sp, $sp, -4
	sw $ra, 0($sp)
spin:	jal elapsed
	bltu $v0, 16, spin
	sw $a0, last
	lw $ra, 0($sp)
	addi $sp, $sp, 4
	jr $ra

# $a0 = the time, and $v0 = the milliseconds since the last frame.
elapsed:
	addi $sp, $sp, -4
	sw $s0, 0($sp)
	lw $s0, last
	li $v0, 30
	syscall
	subu $v0, $a0, $s0
	lw $s0, 0($sp)
	addi $sp, $sp, 4
	jr $ra
