#include "sound.h"

#include "drivers/buzzer.h"
#include "power_ups.h"

#define MAX_NOTES 12

typedef struct {
    int note_ms;
    uint8_t pitches[MAX_NOTES + 1]; // MIDI numbers, where 69 is 440 Hz, and then 0
} Melody;

static const Melody melodies[] = {
    [TUNE_GROW] = {40, {60, 64, 67, 72}},
    [TUNE_SHRINK] = {40, {79, 74, 70, 67}},
    [TUNE_PORTAL] = {40, {81, 88, 81, 93}},
    [TUNE_BITE] = {40, {52, 53, 52, 64}},
    [TUNE_FLAG] = {50, {64, 71}},
    [TUNE_WARP] = {30, {93, 86, 79, 86, 93}},
    [TUNE_GULP] = {40, {88, 76, 64, 83, 95}},
    [TUNE_GHOST] = {90, {57, 63}},
    [TUNE_TICK] = {30, {96}},
    [TUNE_CRASH] = {100, {50, 44}},
    [TUNE_CURSOR] = {30, {79}},
    [TUNE_ROUND] = {70, {64, 67, 71, 76}},
    [TUNE_GO] = {40, {71, 83}},
    [TUNE_PAUSE] = {60, {76, 69}},
    [TUNE_CLEARED] = {90, {76, 80, 83, 88, 83, 88}},
    [TUNE_WON] = {100, {64, 68, 71, 76, 73, 76, 80, 83, 81, 85, 88, 88}},
    [TUNE_LOST] = {140, {59, 58, 55, 52, 47, 40}},
};

// The octave from pitch 108 up. Each octave below has half the frequency.
static const uint16_t top_octave_hz[12] = {4186, 4435, 4699, 4978, 5274, 5588,
                                           5920, 6272, 6645, 7040, 7459, 7902};

static struct {
    const Melody *melody; // null in silence
    int next_note;
    int ms_left;
    int semitones_up;
} playing;

static uint32_t frequency(int pitch) {
    return top_octave_hz[pitch % 12] >> (9 - pitch / 12);
}

void sound_play(Tune tune) {
    playing.melody = &melodies[tune];
    playing.next_note = 0;
    playing.ms_left = 0;
    playing.semitones_up = tune == TUNE_FLAG ? 2 * game.taken : 0; // Each flag rings higher.
}

void sound_play_events(Events events) {
    if ((events & EVENT_SECOND) && rules_seconds_left() <= LOW_SECONDS) sound_play(TUNE_TICK);
    if (events & EVENT_GHOST_ADDED) sound_play(TUNE_GHOST);
    if (events & EVENT_WARP) sound_play(TUNE_WARP);
    for (Kind kind = 0; kind < KINDS; kind++) {
        if (events & (EVENT_POWER_UP << kind)) sound_play(TUNE_GROW + kind);
    }
    if (events & EVENT_GHOST_EATEN) sound_play(TUNE_GULP);
    if (events & EVENT_FLAG) sound_play(TUNE_FLAG);
}

void sound_update(void) {
    if (!playing.melody) return;
    playing.ms_left -= FRAME_MS;
    if (playing.ms_left > 0) return;

    int pitch = playing.melody->pitches[playing.next_note++];
    if (pitch == 0) {
        buzzer_tone(0);
        playing.melody = 0;
    } else {
        buzzer_tone(frequency(pitch + playing.semitones_up));
        playing.ms_left = playing.melody->note_ms;
    }
}
