// What a program must do for the page that it runs in. Outside a browser these do nothing.
//
// A browser draws and delivers events only while the program waits. Emscripten's Asyncify unwinds the stack for each
// wait, so a game keeps its own loop. No static function of the engine may lead to one; see build_rules/web.mk.
#pragma once

#include <stdbool.h>

// Lets the browser show the frame, and returns when it wants the next. False outside a browser.
bool browser_await_frame(void);

// For each poll. It waits briefly now and then in a loop that awaits no frames, as with no vsync or while loading.
void browser_keep_responding(void);

// The program's files are only in memory, so this hands one to the user.
void browser_offer_download(const char *path);
