#include "controller.h"

#include "drivers/rng.h"
#include "random.h"
#include "snake.h"
#include "sound.h"

#define BEAT_MS 400
// A crash or a cleared round stays in view this long, so that a late turn cannot dismiss it.
#define HOLD_MS 800
#define REPEAT_DELAY_MS 350
#define REPEAT_PERIOD_MS 200

#define CHOOSE (PAD_START | PAD_A)
#define STEER (PAD_UP | PAD_DOWN | PAD_LEFT | PAD_RIGHT)

Session session = {.stage = STAGE_TITLE, .level = NORMAL};

static Stage paused_stage;
static int hold_ms;
// Only a press made in a menu repeats there, so one held over from steering does nothing.
static uint16_t repeating;
static bool changed;

static void enter(Stage stage, Tune tune) {
    session.stage = stage;
    session.item = 0;
    snake.turn_count = 0;
    hold_ms = HOLD_MS;
    repeating = 0;
    changed = true;
    sound_play(tune);
}

static void new_game(void) {
    random_seed(rng_seed());
    rules_new_game(session.level);
    enter(STAGE_CARD, TUNE_ROUND);
}

static void move_cursor(Pad pad) {
    static int repeat_ms;

    if (pad.pressed & (PAD_UP | PAD_DOWN)) {
        repeating = pad.pressed & (PAD_UP | PAD_DOWN);
        repeat_ms = REPEAT_DELAY_MS;
    } else {
        repeating &= pad.held;
        if (!repeating) return;
        repeat_ms -= FRAME_MS;
        if (repeat_ms > 0) return;
        repeat_ms = REPEAT_PERIOD_MS;
    }
    session.item = (session.item + (repeating == PAD_UP ? MENU_ITEMS - 1 : 1)) % MENU_ITEMS;
    changed = true;
    sound_play(TUNE_CURSOR);
}

static void change_level(int by) {
    session.level = (session.level + LEVELS + by) % LEVELS;
    changed = true;
    sound_play(TUNE_CURSOR);
}

static void update_title(Pad pad) {
    move_cursor(pad);
    if (pad.pressed & PAD_LEFT) change_level(-1);
    if (pad.pressed & PAD_RIGHT) change_level(1);
    if (!(pad.pressed & CHOOSE)) return;

    if (session.item == ITEM_PLAY) new_game();
    else if (session.item == ITEM_LEVEL) change_level(1);
    else enter(STAGE_HELP, TUNE_CURSOR);
}

static void update_pause(Pad pad) {
    move_cursor(pad);
    if (!(pad.pressed & CHOOSE)) return;

    if (session.item == ITEM_RESUME) enter(paused_stage, TUNE_GO);
    else if (session.item == ITEM_RESTART) new_game();
    else enter(STAGE_TITLE, TUNE_PAUSE);
}

static void steer(Pad pad) {
    for (Direction direction = 0; direction < DIRECTIONS; direction++) {
        if (pad.pressed & (PAD_UP << direction)) snake_steer(direction);
    }
}

static void set_off(Pad pad) {
    enter(STAGE_PLAYING, TUNE_GO);
    steer(pad);
}

// Only a win counts towards the best score: a quick loss would leave the most seconds.
static void win(void) {
    session.is_record = rules_score() > session.best[session.level];
    if (session.is_record) session.best[session.level] = rules_score();
    enter(STAGE_WON, TUNE_WON);
}

static void play(Pad pad) {
    steer(pad);
    Events events = rules_play_frame();
    if (!events) return;

    changed = true;
    sound_play_events(events);
    if ((events & EVENT_TIME_UP) || game.lives == 0) enter(STAGE_LOST, TUNE_LOST);
    else if (events & EVENT_CRASH) enter(STAGE_CRASHED, TUNE_CRASH);
    else if ((events & EVENT_CLEARED) && game.round == HUNT) win();
    else if (events & EVENT_CLEARED) enter(STAGE_CLEARED, TUNE_CLEARED);
}

static void hold(void) {
    hold_ms -= FRAME_MS;
    if (hold_ms > 0) return;

    if (session.stage == STAGE_CRASHED) {
        rules_restart();
        enter(STAGE_READY, TUNE_CURSOR);
    } else {
        rules_start_round(HUNT);
        enter(STAGE_CARD, TUNE_ROUND);
    }
}

// The stages that Start pauses.
static void update_round(Pad pad) {
    if (pad.pressed & PAD_START) {
        paused_stage = session.stage;
        enter(STAGE_PAUSED, TUNE_PAUSE);
    } else if (session.stage == STAGE_PLAYING) {
        play(pad);
    } else if (session.stage != STAGE_READY) {
        hold();
    } else if (pad.pressed) {
        set_off(pad);
    }
}

static void keep_beat(void) {
    static int beat_ms;

    beat_ms = (beat_ms + FRAME_MS) % BEAT_MS;
    if (beat_ms != 0) return;
    session.beat = !session.beat;
    changed = true;
}

bool controller_update(Pad pad) {
    changed = false;
    keep_beat();
    switch (session.stage) {
    case STAGE_TITLE:
        update_title(pad);
        break;
    case STAGE_HELP:
        if (pad.pressed & (CHOOSE | PAD_B)) enter(STAGE_TITLE, TUNE_CURSOR);
        break;
    case STAGE_CARD:
        if (pad.pressed & (CHOOSE | STEER)) set_off(pad);
        break;
    case STAGE_PAUSED:
        update_pause(pad);
        break;
    case STAGE_WON:
    case STAGE_LOST:
        if (pad.pressed & CHOOSE) new_game();
        else if (pad.pressed & (PAD_B | PAD_SELECT)) enter(STAGE_TITLE, TUNE_PAUSE);
        break;
    default:
        update_round(pad);
    }
    return changed;
}
