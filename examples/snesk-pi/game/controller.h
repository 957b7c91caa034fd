// The stages of a game, from the title to the score, and what the pad does in each.
#pragma once
#include "drivers/pad.h"
#include "rules.h"

typedef enum {
    STAGE_TITLE,
    STAGE_HELP,
    STAGE_CARD, // tells a round's goal, and waits for a press
    STAGE_PLAYING,
    STAGE_CRASHED,
    STAGE_READY, // waits for a press after a crash
    STAGE_CLEARED,
    STAGE_PAUSED,
    STAGE_WON,
    STAGE_LOST,
} Stage;

// Both menus have this many items.
#define MENU_ITEMS 3
enum { ITEM_PLAY, ITEM_LEVEL, ITEM_HELP };
enum { ITEM_RESUME, ITEM_RESTART, ITEM_QUIT };

typedef struct {
    Stage stage;
    int item; // the one under the menu's cursor
    Level level;
    int best[LEVELS];
    bool is_record; // whether the last win beat the best score
    bool beat;      // flips to and fro, for things that wave and pulse
} Session;

extern Session session;

// Plays one frame, and says whether the picture may have changed.
bool controller_update(Pad pad);
