/* Tunes on a passive buzzer. Timer 2 puts the square wave on its pin with no interrupt. */
#ifndef SOUND_H
#define SOUND_H

#include "board.h"

__sfr __at(0xC9) T2MOD;
#define CLOCK_OUT 0x02

typedef struct {
  uint16_t reload;
  uint8_t ticks;
} Note;

/* Timer 2 counts at half the crystal, and a wave is two overflows. */
#define NOTE(hertz, ms) {(uint16_t)(65536 - CRYSTAL / 4 / (hertz)), TICKS(ms)}
#define END {0, 0}

static const Note START_TUNE[] = {NOTE(523, 50), NOTE(659, 50), NOTE(784, 50), END};
static const Note EAT_TUNE[] = {NOTE(1047, 40), NOTE(1568, 40), END};
static const Note LOSE_TUNE[] = {
  NOTE(392, 110), NOTE(311, 110), NOTE(262, 110), NOTE(196, 220), END,
};
static const Note WIN_TUNE[] = {
  NOTE(523, 90), NOTE(659, 90),  NOTE(784, 90),  NOTE(1047, 90), NOTE(784, 90),
  NOTE(1047, 90), NOTE(1319, 90), NOTE(1568, 90), NOTE(2093, 180), END,
};

static const __code Note *playing;
static uint8_t playing_since;

static void sound_play(const __code Note *note, uint8_t now) {
  playing = note;
  playing_since = now;
  TR2 = 0;
  T2MOD = 0;
  BUZZER = 1; /* Silence leaves the pin high, so that no current flows. */
  if (!note->ticks) return;
  RCAP2H = TH2 = note->reload >> 8;
  RCAP2L = TL2 = note->reload;
  T2MOD = CLOCK_OUT;
  TR2 = 1;
}

static void sound_update(uint8_t now) {
  if (TR2 && (uint8_t)(now - playing_since) >= playing->ticks) sound_play(playing + 1, now);
}

#endif
