/* Reading integers and reals, and writing integers. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/literal_scan.h"

enum {
    /* No boundary between two doubles has more significant digits than 768. */
    DECIDING_DIGITS = 800,
    /* Past this, that many digits can only give zero or infinity. */
    HUGE_EXPONENT = 9999,
};

enum literal_status literal_read_integer(wide_int *out, const char *text, size_t length)
{
    struct scan scan = {text, text + length};
    bool negative = scan_minus(&scan);
    wide_int value = 0;
    if (!scan_number(&value, &scan, 10))
        return LITERAL_MALFORMED;
    if (scan_accept(&scan, '#')) {
        bool known_base = value == 2 || value == 8 || value == 10 || value == 16;
        scan_accept(&scan, '_');
        if (!known_base || !scan_number(&value, &scan, (unsigned)value))
            return LITERAL_MALFORMED;
    }
    if (scan.at != scan.end)
        return LITERAL_MALFORMED;
    if (value > UINT64_MAX)
        return LITERAL_OUT_OF_RANGE;
    *out = negative ? -value : value;
    return LITERAL_OK;
}

/* An integer and a power of ten. Having no decimal point, it means the same in every locale. */
struct decimal {
    wide_int exponent;
    size_t count;
    char text[DECIDING_DIGITS + LITERAL_SIZE + 1];
};

static bool add_digits(struct decimal *decimal, struct scan digits, bool is_fraction)
{
    for (const char *digit = digits.at; digit != digits.end; digit++) {
        if (*digit == '_')
            continue;
        decimal->exponent -= is_fraction;
        if (decimal->count == DECIDING_DIGITS) {
            /* All that matters of the rest is whether it is zero. */
            decimal->exponent++;
            if (*digit != '0')
                decimal->text[DECIDING_DIGITS - 1] = '1';
        } else if (decimal->count > 0 || *digit != '0') {
            decimal->text[decimal->count++] = *digit;
        }
    }
    return digits.at != digits.end;
}

/* Where a double holds both the digits and the power of ten, one operation rounds correctly. A
 * second rounding to a float errs only from a midpoint between two floats. */
static bool round_short_decimal(double *out, const struct decimal *decimal, enum scalar_type type)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const uint64_t midpoint = UINT64_C(1) << (DBL_MANT_DIG - FLT_MANT_DIG - 1);
    wide_int tens = decimal->exponent < 0 ? -decimal->exponent : decimal->exponent;
    if (decimal->count > DBL_DIG || tens >= (wide_int)COUNT_OF(powers))
        return false;
    int64_t digits = 0;
    for (size_t i = 0; i < decimal->count; i++)
        digits = digits * 10 + (decimal->text[i] - '0');
    double wide =
        decimal->exponent < 0 ? (double)digits / powers[tens] : (double)digits * powers[tens];
    *out = type == SCALAR_F32 ? (float)wide : wide;
    return type != SCALAR_F32 || (union float_bits){.f64 = wide}.bits % (2 * midpoint) != midpoint;
}

static double round_decimal(struct decimal *decimal, enum scalar_type type)
{
    if (decimal->count == 0 || decimal->exponent < -HUGE_EXPONENT)
        return 0;
    if (decimal->exponent > HUGE_EXPONENT)
        return INFINITY;
    double rounded = 0;
    if (round_short_decimal(&rounded, decimal, type))
        return rounded;
    decimal->text[decimal->count] = 'e';
    literal_write_integer(decimal->text + decimal->count + 1, decimal->exponent);
    return type == SCALAR_F32 ? strtof(decimal->text, NULL) : strtod(decimal->text, NULL);
}

enum literal_status literal_read_real(double *out, enum scalar_type type, const char *text,
                                      size_t length)
{
    struct scan scan = {text, text + length};
    bool negative = scan_minus(&scan);
    struct decimal decimal;
    decimal.exponent = 0;
    decimal.count = 0;
    if (!add_digits(&decimal, scan_digits(&scan, 10), false))
        return LITERAL_MALFORMED;
    /* CODESYS 2 writes `10.`, and the lexer has judged whether that is allowed. */
    if (scan_accept(&scan, '.') && scan.at < scan.end && (*scan.at | 0x20) != 'e' &&
        !add_digits(&decimal, scan_digits(&scan, 10), true))
        return LITERAL_MALFORMED;
    if (scan_accept(&scan, 'e')) {
        bool shrinks = scan_minus(&scan);
        wide_int exponent = 0;
        if (!scan_number(&exponent, &scan, 10))
            return LITERAL_MALFORMED;
        decimal.exponent += shrinks ? -exponent : exponent;
    }
    if (scan.at != scan.end)
        return LITERAL_MALFORMED;

    double magnitude = round_decimal(&decimal, type);
    *out = negative ? -magnitude : magnitude;
    return isinf(magnitude) ? LITERAL_OUT_OF_RANGE : LITERAL_OK;
}

size_t literal_write_integer(char out[LITERAL_SIZE], wide_int value)
{
    enum { LOW_DIGITS = 19 };
    const uint64_t low_limit = UINT64_C(10000000000000000000);
    __extension__ unsigned __int128 magnitude = value;
    char *end = out;
    if (value < 0) {
        *end++ = '-';
        magnitude = -magnitude;
    }
    if (magnitude > UINT64_MAX) {
        end = literal_put_digits(end, (uint64_t)(magnitude / low_limit), 1);
        end = literal_put_digits(end, (uint64_t)(magnitude % low_limit), LOW_DIGITS);
    } else {
        end = literal_put_digits(end, (uint64_t)magnitude, 1);
    }
    *end = '\0';
    return (size_t)(end - out);
}
