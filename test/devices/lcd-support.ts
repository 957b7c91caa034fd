/** Sends bytes to a controller: a number is a command, and an array or a string is data. */
export function send(lcd, ...items) {
  for (const item of items) {
    if (typeof item === 'number') lcd.command(item);
    else
      for (const byte of typeof item === 'string' ? Buffer.from(item, 'latin1') : item)
        lcd.write(byte);
  }
  return lcd;
}

/** A rectangle of the picture, as rows of `#` and `.`. */
export function artOf(lcd, left, top, width, height) {
  const screen = lcd.screen();
  return Array.from({ length: height }, (_, y) => {
    const start = (top + y) * screen.width + left;
    return [...screen.pixels.subarray(start, start + width)].map((dot) => '.#'[dot]).join('');
  });
}
