# Reads N and counts the steps, up to 100 each, that N x N points of the Mandelbrot set take to escape. The
# steps are in doubles, and a running mean of the counts is kept in floats. Prints a hash of both.
# Stresses the FPU.
	.data
four:	.double 4.0
width:	.double 2.5
corner:	.double -2.0, -1.25
keep:	.float 0.875
	.text
	.globl main
main:	li $v0, 5
	syscall
	move $s7, $v0			# N
	l.d $f20, four
	mtc1 $s7, $f0
	cvt.d.w $f0, $f0
	l.d $f22, width
	div.d $f22, $f22, $f0		# from one point to the next
	l.s $f28, keep
	mtc1 $zero, $f30		# mean
	li $s2, 0			# hash
	li $t8, 100
	li $t9, 31
	l.d $f26, corner+8		# y
	move $s0, $s7
row:	l.d $f24, corner		# x
	move $s1, $s7
point:	mov.d $f0, $f24
	mov.d $f2, $f26
	li $t0, 0
step:	mul.d $f4, $f0, $f0
	mul.d $f6, $f2, $f2
	add.d $f8, $f4, $f6
	c.lt.d $f20, $f8
	bc1t escaped
	mul.d $f2, $f0, $f2
	add.d $f2, $f2, $f2
	add.d $f2, $f2, $f26
	sub.d $f0, $f4, $f6
	add.d $f0, $f0, $f24
	addiu $t0, $t0, 1
	bne $t0, $t8, step
escaped:
	mtc1 $t0, $f10
	cvt.s.w $f10, $f10
	mul.s $f30, $f30, $f28
	add.s $f30, $f30, $f10
	mfc1 $t1, $f30
	mul $s2, $s2, $t9
	addu $s2, $s2, $t1
	add.d $f24, $f24, $f22
	addiu $s1, $s1, -1
	bnez $s1, point
	add.d $f26, $f26, $f22
	addiu $s0, $s0, -1
	bnez $s0, row
	move $a0, $s2
	li $v0, 1			# print the checksum in $a0
	syscall
	li $a0, 10
	li $v0, 11
	syscall
	li $v0, 10
	syscall
