# Centipede, for the 64x64 four-colour Keypad and LED Display Simulator.
#
# Shoot the red centipede before it reaches row 60. Left and right (A and D) move; up (W) or B
# fires. A mushroom is worth 1 point, a segment 5 and a whole centipede 100 more.
#
#   In Dotcade:  dotcade centipede.asm
#   In MARS:     use the Mars4_5-Pitt build. Open the simulator from the Tools menu, press
#                "Connect to MIPS", then assemble and run.
#
# The program has four parts:
#
#   Controller   keeps time, reads the keys and calls the model
#   Model        the rules: player, shots, centipedes and rounds
#   View         LEDs, sounds and the printed score
#   Driver       the only code that knows the device's addresses
#
# A place on the panel is one number, its cell: 64 * y + x, from the top left. The panel doubles
# as the map of the field, so a mushroom is nothing more than a green LED.
#
# Every function keeps the MIPS calling convention. Arguments go in $a0-$a3 and a result in $v0.
# A function restores each $s register that it uses, with $sp and $ra, and its caller trusts no
# other register after the call.

# The rules
.eqv SEGMENT_COUNT      10
.eqv MAX_SHOTS          2
.eqv FIRST_MUSHROOMS    10
.eqv MORE_MUSHROOMS     5
.eqv MUSHROOM_POINTS    1
.eqv SEGMENT_POINTS     5
.eqv ROUND_POINTS       100

# Times, in milliseconds
.eqv TICK_MS            20              # between two looks at the keys
.eqv FIRST_STEP_MS      200             # between two moves of the shots and centipedes
.eqv SPEED_UP_MS        20              # taken off the step each round
.eqv FASTEST_STEP_MS    20
.eqv MAX_LATE_MS        250

# The field
.eqv WIDTH              64
.eqv COLUMN_MASK        63              # cell & COLUMN_MASK is x
.eqv ROW_SHIFT          6               # cell >> ROW_SHIFT is y
.eqv NO_CELL            -1
.eqv FIRST_MUSHROOM_ROW 1
.eqv LOSING_ROW         60
.eqv MUZZLE_ROW         61
.eqv TIP_ROW            62
.eqv BASE_ROW           63
.eqv PLAYER_START_X     32
.eqv PLAYER_MIN_X       1
.eqv PLAYER_MAX_X       62

# What a cell holds is its colour
.eqv EMPTY              0               # off
.eqv SEGMENT            1               # red
.eqv SHOT               2               # yellow
.eqv PLAYER             2               # yellow
.eqv MUSHROOM           3               # green

# The device
.eqv KEY_STATUS         0xFFFF0000
.eqv KEY_CODE           0xFFFF0004
.eqv LED_START          0xFFFF0008
.eqv LED_END            0xFFFF0408
.eqv KEY_UP             0xE0
.eqv KEY_LEFT           0xE2
.eqv KEY_RIGHT          0xE3
.eqv KEY_CENTRE         0x42

# System calls, and General MIDI instruments
.eqv SYS_PRINT_STRING   4
.eqv SYS_EXIT           10
.eqv SYS_TIME           30
.eqv SYS_NOTE           31
.eqv SYS_SLEEP          32
.eqv SYS_RANDOM_BELOW   42
.eqv SQUARE_WAVE        80
.eqv GUNSHOT            127

        .data

# Controller
deadline:       .word   0               # the clock's reading at which the latest tick was due
step_clock:     .word   0               # milliseconds since the latest step

# Model
step_ms:        .word   FIRST_STEP_MS
score:          .word   0
player_x:       .word   PLAYER_START_X
shot_count:     .word   0
shots:          .word   0 : MAX_SHOTS   # their cells, oldest first

# Each segment's cell, front first, or NO_CELL once it is destroyed. A run of living segments is
# one centipede, so the gap that a hit leaves is all it takes to split one.
segments:       .word   NO_CELL : SEGMENT_COUNT
segments_end:   .word   NO_CELL         # a last gap, so that every run has an end

