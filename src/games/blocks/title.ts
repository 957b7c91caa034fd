export const LOGO = [
  '##. #.. ### ### #.# ###',
  '#.# #.. #.# #.. #.# #..',
  '##. #.. #.# #.. ##. ###',
  '#.# #.. #.# #.. #.# ..#',
  '##. ### ### ### #.# ###',
];

/** A game under way, below the name: `o` has settled, `#` is falling and `.` is its ghost. */
export const HEAP = [
  ' #                                     ## ',
  ' ##                                    ## ',
  ' #                                        ',
  '                                          ',
  'o.                                     ..o',
  'o.. o                              oo  ..o',
  'o.ooooo    oo         o      ooo  oooooooo',
  'ooooooooo oooooo  ooooooo  ooooo oooooooo ',
  'oooo ooooooooooo oooooooooooooooooooo oooo',
];
