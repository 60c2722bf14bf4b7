// Runs a source in the sandbox and copies the table that it returns into the tree.
#pragma once

#include "document/tree.h"

// Sets owner->root, or reports why it cannot.
bool evaluate_document(document *owner);
