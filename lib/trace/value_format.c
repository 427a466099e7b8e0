/* Writing values as ST literals, plain text and JSON. */
#include <math.h>

#include "base/error.h"
#include "base/literal.h"
#include "base/text.h"
#include "trace/value.h"

/* Takes whole pieces while they fit, and counts them all. */
struct sink {
    char *out;
    size_t size, written, needed;
};

static void put(struct sink *sink, const char *piece, size_t length)
{
    sink->needed += length;
    if (sink->needed < sink->size) {
        memcpy(sink->out + sink->written, piece, length);
        sink->written = sink->needed;
    }
}

static void put_word(struct sink *sink, const char *word)
{
    put(sink, word, strlen(word));
}

/* Returns false for a character that stands for itself. */
static bool put_escape(struct sink *sink, uint32_t character, st_value_style style)
{
    static const struct escapes {
        const char *characters, *letters, *before_code;
    } styles[] = {
        [ST_STYLE_LITERAL] = {"$'\n\r\t", "$'LRT", "$"},
        [ST_STYLE_JSON] = {"\\\"\n\r\t", "\\\"nrt", "\\u00"},
    };
    const struct escapes *escapes = &styles[style];
    if (style == ST_STYLE_PLAIN || character > 0x7F)
        return false;
    const char *special = character ? strchr(escapes->characters, (int)character) : NULL;
    if (special) {
        char pair[] = {escapes->characters[0], escapes->letters[special - escapes->characters]};
        put(sink, pair, sizeof pair);
        return true;
    }
    if (character >= ' ' && character != 0x7F)
        return false;
    static const char hex[] = "0123456789ABCDEF";
    put_word(sink, escapes->before_code);
    put(sink, (char[]){hex[character / 16], hex[character % 16]}, 2);
    return true;
}

static void put_text(struct sink *sink, st_text text, st_value_style style)
{
    static const char *const quotes[] = {
        [ST_STYLE_LITERAL] = "'", [ST_STYLE_PLAIN] = "", [ST_STYLE_JSON] = "\""};
    put_word(sink, quotes[style]);
    for (size_t done = 0; done < text.length;) {
        const char *cursor = text.bytes + done;
        uint32_t character = text_next(&cursor, text.bytes + text.length);
        done = (size_t)(cursor - text.bytes);
        char encoded[TEXT_MAX_UTF8];
        if (!put_escape(sink, character, style))
            put(sink, encoded, text_encode_utf8(encoded, character));
    }
    put_word(sink, quotes[style]);
}

/* For spellings that need no escapes, and that have been written after a place for the quote. */
static char *enclose(char *out, size_t length, bool quoted)
{
    if (!quoted)
        return out + length;
    out[0] = out[length + 1] = '"';
    return out + length + 2;
}

static char *put_integer(char *out, wide_int value, bool json)
{
    const wide_int exact = (wide_int)1 << 53;
    bool quoted = json && (value > exact || value < -exact);
    return enclose(out, literal_write_integer(out + quoted, value), quoted);
}

/* JSON readers round to a double first, which turns 7.038531E-26 into the next REAL. That takes a
 * decimal within 2^-53 of a midpoint between two REALs, and not on it. With nine digits and at most
 * twelve places it is 2^-25 / 5^12 away, which is more, and a double holds whole ones exactly. */
static bool survives_a_double(float real, const char *text, size_t length)
{
    double read = 0;
    return (fabsf(real) >= 1e-3f && fabsf(real) < 1e15f) ||
           literal_read_real(&read, SCALAR_F64, text, length) || (float)read == real;
}

static char *put_real(char *out, const st_value *value, bool json)
{
    enum scalar_type type = value->kind == ST_VALUE_REAL ? SCALAR_F32 : SCALAR_F64;
    bool quoted = json && !isfinite(value->real);
    char *text = out + quoted;
    size_t length = literal_write_real(text, type, value->real);
    if (json && type == SCALAR_F32 && !survives_a_double((float)value->real, text, length))
        length = literal_write_real(text, SCALAR_F64, value->real);
    return enclose(out, length, quoted);
}

static char *put_time(char *out, const st_value *value, bool json)
{
    enum time_class time_class = value_time_class(value->kind);
    wide_int nanoseconds = value_nanoseconds(value);
    /* A conversion can leave a time in a DATE, and the program can tell. */
    if (time_class == TIME_DATE && nanoseconds % DAY != 0)
        time_class = TIME_DATE_AND_TIME;
    bool is_long = value_time_is_long(value->kind);
    return enclose(out, literal_write_time(out + json, time_class, is_long, nanoseconds), json);
}

char *value_put_short(char out[VALUE_SHORT_SIZE], const st_value *value, st_value_style style)
{
    static const char booleans[2][2][8] = {{"FALSE", "TRUE"}, {"false", "true"}};
    bool json = style == ST_STYLE_JSON;
    if (value->kind == ST_VALUE_BOOL) {
        memcpy(out, booleans[json][value->boolean], sizeof booleans[0][0]);
        return out + strlen("FALSE") - value->boolean;
    }
    if (value_kind_is_integer(value->kind))
        return put_integer(out, value_integer(value), json);
    if (value_kind_is_real(value->kind))
        return put_real(out, value, json);
    if (value_kind_is_time(value->kind))
        return put_time(out, value, json);
    if (value->kind == ST_VALUE_ENUM)
        return put_integer(out, value->enumerator.number, json);
    return stpcpy(out, json ? "null" : "?");
}

size_t st_value_format(char *out, size_t size, const st_value *value, st_value_style style)
{
    struct sink sink = {.out = out, .size = size};
    char text[VALUE_SHORT_SIZE];
    if (value_is_short(value))
        put(&sink, text, (size_t)(value_put_short(text, value, style) - text));
    else if (value->kind == ST_VALUE_TEXT)
        put_text(&sink, value->text, style);
    else
        put_text(&sink, value_text(value->enumerator.name),
                 style == ST_STYLE_JSON ? style : ST_STYLE_PLAIN);
    if (size > 0)
        out[sink.written] = '\0';
    return sink.needed;
}

const char *st_value_kind_name(st_value_kind kind)
{
    static const char *const names[VALUE_KIND_COUNT] = {
        "NONE", "BOOL", "INT",  "UINT",  "REAL", "LREAL", "TIME", "LTIME",
        "TOD",  "LTOD", "DATE", "LDATE", "DT",   "LDT",   "TEXT", "ENUM",
    };
    return names[(size_t)kind < COUNT_OF(names) ? kind : ST_VALUE_NONE];
}

char *st_duration_format(char out[ST_DURATION_SIZE], int64_t nanoseconds)
{
    char literal[LITERAL_SIZE];
    size_t length = literal_write_time(literal, TIME_DURATION, false, nanoseconds);
    const char *body = literal + strlen("T#");
    return memcpy(out, body, (size_t)(literal + length + 1 - body));
}
