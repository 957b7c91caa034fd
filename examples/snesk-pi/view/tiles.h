// The screen as a grid of cells. Each picture is composed whole, which keeps the views simple, but
// only the cells that differ from the last picture are drawn, which keeps them quick.
#pragma once
#include "game/field.h"
#include "palette.h"
#include "sprites.h"

// The strip is one more row of cells, set a little below the field.
#define STRIP_ROW ROWS

void tiles_init(void);
// Starts a picture with the bare chequerboard.
void tiles_begin(void);
// Draws what has changed.
void tiles_show(void);

// Empties a cell, and colours its background. All the others keep the background that they find.
void put_paper(Cell cell, Colour paper);
void put_sprite(Cell cell, SpriteId sprite, Colour ink);
void put_text(Cell cell, const char *text, Colour ink);
void put_centred(int row, const char *text, Colour ink);
// Writes a number in so many digits, with leading zeros.
void put_number(Cell cell, int value, int digits, Colour ink);
int count_digits(int value);

// These are twice the size, and take the next row too.
void put_large_sprite(Cell cell, SpriteId sprite, Colour ink);
void put_heading(int row, const char *text, Colour ink);