# View. A sound is its length in milliseconds, instrument and volume, then its pitches and a 0.
fire_sound:     .word   40, SQUARE_WAVE, 50,  84, 0
mushroom_sound: .word   50, SQUARE_WAVE, 70,  55, 0
segment_sound:  .word   90, GUNSHOT, 100,  64, 0
round_sound:    .word   300, SQUARE_WAVE, 70,  72, 76, 79, 84, 0
lost_sound:     .word   700, SQUARE_WAVE, 80,  54, 51, 48, 42, 0

dark_in_row:    .byte   WIDTH : WIDTH   # how many cells of each row of the field are empty
game_over_text: .asciiz "Game over. Score: "
digits:         .space  10              # filled backwards, so that they run into the newline
digits_end:     .asciiz "\n"

        .text
        .globl  main

# ==================================================================================================
# Controller
# ==================================================================================================

main:
        li      $v0, SYS_TIME
        syscall
        sw      $a0, deadline           # the game's time starts now
        jal     _clearLEDs
        lw      $a0, player_x
        jal     draw_player
        li      $a0, FIRST_MUSHROOMS
        jal     start_round

main_tick:
        jal     wait_for_tick
        jal     update_player           # the player acts on every tick,
        jal     step_is_due
        beqz    $v0, main_tick
        jal     update_shots            # and everything else only on a step
        jal     update_centipedes

        jal     lowest_segment
        beq     $v0, NO_CELL, main_round_won
        srl     $t0, $v0, ROW_SHIFT
        blt     $t0, LOSING_ROW, main_tick

        la      $a0, lost_sound
        jal     play_sound
        lw      $a0, score
        jal     print_score
        li      $v0, SYS_EXIT
        syscall

main_round_won:
        jal     win_round
        li      $a0, MORE_MUSHROOMS
        jal     start_round
        j       main_tick

# wait_for_tick()
# Sleeps until the next tick. Each deadline follows from the last one, not from the time now, so
# the game keeps its pace however long a tick's work takes.
wait_for_tick:
        lw      $t0, deadline
        addiu   $t0, $t0, TICK_MS
        sw      $t0, deadline
        li      $v0, SYS_TIME
        syscall                         # $a0 = the low word of the clock
        subu    $t1, $a0, $t0           # how late we are; a difference survives the clock's wrap
        bgez    $t1, wait_for_tick_late
        negu    $a0, $t1
        li      $v0, SYS_SLEEP
        syscall
        jr      $ra
wait_for_tick_late:
        ble     $t1, MAX_LATE_MS, wait_for_tick_done
        sw      $a0, deadline           # after a pause or a breakpoint, do not race to catch up
wait_for_tick_done:
        jr      $ra

# step_is_due() -> $v0 = 1 if the shots and centipedes move on this tick, or else 0
step_is_due:
        lw      $t0, step_clock
        addiu   $t0, $t0, TICK_MS
        lw      $t1, step_ms
        li      $v0, 0
        blt     $t0, $t1, step_is_due_done
        li      $t0, 0
        li      $v0, 1
step_is_due_done:
        sw      $t0, step_clock
        jr      $ra

# update_player()
# Acts on every key that is waiting.
update_player:
        addiu   $sp, $sp, -4
        sw      $ra, 0($sp)
update_player_key:
        jal     _getKeyPress
        beqz    $v0, update_player_done
        beq     $v0, KEY_LEFT, update_player_left
        beq     $v0, KEY_RIGHT, update_player_right
        beq     $v0, KEY_UP, update_player_fire
        beq     $v0, KEY_CENTRE, update_player_fire
        j       update_player_key
update_player_left:
        li      $a0, -1
        jal     move_player
        j       update_player_key
update_player_right:
        li      $a0, 1
        jal     move_player
        j       update_player_key
update_player_fire:
        jal     fire_shot
        j       update_player_key
update_player_done:
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 4
        jr      $ra

# ==================================================================================================
# Model: the player and the shots
# ==================================================================================================

# move_player($a0 = -1 for left or 1 for right)
# Moves the player one cell, unless a side is against the wall.
move_player:
        addiu   $sp, $sp, -4
        sw      $ra, 0($sp)
        lw      $t0, player_x
        addu    $t1, $t0, $a0
        blt     $t1, PLAYER_MIN_X, move_player_done
        bgt     $t1, PLAYER_MAX_X, move_player_done
        sw      $t1, player_x
        move    $a1, $a0
        move    $a0, $t0
        jal     slide_player
