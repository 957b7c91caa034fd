# Eat the green LED before time runs out. The arrows, or W, A, S and D, move the yellow one.
#
#   In Dotcade:  dotcade main.asm
#   In MARS:     use the Mars4_5-Pitt build. Open the Keypad and LED Display Simulator from the
#                Tools menu, press "Connect to MIPS", then assemble and run.
#
# The LED and key routines are at the end of the file. They change only $v0 and $t registers.

.eqv OFF                0
.eqv RED                1
.eqv YELLOW             2
.eqv GREEN              3

.eqv SIZE               64              # LEDs along each side
.eqv CLOCK_ROW          63              # the red bar here is the time that is left
.eqv TICK_MS            20              # between two looks at the keys
.eqv TICKS_AN_LED       25              # so the bar lasts 32 s

.eqv KEY_STATUS         0xFFFF0000
.eqv KEY_CODE           0xFFFF0004
.eqv LED_START          0xFFFF0008
.eqv LED_END            0xFFFF0408
.eqv KEY_UP             0xE0
.eqv KEY_DOWN           0xE1
.eqv KEY_LEFT           0xE2
.eqv KEY_RIGHT          0xE3
.eqv KEY_CENTRE         0x42

.eqv SYS_PRINT_INT      1
.eqv SYS_PRINT_STRING   4
.eqv SYS_EXIT           10
.eqv SYS_NOTE           31
.eqv SYS_SLEEP          32
.eqv SYS_RANDOM_BELOW   42

        .data
player_x:       .word   32
player_y:       .word   32
score:          .word   0
score_text:     .asciiz "Time is up. Score: "
newline:        .asciiz "\n"

        .text
        .globl  main
main:
        jal     _clearLEDs
        li      $s0, 0                  # how many LEDs the bar has
main_bar:
        move    $a0, $s0
        li      $a1, CLOCK_ROW
        li      $a2, RED
        jal     _setLED
        addiu   $s0, $s0, 1
        blt     $s0, SIZE, main_bar

        li      $a0, YELLOW
        jal     draw_player
        jal     place_food

main_next_led:
        li      $s1, TICKS_AN_LED
main_tick:
        jal     update_player
        li      $a0, TICK_MS
        li      $v0, SYS_SLEEP
        syscall
        addiu   $s1, $s1, -1
        bnez    $s1, main_tick

        addiu   $s0, $s0, -1
        move    $a0, $s0
        li      $a1, CLOCK_ROW
        li      $a2, OFF
        jal     _setLED
        bnez    $s0, main_next_led

        la      $a0, score_text
        li      $v0, SYS_PRINT_STRING
        syscall
        lw      $a0, score
        li      $v0, SYS_PRINT_INT
        syscall
        la      $a0, newline
        li      $v0, SYS_PRINT_STRING
        syscall
        li      $v0, SYS_EXIT
        syscall

# update_player()
# Moves one LED for a key, and eats what is there.
update_player:
        addiu   $sp, $sp, -12
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        sw      $s1, 8($sp)

        jal     _getKeyPress
        beqz    $v0, update_player_done
        lw      $s0, player_x
        lw      $s1, player_y
        seq     $t0, $v0, KEY_RIGHT
        addu    $s0, $s0, $t0
        seq     $t0, $v0, KEY_LEFT
        subu    $s0, $s0, $t0
        seq     $t0, $v0, KEY_DOWN
        addu    $s1, $s1, $t0
        seq     $t0, $v0, KEY_UP
        subu    $s1, $s1, $t0
        bgeu    $s0, SIZE, update_player_done           # unsigned, so -1 is too large as well
        bgeu    $s1, CLOCK_ROW, update_player_done

        li      $a0, OFF
        jal     draw_player
        sw      $s0, player_x
        sw      $s1, player_y
        move    $a0, $s0
        move    $a1, $s1
        jal     _getLED
        move    $s0, $v0                # what was there
        li      $a0, YELLOW
        jal     draw_player
        bne     $s0, GREEN, update_player_done

        lw      $t0, score
        addiu   $t0, $t0, 1
        sw      $t0, score
        li      $a0, 84                 # pitch
        li      $a1, 80                 # milliseconds
        li      $a2, 80                 # instrument: a square wave
        li      $a3, 70                 # volume
        li      $v0, SYS_NOTE
        syscall
        jal     place_food

