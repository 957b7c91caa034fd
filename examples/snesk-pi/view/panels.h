// The framed panels that lie over the field, and the parts that the title shares with them.
#pragma once
#include "game/controller.h"
#include "tiles.h"

// An empty frame, centred across the field.
void compose_panel(int top, int width, int height);
void compose_menu(Cell cell, const char *const items[MENU_ITEMS]);
// What each power-up does, on every other row.
void compose_legend(int top);
// A centred line that pulses.
void compose_prompt(int row, const char *text);

void compose_card(void);
void compose_crash(void);
void compose_cleared(void);
void compose_pause(void);
void compose_loss(void);
void compose_win(void);
