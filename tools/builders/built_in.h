// The sources that are compiled into the tool: tools/builders/built_in/NAME stands in every project as kiln/NAME.
#pragma once

#include "context/source.h"

#include <stdbool.h>

// Steps `file`, which starts as zero, to the next one. False after the last.
bool built_in_next(source_file *file);
