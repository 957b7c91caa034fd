# A game as most students write one: a border drawn once, and balls that are rubbed out and drawn
# again in each frame, with a sleep between frames.
#
# Bitmap Display
# - Unit width in pixels: 1
# - Unit height in pixels: 1
# - Display width in pixels: 512
# - Display height in pixels: 256
# - Base Address for Display: 0x10040000 (heap)

        .eqv    DISPLAY 0x10040000

        .data
balls:  .word   20, 30, 3, 1,  90, 200, -2, 3,  300, 80, 1, -2,  400, 150, -3, -1   # x, y, dx, dy
end:

        .text
main:   li      $s0, 0
border: move    $a0, $s0
        li      $a1, 0
        li      $a2, 0x808080
        jal     square
        addiu   $s0, $s0, 16
        blt     $s0, 512, border

frame:  la      $s0, balls
ball:   li      $a2, 0
        jal     draw
        move    $a0, $s0
        li      $a1, 490
        jal     bounce
        addiu   $a0, $s0, 4
        li      $a1, 235
        jal     bounce
        li      $a2, 0xffc800
        jal     draw
        addiu   $s0, $s0, 16
        la      $t0, end
        bne     $s0, $t0, ball
        li      $a0, 16
        li      $v0, 32
        syscall
        j       frame

# Moves the coordinate at $a0 by its speed, and turns it round at 20 and at $a1.
bounce: lw      $t0, 0($a0)
        lw      $t1, 8($a0)
        addu    $t0, $t0, $t1
        sw      $t0, 0($a0)
        blt     $t0, 20, turn
        ble     $t0, $a1, moved
turn:   negu    $t1, $t1
        sw      $t1, 8($a0)
moved:  jr      $ra

# Draws the ball at $s0 in colour $a2.
draw:   addiu   $sp, $sp, -4
        sw      $ra, 0($sp)
        lw      $a0, 0($s0)
        lw      $a1, 4($s0)
        jal     square
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 4
        jr      $ra

# Fills 16 by 16 dots from ($a0, $a1) with colour $a2.
square: sll     $t0, $a1, 9
        addu    $t0, $t0, $a0
        sll     $t0, $t0, 2
        addiu   $t0, $t0, DISPLAY
        li      $t1, 16
row:    addiu   $t2, $t0, 64
dot:    sw      $a2, 0($t0)
        addiu   $t0, $t0, 4
        bne     $t0, $t2, dot
        addiu   $t0, $t0, 1984
        addiu   $t1, $t1, -1
        bnez    $t1, row
        jr      $ra