move_player_done:
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 4
        jr      $ra

# fire_shot()
# Puts a shot above the player, unless one is still there or all are in flight.
fire_shot:
        addiu   $sp, $sp, -8
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)             # the cell above the player
        lw      $t0, shot_count
        bge     $t0, MAX_SHOTS, fire_shot_done
        li      $t0, MUZZLE_ROW
        sll     $t0, $t0, ROW_SHIFT
        lw      $t1, player_x
        addu    $s0, $t0, $t1
        move    $a0, $s0
        jal     get_cell
        bne     $v0, EMPTY, fire_shot_done
        move    $a0, $s0
        jal     add_shot
        la      $a0, fire_sound
        jal     play_sound
fire_shot_done:
        lw      $s0, 4($sp)
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# update_shots()
# Moves each shot up one row, where it may hit something. The list is emptied, and the shots that
# fly on are added to it again. The oldest goes first, so one close behind it finds its way clear.
update_shots:
        addiu   $sp, $sp, -16
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)             # the address of the next shot
        sw      $s1, 8($sp)             # how many are left to move
        sw      $s2, 12($sp)            # the cell above this one
        la      $s0, shots
        lw      $s1, shot_count
        sw      $zero, shot_count
update_shots_next:
        beqz    $s1, update_shots_done
        lw      $a0, 0($s0)
        addiu   $s0, $s0, 4
        addiu   $s1, $s1, -1
        subiu   $s2, $a0, WIDTH
        li      $a1, EMPTY
        jal     set_cell
        bltz    $s2, update_shots_next  # past row 0
        move    $a0, $s2
        jal     get_cell
        move    $a0, $s2
        beq     $v0, SEGMENT, update_shots_segment
        beq     $v0, MUSHROOM, update_shots_mushroom
        jal     add_shot
        j       update_shots_next
update_shots_segment:
        jal     hit_segment
        j       update_shots_next
update_shots_mushroom:
        jal     hit_mushroom
        j       update_shots_next
update_shots_done:
        lw      $s2, 12($sp)
        lw      $s1, 8($sp)
        lw      $s0, 4($sp)
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 16
        jr      $ra

# add_shot($a0 = cell)
# Puts a shot at the end of the list, and lights it.
add_shot:
        addiu   $sp, $sp, -4
        sw      $ra, 0($sp)
        lw      $t0, shot_count
        sll     $t1, $t0, 2
        sw      $a0, shots($t1)
        addiu   $t0, $t0, 1
        sw      $t0, shot_count
        li      $a1, SHOT
        jal     set_cell
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 4
        jr      $ra

# spend_shot($a0 = cell)
# Takes the shot in that cell, if there is one, off the list. The cell is the caller's to fill.
spend_shot:
        lw      $t0, shot_count
        sll     $t0, $t0, 2             # the offset of the list's end
        li      $t1, 0                  # the offset to read from
        li      $t2, 0                  # the offset to write to
spend_shot_next:
        beq     $t1, $t0, spend_shot_done
        lw      $t3, shots($t1)
        addiu   $t1, $t1, 4
        beq     $t3, $a0, spend_shot_next
        sw      $t3, shots($t2)
        addiu   $t2, $t2, 4
        j       spend_shot_next
spend_shot_done:
        srl     $t2, $t2, 2
        sw      $t2, shot_count
        jr      $ra

# hit_mushroom($a0 = cell)
hit_mushroom:
        addiu   $sp, $sp, -4
        sw      $ra, 0($sp)
        li      $a1, EMPTY
        jal     set_cell
        li      $a0, MUSHROOM_POINTS
        jal     add_points
        la      $a0, mushroom_sound
        jal     play_sound
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 4
        jr      $ra

# hit_segment($a0 = cell)
# Turns the segment in that cell into a mushroom. The one behind it, if any, is now a head.
hit_segment:
        addiu   $sp, $sp, -4
        sw      $ra, 0($sp)
        la      $t0, segments
