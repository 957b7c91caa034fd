/*
 * Snake for an 8052 with a 128x64 KS0108 LCD. Build it with `sdcc main.c`.
 *
 * One timer interrupt reads the keys and raises the game clock. One loop does all the rest.
 * Divisors are unsigned (8u) throughout, or SDCC would call its slow signed division.
 */
#include "board.h"
#include "keys.h"
#include "rules.h"
#include "sound.h"
#include "view.h"

#define LEVELS 9

/* A game is JUST_OVER for a second, so that a late turn does not wipe away how it ended. */
static enum { TITLE, PLAYING, PAUSED, JUST_OVER, OVER } phase;

/* The game clock's period at each level. */
static const uint16_t PERIODS[LEVELS] = {
  TICKS(1000), TICKS(700), TICKS(500), TICKS(380), TICKS(280),
  TICKS(200),  TICKS(160), TICKS(125), TICKS(100),
};

static uint8_t level = 6;
/* One for each grid and level, until the power goes. */
static __idata uint8_t bests[2][LEVELS];
static __idata uint8_t *best;

static volatile uint8_t ticks;
/* In ticks. A period of 0 stops the clock. */
static volatile uint16_t clock_period, clock_left;
static volatile bool clock_raised;

void tick(void) __interrupt(TF0_VECTOR) {
  /* TL0 runs on untouched, so the time taken to get here is not lost. */
  TH0 = (uint8_t)(256 - TICK_CYCLES / 256);
  ticks++;
  keys_scan();
  if (clock_period && --clock_left == 0) {
    clock_left = clock_period;
    clock_raised = true;
  }
}

static void set_clock(uint16_t period) {
  /* The interrupt must not see half of a 16-bit number. */
  ET0 = 0;
  clock_left = clock_period = period;
  clock_raised = false;
  ET0 = 1;
}

static void show_title(void) {
  phase = TITLE;
  draw_title(level);
}

static void play(void) {
  phase = PLAYING;
  set_clock(PERIODS[level - 1]);
}

static void start_game(void) {
  best = &bests[grid == 16][level - 1];
  rules_reset();
  draw_game(level, *best);
  sound_play(START_TUNE, ticks);
  play();
}

static void pause(void) {
  phase = PAUSED;
  set_clock(0);
  turn_count = 0;
  draw_notice("GAME", "PAUSED");
}

static void end_game(const __code char *first, const __code char *second, const __code Note *tune) {
  phase = JUST_OVER;
  set_clock(TICKS(1000));
  draw_notice(first, second);
  sound_play(tune, ticks);
}

static void choose_option(uint8_t key) {
  if (key == UP && level < LEVELS) level++;
  if (key == DOWN && level > 1) level--;
  if (key == LEFT || key == RIGHT) grid = grid == 16 ? 8 : 16;
  draw_options(level);
}

static void press(uint8_t key) {
  /* When a person presses a key is the only chance that the board has. 0 would stick. */
  random_next();
  if (random != ticks) random ^= ticks;

  if (key != START) {
    if (phase == PLAYING) rules_turn(key);
    else if (phase == TITLE) choose_option(key);
    else if (phase == OVER) show_title();
  } else if (phase == PLAYING) {
    pause();
  } else if (phase == PAUSED) {
    fill_notice(CLEAR);
    play();
  } else {
    start_game();
  }
}

static void eat(void) {
  draw_food(CLEAR);
  draw_head();
  draw_score();
  if (score > *best) draw_best(*best = score);
}

static void step(void) {
  if (!has_food) {
    rules_place_food();
    draw_food(DARK);
  }
  switch (rules_move()) {
    case MOVED:
      /* The tail goes first, since the head may be taking its cell. */
      erase_tail();
      draw_head();
      break;
    case ATE:
      eat();
      sound_play(EAT_TUNE, ticks);
      break;
    case WON:
      eat();
      end_game("YOU", "WIN!", WIN_TUNE);
      break;
    case HIT_WALL:
      end_game("HIT THE", "WALL", LOSE_TUNE);
      break;
    case HIT_BODY:
      end_game("BIT THE", "BODY", LOSE_TUNE);
      break;
  }
}

void main(void) {
  lcd_start();
  TMOD = T0_M0; /* Timer 0 counts 16 bits. */
  TF0 = 1;      /* The first tick comes at once, and sets the count for the next. */
  TR0 = ET0 = EA = 1;
  show_title();
  sound_play(START_TUNE, ticks);

  for (;;) {
    /* Keys come first, so that a press made before a step acts in that step. */
    uint8_t key = keys_take();
    if (key != NO_KEY) {
      press(key);
    } else if (clock_raised) {
      clock_raised = false;
      if (phase == PLAYING) step();
      else if (phase == JUST_OVER) phase = OVER;
    } else {
      PCON |= IDL; /* Sleeps until the next tick. */
    }
    sound_update(ticks);
  }
}
