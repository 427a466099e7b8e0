/* Between st_value and the library's own forms of times and integers. */
#ifndef LIBST_TRACE_VALUE_H
#define LIBST_TRACE_VALUE_H

#include <string.h>

#include <libst/value.h>

#include "base/literal.h"
#include "base/time_type.h"

enum { VALUE_KIND_COUNT = ST_VALUE_ENUM + 1 };

static inline bool value_kind_is_time(st_value_kind kind)
{
    return kind >= ST_VALUE_TIME && kind <= ST_VALUE_LDT;
}

static inline bool value_kind_is_real(st_value_kind kind)
{
    return kind == ST_VALUE_REAL || kind == ST_VALUE_LREAL;
}

static inline bool value_kind_is_integer(st_value_kind kind)
{
    return kind == ST_VALUE_INT || kind == ST_VALUE_UINT;
}

/* The time kinds are listed in the order of their classes, each before its long form. */
static inline st_value_kind value_time_kind(enum time_class time_class, bool is_long)
{
    return (st_value_kind)(ST_VALUE_TIME + 2 * (int)time_class + is_long);
}

static inline enum time_class value_time_class(st_value_kind kind)
{
    return (enum time_class)((kind - ST_VALUE_TIME) / 2);
}

static inline bool value_time_is_long(st_value_kind kind)
{
    return (kind - ST_VALUE_TIME) % 2 != 0;
}

/* The seconds must fit 64 bits, as those of every stored time do. */
static inline st_value value_from_nanoseconds(st_value_kind kind, wide_int nanoseconds)
{
    /* Division by a constant is a multiplication only within 64 bits. */
    bool narrow = nanoseconds == (int64_t)nanoseconds;
    int64_t seconds = narrow ? (int64_t)nanoseconds / SECOND : (int64_t)(nanoseconds / SECOND);
    int64_t rest = (int64_t)(nanoseconds - (wide_int)seconds * SECOND);
    st_time time = {seconds - (rest < 0), (uint32_t)(rest < 0 ? rest + SECOND : rest)};
    return (st_value){.kind = kind, .time = time};
}

static inline wide_int value_nanoseconds(const st_value *value)
{
    return (wide_int)value->time.seconds * SECOND + value->time.nanoseconds;
}

/* For INT and UINT. */
static inline wide_int value_integer(const st_value *value)
{
    return value->kind == ST_VALUE_UINT ? (wide_int)value->natural : (wide_int)value->integer;
}

/* Whether its spelling has a bounded length, and holds no comma, semicolon, blank or escape. */
static inline bool value_is_short(const st_value *value)
{
    return value->kind != ST_VALUE_TEXT &&
           (value->kind != ST_VALUE_ENUM || !value->enumerator.name);
}

enum { VALUE_SHORT_SIZE = LITERAL_SIZE + 2 };

/* As st_value_format() of such a value, but returns the end and leaves no terminator there. */
char *value_put_short(char out[VALUE_SHORT_SIZE], const st_value *value, st_value_style style);

/* The kinds that a spelling can suggest, likeliest first. What fits none of them is TEXT. */
enum { VALUE_GUESS_COUNT = 8 };
extern const st_value_kind value_guesses[VALUE_GUESS_COUNT];

/* As st_value_parse(), but also takes what only a conversion can put into a variable, and so into
 * a trace: a time of day outside the day, and a date with a time. */
st_status value_parse_stored(st_value *out, char *buffer, st_value_kind kind, st_text text,
                             st_error *error);

static inline st_text value_text(const char *terminated)
{
    return (st_text){terminated, strlen(terminated)};
}

#endif
