#include "view.h"

#include "game/controller.h"
#include "panels.h"
#include "playfield.h"
#include "title.h"

void view_init(void) {
    sprites_init();
    tiles_init();
}

// What lies over the field in each stage of a game.
static void compose_overlay(void) {
    switch (session.stage) {
    case STAGE_CARD: compose_card(); break;
    case STAGE_CRASHED:
    case STAGE_READY: compose_crash(); break;
    case STAGE_CLEARED: compose_cleared(); break;
    case STAGE_PAUSED: compose_pause(); break;
    case STAGE_WON: compose_win(); break;
    case STAGE_LOST: compose_loss(); break;
    default: break;
    }
}

void view_render(void) {
    tiles_begin();
    if (session.stage == STAGE_TITLE) {
        compose_title();
    } else if (session.stage == STAGE_HELP) {
        compose_help();
    } else {
        compose_field();
        compose_strip();
        compose_overlay();
    }
    tiles_show();
}
