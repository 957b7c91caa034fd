# A hard case for rewind: a game that never sleeps and repaints the whole of a large display, so
# that no page of it is the same from one keyframe to the next. W and S fly the ship.
#
# Bitmap Display
# - Unit width in pixels: 1
# - Unit height in pixels: 1
# - Display width in pixels: 512
# - Display height in pixels: 256
# - Base Address for Display: 0x10040000 (heap)

        .eqv    DISPLAY 0x10040000
        .eqv    KEYBOARD 0xffff0000

        li      $s0, 0                  # frames so far
        li      $s1, 128                # the ship's row
frame:  lw      $t0, KEYBOARD
        andi    $t0, $t0, 1
        beqz    $t0, paint
        li      $t0, KEYBOARD
        lw      $t0, 4($t0)
        beq     $t0, 'w', climb
        bne     $t0, 's', paint
        addiu   $s1, $s1, 16
climb:  addiu   $s1, $s1, -8
        andi    $s1, $s1, 255

paint:  li      $t0, DISPLAY
        li      $t1, 0                  # row
row:    li      $t2, 0                  # column
tile:   addu    $t3, $t2, $s0           # tiles of 16 dots, scrolling left
        srl     $t3, $t3, 4
        srl     $t4, $t1, 4
        mul     $t3, $t3, 37
        xor     $t3, $t3, $t4
        andi    $t3, $t3, 7
        mul     $t3, $t3, 0x081420
        subu    $t4, $t1, $s1
        bgeu    $t4, 8, dots
        bgeu    $t2, 16, dots
        li      $t3, 0xffc800           # the ship
dots:   sw      $t3, 0($t0)
        sw      $t3, 4($t0)
        sw      $t3, 8($t0)
        sw      $t3, 12($t0)
        addiu   $t0, $t0, 16
        addiu   $t2, $t2, 4
        blt     $t2, 512, tile
        addiu   $t1, $t1, 1
        blt     $t1, 256, row
        addiu   $s0, $s0, 4
        j       frame
