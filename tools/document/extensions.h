// The `kinds` of the rules: which files are assets.
#pragma once

#include "context/kinds.h"
#include "document/document.h"

typedef struct {
    asset_kind kind;
    source_format format;
    size_t name_length; // the asset's name is this much of the path: all but a trailing ".lua"
} source_class;

typedef LIST_OF(struct extension_rule) extension_list;

void extensions_read(extension_list *extensions, node kinds);
bool extensions_classify(const extension_list *extensions, const char *path, source_class *result);
// Those that other programs write, as ".png, .jpg".
const char *extensions_of_kind(const extension_list *extensions, arena *memory, asset_kind kind);
// Adds bytes that change when their meaning does.
void extensions_describe(const extension_list *extensions, buffer *out);
