// The two screens that come before a game.
#pragma once

void compose_title(void);
void compose_help(void);