hit_segment_find:
        lw      $t1, 0($t0)
        beq     $t1, $a0, hit_segment_found
        addiu   $t0, $t0, 4
        j       hit_segment_find
hit_segment_found:
        li      $t1, NO_CELL
        sw      $t1, 0($t0)
        li      $a1, MUSHROOM
        jal     set_cell
        li      $a0, SEGMENT_POINTS
        jal     add_points
        la      $a0, segment_sound
        jal     play_sound
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 4
        jr      $ra

# add_points($a0 = points)
add_points:
        lw      $t0, score
        addu    $t0, $t0, $a0
        sw      $t0, score
        jr      $ra

# ==================================================================================================
# Model: the centipedes
# ==================================================================================================

# update_centipedes()
# Moves each centipede one cell. A head is a segment with a gap in front of it. Each entry is read
# before its centipede moves, so a head that runs into a shot gives the rest no second move.
update_centipedes:
        addiu   $sp, $sp, -12
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)             # the address of this entry
        sw      $s1, 8($sp)             # what the latest entry held
        la      $s0, segments
        li      $s1, NO_CELL
update_centipedes_entry:
        move    $t0, $s1
        lw      $s1, 0($s0)
        bne     $t0, NO_CELL, update_centipedes_next
        beq     $s1, NO_CELL, update_centipedes_next
        move    $a0, $s0
        jal     move_centipede
update_centipedes_next:
        addiu   $s0, $s0, 4
        la      $t0, segments_end
        bne     $s0, $t0, update_centipedes_entry
        lw      $s1, 8($sp)
        lw      $s0, 4($sp)
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 12
        jr      $ra

# move_centipede($a0 = the address of its head's entry)
# However long it is, only two LEDs change: the tail's goes out and the one ahead lights.
move_centipede:
        addiu   $sp, $sp, -16
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)             # the address of an entry
        sw      $s1, 8($sp)             # the cell that the head wants
        sw      $s2, 12($sp)            # what is in that cell
        move    $s0, $a0
        lw      $a0, 0($s0)
        jal     wanted_cell
        move    $s1, $v0
        move    $a0, $s1
        jal     get_cell
        move    $s2, $v0
        beq     $s2, SEGMENT, move_centipede_done       # wait for the way to clear

        move    $a0, $s1                # each segment takes the cell that the one before it left
move_centipede_follow:
        lw      $t0, 0($s0)
        beq     $t0, NO_CELL, move_centipede_draw
        sw      $a0, 0($s0)
        move    $a0, $t0
        addiu   $s0, $s0, 4
        j       move_centipede_follow

move_centipede_draw:
        li      $a1, EMPTY              # $a0 is now the cell that the tail left
        jal     set_cell
        move    $a0, $s1
        beq     $s2, SHOT, move_centipede_hit
        li      $a1, SEGMENT            # this also erases a mushroom that the head drops onto
        jal     set_cell
        j       move_centipede_done
move_centipede_hit:
        jal     spend_shot
        move    $a0, $s1
        jal     hit_segment
move_centipede_done:
        lw      $s2, 12($sp)
        lw      $s1, 8($sp)
        lw      $s0, 4($sp)
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 16
        jr      $ra

# wanted_cell($a0 = a head's cell) -> $v0 = the cell that it wants next
# Even rows run right and odd rows left. An edge or a mushroom ahead sends the head down a row.
wanted_cell:
        addiu   $sp, $sp, -12
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)             # the cell below
        sw      $s1, 8($sp)             # the cell ahead
        addiu   $s0, $a0, WIDTH
        srl     $t0, $a0, ROW_SHIFT
        andi    $t1, $t0, 1
        addiu   $s1, $a0, 1
        beqz    $t1, wanted_cell_look
        addiu   $s1, $a0, -1
wanted_cell_look:
        srl     $t1, $s1, ROW_SHIFT
        bne     $t1, $t0, wanted_cell_drop              # off the end of the row
        move    $a0, $s1
        jal     get_cell
        beq     $v0, MUSHROOM, wanted_cell_drop
        move    $v0, $s1
        j       wanted_cell_done
wanted_cell_drop:
        move    $v0, $s0
