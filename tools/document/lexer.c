#include "document/lexer.h"

#include "base/numeral.h"

#include <string.h>

const uint8_t character_classes[256] = {
    ['\t' ... '\r'] = CLASS_SPACE, [' '] = CLASS_SPACE,        ['0' ... '9'] = CLASS_NAME,
    ['A' ... 'Z'] = CLASS_NAME,    ['a' ... 'z'] = CLASS_NAME, ['_'] = CLASS_NAME,
};

bool is_keyword(text_span word) {
    static const char *const by_size[] = {
        [2] = "do if in or ",          [3] = "and end for nil not ",
        [4] = "else goto then true ",  [5] = "break false local until while ",
        [6] = "elseif repeat return ", [8] = "function ",
    };
    const char *keyword = word.size < sizeof by_size / sizeof *by_size ? by_size[word.size] : NULL;
    for (; keyword && *keyword; keyword += word.size + 1) {
        if (keyword[0] == word.text[0] && memcmp(keyword, word.text, word.size) == 0) {
            return true;
        }
    }
    return false;
}

static bool opens_long_bracket(const char *at) {
    return at[0] == '[' && at[1 + strspn(at + 1, "=")] == '[';
}

static const char *long_bracket_end(const char *at) {
    size_t level = strspn(at + 1, "=");
    for (at = strchr(at, ']'); at; at = strchr(at + 1, ']')) {
        if (strspn(at + 1, "=") == level && at[1 + level] == ']') {
            return at + level + 2;
        }
    }
    return NULL;
}

const char *comment_end(const char *at) {
    return opens_long_bracket(at + 2) ? long_bracket_end(at + 2) : at + strcspn(at, "\r\n");
}

static const char *string_end(const char *at) {
    char quote = *at++;
    while (*at && *at != quote && *at != '\n' && *at != '\r') {
        if (at[0] != '\\' || !at[1]) {
            at++;
        } else if (at[1] == 'z' || is_lua_space(at[1])) {
            for (at += 2; is_lua_space(*at);) {
                at++;
            }
        } else {
            at += 2;
        }
    }
    return at + (*at == quote);
}

static const char *numeral_end(const char *at) {
    char exponent = at[0] == '0' && (at[1] | 0x20) == 'x' ? 'p' : 'e';
    while (is_name_character(*at) || *at == '.') {
        at += (*at | 0x20) == exponent && (at[1] == '-' || at[1] == '+') ? 2 : 1;
    }
    return at;
}

static const char *symbol_end(const char *at) {
    if (*at == '.') {
        return at + strspn(at, ".");
    }
    bool is_pair = (at[1] == '=' && strchr("=~<>", *at)) || (at[1] == *at && strchr("/:<>", *at));
    return at + 1 + is_pair;
}

const char *skip_to_token(const char *at) {
    for (;;) {
        while (is_lua_space(*at)) {
            at++;
        }
        const char *end = at[0] == '-' && at[1] == '-' ? comment_end(at) : NULL;
        if (!end) {
            return at;
        }
        at = end;
    }
}

token next_token(const char *at) {
    at = skip_to_token(at);
    if (!*at) {
        return (token){ TOKEN_END, at, at };
    }
    if (is_digit(at[0]) || (at[0] == '.' && is_digit(at[1]))) {
        return (token){ TOKEN_NUMBER, at, numeral_end(at) };
    }
    if (is_name_character(*at)) {
        return (token){ TOKEN_WORD, at, skip_name(at) };
    }
    if (*at == '"' || *at == '\'') {
        return (token){ TOKEN_STRING, at, string_end(at) };
    }
    bool endless_comment = at[0] == '-' && at[1] == '-';
    if (endless_comment || opens_long_bracket(at)) {
        const char *end = endless_comment ? NULL : long_bracket_end(at);
        return (token){ TOKEN_STRING, at, end ? end : at + strlen(at) };
    }
    return (token){ TOKEN_SYMBOL, at, symbol_end(at) };
}

text_span token_text(token found) {
    return (text_span){ found.start, (size_t)(found.end - found.start) };
}

bool token_is(token found, const char *text) {
    return *found.start == *text && compare_spans(token_text(found), (text_span){ text, strlen(text) }) == 0;
}

static int nesting_change(token found) {
    if (found.type == TOKEN_SYMBOL) {
        char symbol = *found.start;
        return (symbol == '{' || symbol == '(' || symbol == '[') - (symbol == '}' || symbol == ')' || symbol == ']');
    }
    if (found.type != TOKEN_WORD) {
        return 0;
    }
    bool opens =
        token_is(found, "function") || token_is(found, "do") || token_is(found, "if") || token_is(found, "repeat");
    return opens - (token_is(found, "end") || token_is(found, "until"));
}

// Gives the token that ends an expression: a separator, or a bracket that the expression did not open.
static token skip_expression(token found, token *last, constructor_visitor *visitor) {
    for (long depth = 0; found.type != TOKEN_END; found = next_token(found.end)) {
        if (visitor && *found.start == '{') {
            found = next_token(visitor->visit(visitor, found.end));
        } else {
            depth += nesting_change(found);
        }
        if (depth < 0 || (depth == 0 && (*found.start == ',' || *found.start == ';'))) {
            break;
        }
        *last = found;
    }
    return found;
}

static void read_entry_key(constructor_entry *entry, constructor_visitor *visitor) {
    if (entry->first.type != TOKEN_WORD && *entry->first.start != '[') {
        return;
    }
    token second = next_token(entry->first.end);
    if (entry->first.type == TOKEN_WORD && token_is(second, "=")) {
        entry->has_key = true;
        entry->key = token_text(entry->first);
        entry->value = next_token(second.end);
    } else if (token_is(entry->first, "[")) {
        token last = second;
        token bracket = skip_expression(second, &last, visitor);
        if (last.start == second.start && (*last.start == '"' || *last.start == '\'') && last.end > last.start + 1) {
            entry->key = (text_span){ last.start + 1, token_text(last).size - 2 };
        }
        entry->has_key = true;
        entry->value = next_token(next_token(bracket.end).end);
    }
}

bool next_entry(const char **at, constructor_entry *entry) {
    return next_entry_visiting(at, entry, NULL);
}

bool next_entry_visiting(const char **at, constructor_entry *entry, constructor_visitor *visitor) {
    token first = next_token(*at);
    if (first.type == TOKEN_END || nesting_change(first) < 0) {
        return false;
    }
    *entry = (constructor_entry){ .first = first, .value = first, .last = first };
    read_entry_key(entry, visitor);
    token after = skip_expression(entry->value, &entry->last, visitor);
    *at = nesting_change(after) < 0 ? after.start : after.end;
    return true;
}