update_player_done:
        lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        lw      $s1, 8($sp)
        addiu   $sp, $sp, 12
        jr      $ra

# draw_player($a0 = colour)
draw_player:
        addiu   $sp, $sp, -4
        sw      $ra, 0($sp)
        move    $a2, $a0
        lw      $a0, player_x
        lw      $a1, player_y
        jal     _setLED
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 4
        jr      $ra

# place_food()
# Lights a green LED at random, anywhere but under the player.
place_food:
        addiu   $sp, $sp, -4
        sw      $ra, 0($sp)
place_food_again:
        li      $a0, 0                  # the random stream
        li      $a1, SIZE
        li      $v0, SYS_RANDOM_BELOW
        syscall
        move    $t0, $a0
        li      $a0, 0
        li      $a1, CLOCK_ROW
        syscall
        move    $a1, $a0
        move    $a0, $t0
        lw      $t0, player_x
        lw      $t1, player_y
        bne     $a0, $t0, place_food_here
        beq     $a1, $t1, place_food_again
place_food_here:
        li      $a2, GREEN
        jal     _setLED
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 4
        jr      $ra

# ==================================================================================================
# The LED and key routines
#
# A row of the panel is 16 bytes. A byte holds four LEDs of two bits each, the leftmost in the top
# two, so LED (x, y) is in byte LED_START + 16 * y + x / 4, at bit 6 - 2 * (x % 4).
# ==================================================================================================

# _setLED($a0 = x, $a1 = y, $a2 = colour: 0 off, 1 red, 2 yellow or 3 green)
_setLED:
        sll     $t0, $a1, 4
        srl     $t1, $a0, 2
        addu    $t0, $t0, $t1
        li      $t1, LED_START
        addu    $t0, $t0, $t1           # the byte's address
        not     $t1, $a0
        andi    $t1, $t1, 3             # 3 - x % 4
        sll     $t1, $t1, 1             # the LED's lower bit
        lbu     $t2, 0($t0)
        li      $t3, 3
        sllv    $t3, $t3, $t1
        not     $t3, $t3
        and     $t2, $t2, $t3           # keep the other three LEDs
        sllv    $t3, $a2, $t1
        or      $t2, $t2, $t3
        sb      $t2, 0($t0)
        jr      $ra

# _getLED($a0 = x, $a1 = y) -> $v0 = colour
_getLED:
        sll     $t0, $a1, 4
        srl     $t1, $a0, 2
        addu    $t0, $t0, $t1
        li      $t1, LED_START
        addu    $t0, $t0, $t1           # the byte's address
        not     $t1, $a0
        andi    $t1, $t1, 3
        sll     $t1, $t1, 1             # the LED's lower bit
        lbu     $t2, 0($t0)
        srlv    $t2, $t2, $t1
        andi    $v0, $t2, 3
        jr      $ra

# _clearLEDs()
# MARS keeps showing the last run's picture until it is drawn over.
_clearLEDs:
        li      $t0, LED_START
        li      $t1, LED_END
_clearLEDs_word:
        sw      $zero, 0($t0)
        addiu   $t0, $t0, 4
        bne     $t0, $t1, _clearLEDs_word
        jr      $ra

# _getKeyPress() -> $v0 = the waiting key's code, or 0 if there is none
_getKeyPress:
        lw      $t0, KEY_STATUS
        andi    $v0, $t0, 1
        beqz    $v0, _getKeyPress_done
        lw      $v0, KEY_CODE           # reading the code clears the status bit
_getKeyPress_done:
        jr      $ra
