/**
 * The characters in the ROMs of the HD44780 and the T6963C. They are drawn for Dotcade, so they
 * differ a little from the chips' own. Each is followed by its rows from the top, a base-32 digit
 * a row, with the left dot worth 16.
 */
const GLYPHS = `
  !4444404 "aaa0000 #aavavaa $4fke5u4 %op248j3 &cik8lid '4480000 (2488842 )8422248 *04lel40
  +044v440 ,0000c48 -000v000 .00000cc /01248g0 0ehjlphe 14c4444e 2eh1248v 3eh161he 426aiv22
  5vgu11he 668guhhe 7v124888 8ehhehhe 9ehhf12c :0cc0cc0 ;0cc0c48 <248g842 =00v0v00 >8421248
  ?eh12404 @ehnlnge Aehhvhhh Buhhuhhu Cehggghe Dsihhhis Evgguggv Fvgguggg Gehgnhhf Hhhhvhhh
  Ie44444e J72222ic Khikokih Lggggggv Mhrllhhh Nhhpljhh Oehhhhhe Puhhuggg Qehhhlid Ruhhukih
  Sfgge11u Tv444444 Uhhhhhhe Vhhhhha4 Whhhllla Xhha4ahh Yhhha444 Zv1248gv [e88888e \\0g84210
  ]e22222e ^4ah0000 _000000v \`8420000 a00e1fhf bggmphhu c00egghe d11djhhf e00ehvge f698s888
  g0fhhf1e hggmphhh i40c444e j20622ic kggikoki lc44444e m00qllhh n00mphhh o00ehhhe p00uhugg
  q00fhf11 r00mpggg s00fge1u t88s8896 u00hhhjd v00hhha4 w00hhlla x00ha4ah y00hhf1e z00v248v
  {2448442 |4444444 }8442448 ~008l200 ¥hav4v44 →042v240 ←048v840 °sks0000 ÷040v040 █vvvvvvvv
  ｡0000sks ｢7444000 ｣000444s ､0000g84 ･000cc00 ｦ0v1v124 ｧ00v1648 ｨ0024ck4 ｩ004vh16 ｪ000v44v
  ｫ002v6ai ｬ008v9a8 ｭ000e22v ｮ00u2u2u ｯ000ll16 ｰ000v000 ｱv156448 ｲ124ck44 ｳ4vhh124 ｴ0v4444v
  ｵ2v26ai2 ｶ8v9999i ｷ4v4v444 ｸ0f9h12c ｹ8fi2224 ｺ0v1111v ｻavaa248 ｼ0o1p12s ｽ0v124ah ｾ8v9a887
  ｿ0hh912c ﾀ0f9l32c ﾁ2s4v448 ﾂ0lll124 ﾃe0v4448 ﾄ888ca88 ﾅ44v448g ﾆ0e0000v ﾇ0v1a4ag ﾈ4v24el4
  ﾉ2222248 ﾊ042hhhh ﾋggvgggf ﾌ0v1112c ﾍ08k2110 ﾎ4v44ll4 ﾏ0v11a42 ﾐ0e0e0e1 ﾑ048ghv1 ﾒ011a4ag
  ﾓ0v8v887 ﾔ88v9a88 ﾕ0e2222v ﾖ0v1v11v ﾗe0v1124 ﾘiiii248 ﾙ04kkllm ﾚ0gghiko ﾛ0vhhhhv ﾜ0vhh124
  ﾝ0o0112s ﾞ4i80000 α00diiid βehuhhugg ε00egsge μ00hhhjtg σ00fiiic ρ00ehhhug √0744k84 ⁻02q2000
  ˣk8k0000 ¢4ekkle4 £69s889m θehhvhhe ∞00alla0 Ωehhhaar Σvg848gv π00vaaaj ẍv0ha4ah 千1u4v444
  万v8f999h 円vllvhhj ₧sisinii ƒ354e4ko Çehgghe4c ç0egghe4c Äh4ahvhh Å4a4ehvh Æ7cknskn É24vgugv
  Öhehhhhe Üh0hhhhe à84e1fhf â4ae1fhf äa0e1fhf åeae1fhf æ00q5ekb è84ehvge é24ehvge ê4aehvge
  ëa0ehvge ì840c44e î4a0c44e ïa0c444e ñdi0mphh ò840ehhe ô4a0ehhe öa0ehhhe ù84hhhjd û4a0hhjd
  üa0hhhjd ÿa0hhf1e`;

export const GLYPH_WIDTH = 5;
export const GLYPH_HEIGHT = 8;

/** A character ROM with these characters in order: a byte for each row. Unknown ones are blank. */
export function characterRom(characters: string): Uint8Array {
  const glyphs = new Map(GLYPHS.split(/\s+/).map((entry) => [entry[0], entry.slice(1)]));
  return new Uint8Array(characters.length * GLYPH_HEIGHT).map((_, at) => {
    const rows = glyphs.get(characters[Math.floor(at / GLYPH_HEIGHT)]);
    return Number.parseInt(rows?.[at % GLYPH_HEIGHT] ?? '0', 32);
  });
}

/** The characters from one code point to another, both included. */
export function characterRange(first: number, last: number): string {
  return String.fromCharCode(...Array.from({ length: last - first + 1 }, (_, i) => first + i));
}