wanted_cell_done:
        lw      $s1, 8($sp)
        lw      $s0, 4($sp)
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 12
        jr      $ra

# lowest_segment() -> $v0 = the cell of a segment on the lowest row, or NO_CELL if none is left
lowest_segment:
        li      $v0, NO_CELL
        la      $t0, segments
        la      $t1, segments_end
lowest_segment_entry:
        lw      $t2, 0($t0)
        ble     $t2, $v0, lowest_segment_next
        move    $v0, $t2
lowest_segment_next:
        addiu   $t0, $t0, 4
        bne     $t0, $t1, lowest_segment_entry
        jr      $ra

# ==================================================================================================
# Model: rounds and mushrooms
# ==================================================================================================

# win_round()
# Pays for a destroyed centipede, and makes the next one faster.
win_round:
        addiu   $sp, $sp, -4
        sw      $ra, 0($sp)
        li      $a0, ROUND_POINTS
        jal     add_points
        la      $a0, round_sound
        jal     play_sound
        lw      $t0, step_ms
        subiu   $t0, $t0, SPEED_UP_MS
        blt     $t0, FASTEST_STEP_MS, win_round_done
        sw      $t0, step_ms
win_round_done:
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 4
        jr      $ra

# start_round($a0 = how many mushrooms to add)
# Lays a new centipede in the top left corner, over whatever is there, and then the mushrooms.
start_round:
        addiu   $sp, $sp, -16
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)             # the mushrooms still to add
        sw      $s1, 8($sp)             # the address of a segment's entry
        sw      $s2, 12($sp)            # its cell, which on row 0 is its x
        move    $s0, $a0
        la      $s1, segments
        li      $s2, SEGMENT_COUNT
start_round_segment:
        addiu   $s2, $s2, -1
        sw      $s2, 0($s1)
        addiu   $s1, $s1, 4
        move    $a0, $s2
        jal     spend_shot
        move    $a0, $s2
        li      $a1, SEGMENT
        jal     set_cell
        bnez    $s2, start_round_segment
start_round_mushroom:
        beqz    $s0, start_round_done
        addiu   $s0, $s0, -1
        jal     random_empty_cell
        beq     $v0, NO_CELL, start_round_done
        move    $a0, $v0
        li      $a1, MUSHROOM
        jal     set_cell
        j       start_round_mushroom
start_round_done:
        lw      $s2, 12($sp)
        lw      $s1, 8($sp)
        lw      $s0, 4($sp)
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 16
        jr      $ra

# random_empty_cell() -> $v0 = an empty cell of rows 1 to 59, or NO_CELL if there is none
# Trying random cells until one is empty might never end. This draws one number, n, and finds the
# nth empty cell. The counts in dark_in_row let it skip whole rows, and search only the last.
random_empty_cell:
        addiu   $sp, $sp, -12
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)             # the empty cells still to pass
        sw      $s1, 8($sp)             # the cell being looked at
        li      $t0, FIRST_MUSHROOM_ROW
        li      $t1, LOSING_ROW
        li      $a1, 0
random_empty_cell_count:
        lbu     $t2, dark_in_row($t0)
        addu    $a1, $a1, $t2
        addiu   $t0, $t0, 1
        bne     $t0, $t1, random_empty_cell_count
        li      $s1, NO_CELL
        beqz    $a1, random_empty_cell_done

        li      $a0, 0                  # the stream of random numbers; $a1 is the bound
        li      $v0, SYS_RANDOM_BELOW
        syscall
        move    $s0, $a0

        li      $t0, FIRST_MUSHROOM_ROW
random_empty_cell_row:
        lbu     $t2, dark_in_row($t0)
        blt     $s0, $t2, random_empty_cell_search
        subu    $s0, $s0, $t2
        addiu   $t0, $t0, 1
        j       random_empty_cell_row

random_empty_cell_search:
        sll     $s1, $t0, ROW_SHIFT
random_empty_cell_look:
        move    $a0, $s1
        jal     get_cell
        bne     $v0, EMPTY, random_empty_cell_next
        beqz    $s0, random_empty_cell_done
        addiu   $s0, $s0, -1
random_empty_cell_next:
        addiu   $s1, $s1, 1
        j       random_empty_cell_look

