# Expect the cause: main runs on into "dbl".
main: li $a0,3
 jal dbl
 move $a0,$v0
 li $v0,1
 syscall
dbl: add $v0,$a0,$a0
 jr $ra
