/* One scalar ST value, apart from any project, and its spellings as text and JSON. */
#ifndef LIBST_VALUE_H
#define LIBST_VALUE_H

#include <libst/base.h>

ST_BEGIN_DECLS

/* Which member of an st_value holds it, and how it is spelt. */
typedef enum st_value_kind {
    ST_VALUE_NONE, /* no value: a signal before its first change, or x and z in a VCD file */
    ST_VALUE_BOOL,
    ST_VALUE_INT,  /* every signed integer type */
    ST_VALUE_UINT, /* every unsigned integer and bit-string type */
    ST_VALUE_REAL,
    ST_VALUE_LREAL,
    ST_VALUE_TIME,
    ST_VALUE_LTIME,
    ST_VALUE_TOD,
    ST_VALUE_LTOD,
    ST_VALUE_DATE,
    ST_VALUE_LDATE,
    ST_VALUE_DT,
    ST_VALUE_LDT,
    ST_VALUE_TEXT, /* STRING, WSTRING, CHAR and WCHAR */
    ST_VALUE_ENUM,
} st_value_kind;

/* A duration, the time since midnight, or the time since 1970-01-01. `nanoseconds` is from 0 to
 * 999,999,999 and always adds, so -1 ms is {-1, 999000000}. */
typedef struct st_time {
    int64_t seconds;
    uint32_t nanoseconds;
} st_time;

/* A value of an enumeration. */
typedef struct st_enumerator {
    const char *name; /* NULL for a number that the type has no name for */
    int64_t number;
} st_enumerator;

/* A value borrows its text or name from whatever gave it out. */
typedef struct st_value {
    st_value_kind kind;
    union {
        bool boolean;             /* BOOL */
        int64_t integer;          /* INT */
        uint64_t natural;         /* UINT */
        double real;              /* LREAL, and REAL widened exactly */
        st_time time;             /* TIME to LDT */
        st_text text;             /* TEXT */
        st_enumerator enumerator; /* ENUM */
    };
} st_value;

/* How st_value_format() spells a value. */
typedef enum st_value_style {
    ST_STYLE_LITERAL, /* as ST spells it, on one line: TRUE, 1.5, T#5s, 'it$'s', RUNNING */
    ST_STYLE_PLAIN,   /* the same, but text is bare: it's */
    ST_STYLE_JSON,    /* true, 1.5, "T#5s", "it's", "RUNNING". Integers past 2^53, NaN and the
                         infinities are strings, and NONE is null. */
} st_value_style;

/* "BOOL", "INT" and so on: the constant's last word. */
ST_API const char *st_value_kind_name(st_value_kind kind);

/* Writes terminated, valid UTF-8 and returns the full length, as snprintf does. */
ST_API size_t st_value_format(char *out, size_t size, const st_value *value, st_value_style style);

/* The room that st_value_parse() needs in `buffer` for `length` bytes of text. */
#define ST_VALUE_BUFFER_SIZE(length) (3 * (size_t)(length) + 1)

/* Reads what a person would type for a value of `kind`. Case is ignored.
 *
 *   BOOL         TRUE, FALSE, 1, 0, on, off, yes, no
 *   INT, UINT    -12, 1_000, 16#FF, 0xFF, INT#5, and reals that are whole: 12.0, 1E3
 *   REAL, LREAL  1.5, .5, 1e-3, 12, NaN, Inf, -Inf
 *   TIME, LTIME  T#1h30m, 1h30m, 1.5 s, 0:00:05, 0. Any other bare number lacks its unit.
 *   dates        D#2024-02-29, 2024-02-29, 6:30, 2024-02-29 23:30:00.5, 2024-02-29T23:30:00
 *   TEXT         'it$'s' or "wide" as an ST literal; anything else as it stands, spaces included
 *   ENUM         RUNNING, State#RUNNING or State.RUNNING give the name RUNNING and number 0, for
 *                the caller to look up; an integer gives that number and no name
 *   NONE         whichever kind the spelling suggests, and TEXT failing that
 *
 * A TEXT or ENUM result borrows `buffer`, which may be NULL for the other kinds. Fails with
 * ST_ERROR_FORMAT or ST_ERROR_RANGE, and a message that quotes the text and says what fits. */
ST_API st_status st_value_parse(st_value *out, char *buffer, st_value_kind kind, const char *text,
                                size_t length, st_error *error);

/* Reads a duration that is not negative, such as 10ms, 24h or T#1h30m, as nanoseconds. */
ST_API st_status st_duration_parse(int64_t *out, const char *text, st_error *error);

/* The room that st_duration_format() needs. */
enum { ST_DURATION_SIZE = 64 };

/* Writes 10ms or 1h30m, without a prefix, and returns `out`. */
ST_API char *st_duration_format(char out[ST_DURATION_SIZE], int64_t nanoseconds);

ST_END_DECLS

#endif
