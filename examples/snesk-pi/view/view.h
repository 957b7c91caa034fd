// The picture. It reads the game's state, and changes none of it.
#pragma once

void view_init(void);
void view_render(void);
