# A sample submission that earns full marks.
        .data
label:  .asciiz "Sum: "
        .align  2
array:  .space  400

        .text
main:   li      $v0, 5
        syscall
        move    $a1, $v0
        li      $t0, 0
read:   beq     $t0, $a1, report
        li      $v0, 5
        syscall
        sll     $t1, $t0, 2
        sw      $v0, array($t1)
        addiu   $t0, $t0, 1
        j       read

report: la      $a0, array
        jal     sum
        move    $t0, $v0
        la      $a0, label
        li      $v0, 4
        syscall
        move    $a0, $t0
        li      $v0, 1
        syscall
        li      $v0, 10
        syscall

# sum($a0 = address, $a1 = count) -> $v0
sum:    li      $v0, 0
next:   beqz    $a1, done
        lw      $t0, 0($a0)
        addu    $v0, $v0, $t0
        addiu   $a0, $a0, 4
        addiu   $a1, $a1, -1
        j       next
done:   jr      $ra
