/* The scanning and digit writing that the literal readers and writers share. */
#ifndef LIBST_BASE_LITERAL_SCAN_H
#define LIBST_BASE_LITERAL_SCAN_H

#include <string.h>

#include "base/ascii.h"
#include "base/literal.h"

struct scan {
    const char *at, *end;
};

/* The next character, in lower case, or 0 at the end. */
static inline char scan_peek(const struct scan *scan)
{
    if (scan->at == scan->end)
        return 0;
    return (char)ascii_tolower(*scan->at);
}

static inline bool scan_accept(struct scan *scan, char lower_case)
{
    bool found = scan_peek(scan) == lower_case;
    scan->at += found;
    return found;
}

/* Steps past an optional sign, and tells whether it was a minus. */
static inline bool scan_minus(struct scan *scan)
{
    return !scan_accept(scan, '+') && scan_accept(scan, '-');
}

/* The value of the next character as a digit, or 16 if it is none. */
static inline unsigned scan_digit(const struct scan *scan)
{
    char next = scan_peek(scan);
    if (ascii_isdigit(next))
        return (unsigned)(next - '0');
    return next >= 'a' && next <= 'f' ? (unsigned)(next - 'a' + 10) : 16;
}

/* Steps past a digit and then digits and underscores, and returns them. Empty if there is none. */
static inline struct scan scan_digits(struct scan *scan, unsigned base)
{
    const char *start = scan->at;
    while (scan_digit(scan) < base || (scan->at > start && scan_peek(scan) == '_'))
        scan->at++;
    return (struct scan){start, scan->at};
}

/* Reads such digits. A number past 64 bits comes out as some other number past 64 bits. */
static inline bool scan_number(wide_int *out, struct scan *scan, unsigned base)
{
    struct scan digits = scan_digits(scan, base);
    bool found = digits.at != digits.end;
    for (*out = 0; digits.at != digits.end && *out <= UINT64_MAX; digits.at++)
        if (*digits.at != '_')
            *out = *out * base + scan_digit(&digits);
    return found;
}

/* Below 10^8, with `width` from 1 to 8. Halves, pairs and digits are each split side by side in one
 * word, by multiplications that equal the divisions in these ranges. */
static inline char *literal_put_few_digits(char *out, uint32_t value, int width)
{
    uint64_t halves = value / 10000 | (uint64_t)(value % 10000) << 32;
    uint64_t hundreds = halves * 10486 >> 20 & 0x0000007F0000007F;
    uint64_t pairs = hundreds | (halves - 100 * hundreds) << 16;
    uint64_t tens = pairs * 103 >> 10 & 0x000F000F000F000F;
    uint64_t digits = tens | (pairs - 10 * tens) << 8;
    int zeros = __builtin_ctzll(digits | UINT64_C(1) << 8 * (8 - width)) / 8;
    uint64_t text = (digits | 0x3030303030303030) >> 8 * zeros;
    memcpy(out, &text, sizeof text);
    return out + 8 - zeros;
}

/* Writes at least `width` decimal digits, up to 24, without a terminator, and returns their end.
 * It needs room for 8 bytes however few they are. */
static inline char *literal_put_digits(char *out, uint64_t value, int width)
{
    const uint64_t group = 100000000;
    if (value < group && width <= 8)
        return literal_put_few_digits(out, (uint32_t)value, width);
    uint64_t high = value / group;
    if (high < group && width <= 16) {
        out = literal_put_few_digits(out, (uint32_t)high, width > 8 ? width - 8 : 1);
    } else {
        out = literal_put_few_digits(out, (uint32_t)(high / group), width > 16 ? width - 16 : 1);
        out = literal_put_few_digits(out, (uint32_t)(high % group), 8);
    }
    return literal_put_few_digits(out, (uint32_t)(value % group), 8);
}

#endif
