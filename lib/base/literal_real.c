/* Writing a real with the fewest digits that read back as it, which printf cannot do.
 *
 * The value and the two midpoints to its neighbours are scaled, exactly, to integers of up to 19
 * digits. As many digits are then dropped as leave an integer between the midpoints. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "base/literal_scan.h"

__extension__ typedef unsigned __int128 limb_pair;

enum {
    MOST_LIMBS = 16, /* 2^55 * 5^326 has 812 bits */
    TWOS_PER_LIMB = 63,
    FIVES_PER_LIMB = 27,
};

/* A natural number, least significant limb first, and whether a division left a remainder. */
struct big {
    uint64_t limbs[MOST_LIMBS];
    int count;
    bool inexact;
};

static void big_multiply(struct big *big, uint64_t factor)
{
    limb_pair carry = 0;
    for (int i = 0; i < big->count; i++, carry >>= 64) {
        carry += (limb_pair)big->limbs[i] * factor;
        big->limbs[i] = (uint64_t)carry;
    }
    if (carry)
        big->limbs[big->count++] = (uint64_t)carry;
}

static void big_divide(struct big *big, uint64_t divisor)
{
    uint64_t remainder = 0;
    for (int i = big->count - 1; i >= 0; i--) {
        limb_pair dividend = (limb_pair)remainder << 64 | big->limbs[i];
        big->limbs[i] = (uint64_t)(dividend / divisor);
        remainder = (uint64_t)dividend - big->limbs[i] * divisor;
    }
    big->inexact |= remainder != 0;
    big->count -= big->count > 1 && big->limbs[big->count - 1] == 0;
}

static uint64_t power_of_five(int exponent)
{
    static const uint64_t low[] = {1, 5, 25, 125, 625, 3125, 15625, 78125};
    static const uint64_t high[] = {1, 390625, 152587890625, 59604644775390625};
    return low[exponent & 7] * high[exponent >> 3];
}

/* Takes from *exponent as much as one limb holds. */
static int take(int *exponent, int most)
{
    int taken = *exponent < most ? *exponent : most;
    *exponent -= taken;
    return taken;
}

struct scaled {
    uint64_t floor;
    bool inexact;
};

static struct scaled scale_big(uint64_t value, int twos, int fives)
{
    struct big big = {.limbs = {value}, .count = 1};
    for (int left = fives; left > 0;)
        big_multiply(&big, power_of_five(take(&left, FIVES_PER_LIMB)));
    for (int left = twos; left > 0;)
        big_multiply(&big, UINT64_C(1) << take(&left, TWOS_PER_LIMB));
    for (int left = -fives; left > 0;)
        big_divide(&big, power_of_five(take(&left, FIVES_PER_LIMB)));
    for (int left = -twos; left > 0;)
        big_divide(&big, UINT64_C(1) << take(&left, TWOS_PER_LIMB));
    return (struct scaled){big.limbs[0], big.inexact};
}

/* value * 2^twos * 5^fives, which must be below 2^64. Everyday magnitudes need one product. */
static inline struct scaled scale(uint64_t value, int twos, int fives)
{
    if (fives < 0 || fives > FIVES_PER_LIMB || twos >= 0 || twos < -TWOS_PER_LIMB)
        return scale_big(value, twos, fives);
    limb_pair product = (limb_pair)value * power_of_five(fives);
    uint64_t low = (uint64_t)product;
    uint64_t high = (uint64_t)(product >> 64);
    return (struct scaled){high << (64 + twos) | low >> -twos, low << (64 + twos) != 0};
}

/* mantissa * 2^exponent. Below a power of two, the neighbour is half as far away. */
struct binary {
    uint64_t mantissa;
    int exponent;
    bool close_below;
};

static struct binary decompose(enum scalar_type type, double positive)
{
    bool is_narrow = type == SCALAR_F32;
    int precision = is_narrow ? FLT_MANT_DIG : DBL_MANT_DIG;
    int lowest = (is_narrow ? FLT_MIN_EXP : DBL_MIN_EXP) - precision;
    uint64_t bits = is_narrow ? (uint32_t)(union float_bits){.f32 = (float)positive}.bits
                              : (union float_bits){.f64 = positive}.bits;
    uint64_t hidden_bit = UINT64_C(1) << (precision - 1);
    uint64_t fraction = bits & (hidden_bit - 1);
    int biased = (int)(bits >> (precision - 1));
    if (biased == 0)
        return (struct binary){fraction, lowest, false};
    return (struct binary){hidden_bit | fraction, lowest + biased - 1, fraction == 0 && biased > 1};
}

