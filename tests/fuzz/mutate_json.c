/* libFuzzer's mutator for inputs with JSON in them. Most changes keep the JSON well formed, so that
 * they reach the code that takes its values. */
#include "splice.h"

enum { MOST_DEPTH = 64 };

static const char *const values[] = {
    "null",    "true",        "false",    "0",          "1",           "-1",
    "2",       "0.5",         "1000",     "2147483648", "-2147483649", "9007199254740993",
    "1e19",    "1e999",       "\"\"",     "\"0\"",      "\"1ms\"",     "\"290y\"",
    "\"ä€😀\"", "\"\\ud800\"", "\"%s%n\"", "[]",         "{}",          "[null]",
    "[[]]",    "[{}]",        "{\"\":0}",
};

/* Where the string or bare word at `start` ends. */
static size_t scalar_end(const uint8_t *data, size_t size, size_t start)
{
    size_t end = start + 1;
    if (data[start] != '"') {
        while (end < size && (g_ascii_isalnum(data[end]) || data[end] == '.'))
            end++;
        return end;
    }
    while (end < size && data[end] != '"' && data[end] != '\n')
        end += data[end] == '\\' ? 2 : 1;
    return MIN(end + 1, size);
}

/* A random key or value, each as likely as any other. It is empty if there is none. */
static st_span any_value(const uint8_t *data, size_t size, uint64_t *random)
{
    uint32_t openers[MOST_DEPTH], depth = 0, count = 0;
    bool is_json[MOST_DEPTH] = {0};
    st_span chosen = {0};
    for (uint32_t at = 0; at < size; at++) {
        st_span span = {.start = at};
        if ((data[at] == '{' || data[at] == '[') && depth < MOST_DEPTH) {
            is_json[depth] = depth > 0 ? is_json[0] : data[at] == '{';
            openers[depth++] = at;
        } else if ((data[at] == '}' || data[at] == ']') && depth > 0) {
            span = (st_span){.start = openers[--depth], .end = at + 1};
        } else if (depth > 0 && (data[at] == '"' || data[at] == '-' || g_ascii_isalnum(data[at]))) {
            span.end = scalar_end(data, size, at);
            at = span.end - 1;
        }
        if (span.end > 0 && is_json[0] && random_below(random, ++count) == 0)
            chosen = span;
    }
    return chosen;
}

static GString *text_at(const uint8_t *data, st_span span)
{
    return g_string_new_len((const char *)data + span.start, span.end - span.start);
}

/* libFuzzer changes the bytes between a string's quotes, and knows the dictionary. */
static GString *changed_inside(const uint8_t *data, st_span span, uint64_t *random)
{
    enum { ROOM = 32 };
    GString *text = text_at(data, span);
    size_t length = text->len > 2 && random_below(random, 3) ? text->len - 2 : 0;
    g_string_set_size(text, length + ROOM + 1);
    g_string_truncate(text, 1 + LLVMFuzzerMutate((uint8_t *)text->str + 1, length, length + ROOM));
    return g_string_append_c(text, '"');
}

static GString *change(const uint8_t *data, size_t size, st_span span, uint64_t *random)
{
    uint64_t choice = random_below(random, 6);
    bool is_key = span.end < size && data[span.end] == ':';
    if (choice < 2 && data[span.start] == '"')
        return changed_inside(data, span, random);
    if (choice < 4 && !is_key)
        return g_string_new(PICK(random, values));
    return text_at(data, any_value(data, size, random));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t limit, unsigned seed)
{
    uint64_t random = seed;
    st_span span = any_value(data, size, &random);
    size_t length = 0;
    if (span.end > 0 && random_below(&random, 4) > 0)
        length = splice(data, limit, data, size, span, change(data, size, span, &random));
    return length > 0 ? length : LLVMFuzzerMutate(data, size, limit);
}

/* A value of the other input replaces one, or joins its list, or the two objects merge. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t limit, unsigned seed)
{
    uint64_t random = seed;
    st_span span = any_value(data, size, &random);
    GString *donated = text_at(other, any_value(other, other_size, &random));
    if (span.end > 0 && data[span.start] == '{' && donated->str[0] == '{' && seed % 2) {
        if (random_below(&random, 2)) {
            donated->str[donated->len - 1] = ',';
            span.end = span.start + 1;
        } else {
            g_string_append_c(donated, span.start > 0 && data[span.start - 1] == '\n' ? '\n' : ',');
            span.end = span.start;
        }
    }
    return splice(out, limit, data, size, span, donated);
}
