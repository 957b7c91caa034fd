export const HELP = `Usage: dotcade mars [OPTION...] FILE... [pa ARGUMENT...]

Stands in for java -jar Mars.jar. Options take no dash, in any order and either letter case.

  a                    assemble only
  p                    assemble every .asm and .s file beside the first
  sm                   start at the global label main
  db                   delayed branching
  smc                  allow self-modifying code
  np                   allow no pseudo-instructions
  we                   take warnings for errors
  mc LAYOUT            Default, CompactDataAtZero or CompactTextAtZero
  N                    stop after N instructions, for N above 31
  pa ARGUMENT...       give the rest of the line to the program

  nc                   print no banner
  me                   print all but the program's own output on stderr
  aeN, seN             exit with N after an error in assembly, or in the run (else with 0)
  ic                   print the number of instructions run
  $t0, t0, f2          print a register after the run
  FROM-TO              print these words of memory after the run
  hex, dec, ascii      print values so
  b                    print values without their names
  dump WHAT FORMAT FILE
                       save .text, .data or FROM-TO at the end, as AsciiText, Binary,
                       BinaryText, HEX, HexText or SegmentWindow

  --set dialect=NAME   mars, or for the Pitt fork: pitt, pitt-2020, pitt-2019 or pitt-2018
  --seed N             fix every random number`;