/* To the nearest multiple of `unit` from low to high, with ties to even. It counts in units. */
static inline uint64_t round_within(struct scaled exact, uint64_t low, uint64_t high, uint64_t unit)
{
    uint64_t digits = exact.floor / unit;
    digits += exact.floor % unit + (exact.inexact | (digits & 1)) > unit / 2;
    return digits + (digits * unit < low) - (digits * unit > high);
}

/* Returns the digits, which count in units of 10^*exponent. */
static uint64_t shortest_digits(int *exponent, struct binary value)
{
    /* A quarter of the gap between neighbours becomes 10 to 100 units. */
    enum { LOG10_OF_2 = 315653, FRACTION_BITS = 20 };
    int quarter = value.exponent - 2;
    int tens = 1 - (quarter * LOG10_OF_2 >> FRACTION_BITS);
    struct scaled below = scale(4 * value.mantissa - 2 + value.close_below, quarter + tens, tens);
    struct scaled exact = scale(4 * value.mantissa, quarter + tens, tens);
    struct scaled above = scale(4 * value.mantissa + 2, quarter + tens, tens);

    /* A midpoint itself reads back as the even neighbour. */
    bool odd = value.mantissa & 1;
    uint64_t low = below.floor + (below.inexact | odd);
    uint64_t high = above.floor - (!above.inexact & odd);

    /* They are 30 to 400 apart, so a multiple of 10 lies between, and at most one of 1000. Which it
     * is cannot be foretold, so it is chosen without a branch. */
    uint64_t candidates[] = {round_within(exact, low, high, 10),
                             round_within(exact, low, high, 100), high / 1000};
    int dropped = (high / 100 * 100 >= low) + (high / 1000 * 1000 >= low);
    uint64_t digits = candidates[dropped];
    for (*exponent = 1 + dropped - tens; digits % 10 == 0; ++*exponent)
        digits /= 10;
    return digits;
}

static uint64_t power_of_ten(int exponent)
{
    return power_of_five(exponent) << exponent;
}

/* An integer between the value and its digits would be shorter, so their whole parts are equal. */
static char *put_plain(char *out, double value, uint64_t digits, int exponent)
{
    if (exponent >= 0)
        return stpcpy(literal_put_digits(out, digits * power_of_ten(exponent), 1), ".0");
    uint64_t whole = (uint64_t)(int64_t)value;
    out = literal_put_digits(out, whole, 1);
    *out++ = '.';
    return literal_put_digits(out, digits - whole * power_of_ten(-exponent), -exponent);
}

static char *put_with_exponent(char *out, uint64_t digits, int exponent)
{
    char *end = literal_put_digits(out + 1, digits, 1);
    int leading = exponent + (int)(end - out) - 2;
    out[0] = out[1];
    out[1] = '.';
    end = stpcpy(stpcpy(end, digits < 10 ? "0" : ""), leading < 0 ? "E-" : "E+");
    return literal_put_digits(end, (uint64_t)(leading < 0 ? -leading : leading), 1);
}

static char *put_positive(char *out, enum scalar_type type, double value)
{
    int exponent = 0;
    uint64_t digits = shortest_digits(&exponent, decompose(type, value));
    bool is_plain =
        type == SCALAR_F32 ? value >= 1e-5f && value < 1e16f : value >= 1e-5 && value < 1e16;
    return is_plain ? put_plain(out, value, digits, exponent)
                    : put_with_exponent(out, digits, exponent);
}

size_t literal_write_real(char out[LITERAL_SIZE], enum scalar_type type, double value)
{
    if (type == SCALAR_F32)
        value = (float)value;
    char *end = out;
    *end = '-';
    end += signbit(value) && !isnan(value);
    if (!isfinite(value))
        end = stpcpy(end, isnan(value) ? "NaN" : "Inf");
    else if (value == 0)
        end = stpcpy(end, "0.0");
    else
        end = put_positive(end, type, fabs(value));
    *end = '\0';
    return (size_t)(end - out);
}
