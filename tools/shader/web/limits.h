// What WebGL 2 refuses and no rewriting mends. It is checked where the web is one of the project's platforms.
#pragma once

#include "shader/link.h"

// Reports the first such thing, at the user's line.
bool web_check_limits(const linked_stage *stage);
