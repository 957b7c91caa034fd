#pragma once
#include "glyph.h"

// Takes ASCII, from the space to the tilde.
Glyph font_glyph(char character);
