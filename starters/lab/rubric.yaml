# The assignment: read a count and that many numbers, and print "Sum: " and their sum, which a
# function sum(address, count) works out. Every key is explained in docs/teachers/rubric-file.md.
title: Sum
solution: solution.asm
limits:
  instructions: 1000000

checks:
  # Each NAME.in and NAME.out in tests/ is a check. Those in tests/hidden/ are secret.
  - folder: tests
    points: 1
    match: loose

  # Each case earns its share of the points.
  - name: sum adds the words of an array
    points: 3
    call: sum
    strayStores: false
    cases:
      - { args: [[10, -3, 35], 3], returns: 42 }
      - { args: [[], 0], returns: 0 }
      - { args: [[1, 2, 3, 4, 5, 6], 5], returns: solution }

  - name: Keeps the calling convention
    points: 2
    input: [2, 1, 2]
    convention: true

  - name: Does not multiply
    points: 1
    banned: [mul, mult, multu]