random_empty_cell_done:
        move    $v0, $s1
        lw      $s1, 8($sp)
        lw      $s0, 4($sp)
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 12
        jr      $ra

# ==================================================================================================
# View
# ==================================================================================================

# get_cell($a0 = cell) -> $v0 = what it holds
get_cell:
        addiu   $sp, $sp, -4
        sw      $ra, 0($sp)
        srl     $a1, $a0, ROW_SHIFT
        andi    $a0, $a0, COLUMN_MASK
        jal     _getLED
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 4
        jr      $ra

# set_cell($a0 = cell, $a1 = what it is to hold)
# Shows the change, and keeps dark_in_row true.
set_cell:
        addiu   $sp, $sp, -12
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)             # the cell
        sw      $s1, 8($sp)             # what it is to hold
        move    $s0, $a0
        move    $s1, $a1
        jal     get_cell
        sltiu   $t0, $v0, 1             # 1 if it was empty
        sltiu   $t1, $s1, 1             # 1 if it will be
        srl     $a1, $s0, ROW_SHIFT
        lbu     $t2, dark_in_row($a1)
        subu    $t2, $t2, $t0
        addu    $t2, $t2, $t1
        sb      $t2, dark_in_row($a1)
        andi    $a0, $s0, COLUMN_MASK
        move    $a2, $s1
        jal     _setLED
        lw      $s1, 8($sp)
        lw      $s0, 4($sp)
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 12
        jr      $ra

# draw_player($a0 = x)
# Lights the triangle: a tip above a base of three.
draw_player:
        addiu   $sp, $sp, -8
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)             # x
        move    $s0, $a0
        li      $a1, TIP_ROW
        li      $a2, PLAYER
        jal     _setLED
        addiu   $a0, $s0, -1
        li      $a1, BASE_ROW
        li      $a2, PLAYER
        jal     _setLED
        move    $a0, $s0
        li      $a1, BASE_ROW
        li      $a2, PLAYER
        jal     _setLED
        addiu   $a0, $s0, 1
        li      $a1, BASE_ROW
        li      $a2, PLAYER
        jal     _setLED
        lw      $s0, 4($sp)
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# slide_player($a0 = the old x, $a1 = -1 for left or 1 for right)
# Puts out only the two LEDs that the triangle leaves behind, so that it does not flicker.
slide_player:
        addiu   $sp, $sp, -12
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)             # the old x
        sw      $s1, 8($sp)             # the direction
        move    $s0, $a0
        move    $s1, $a1
        li      $a1, TIP_ROW
        li      $a2, EMPTY
        jal     _setLED
        subu    $a0, $s0, $s1
        li      $a1, BASE_ROW
        li      $a2, EMPTY
        jal     _setLED
        addu    $a0, $s0, $s1
        jal     draw_player
        lw      $s1, 8($sp)
        lw      $s0, 4($sp)
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 12
        jr      $ra

# play_sound($a0 = the address of a sound)
# Starts all its pitches together. The call does not wait for them to end.
play_sound:
        lw      $a1, 0($a0)             # length
        lw      $a2, 4($a0)             # instrument
        lw      $a3, 8($a0)             # volume
        addiu   $t0, $a0, 12
play_sound_pitch:
        lw      $a0, 0($t0)
        beqz    $a0, play_sound_done
        li      $v0, SYS_NOTE
        syscall
        addiu   $t0, $t0, 4
        j       play_sound_pitch
play_sound_done:
        jr      $ra

# print_score($a0 = score)
# Prints the last line. Dividing by ten gives the digits from right to left.
print_score:
        la      $t0, digits_end
        li      $t1, 10
print_score_digit:
        divu    $a0, $t1
        mflo    $a0
        mfhi    $t2
        addiu   $t2, $t2, '0'
        addiu   $t0, $t0, -1
        sb      $t2, 0($t0)
        bnez    $a0, print_score_digit
        la      $a0, game_over_text
        li      $v0, SYS_PRINT_STRING
        syscall
        move    $a0, $t0
        li      $v0, SYS_PRINT_STRING
        syscall
        jr      $ra

# ==================================================================================================
# Driver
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
