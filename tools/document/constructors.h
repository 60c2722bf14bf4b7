// Finds a key that one table constructor sets twice, and a value that is only an undefined name. Lua would drop either
// without a word.
#pragma once

#include "document/sandbox.h"

// Constructors by the address of their '{', in order.
typedef LIST_OF(const char *) constructor_list;

// After a run: reports them in all of its files, but for those in `marked`.
void check_constructors(sandbox *box, constructor_list marked);

// After a trace: in the table on top and in all that it holds, puts a light userdata in place of each such value. It
// points to the message, and goes under the key `false` where the key was computed.
// Gives the constructors that had any.
constructor_list mark_mistakes(sandbox *box);
