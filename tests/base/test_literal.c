/* Literals: known spellings, and seeded round trips checked against the C library. */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/error.h"
#include "base/literal.h"
#include "random_integer.h"
#include "suite.h"

#define TEXT(text) (text), strlen(text)

static const char *failure(enum literal_status status)
{
    return status == LITERAL_MALFORMED ? "malformed" : "range";
}

/* Each case is a text and what reading and then writing it gives. */
static const char *const integers[][2] = {
    {"0", "0"},
    {"+007", "7"},
    {"-1_000", "-1000"},
    {"16#fF", "255"},
    {"16#_FF", "255"},
    {"-8#17", "-15"},
    {"2#1010_0101", "165"},
    {"18446744073709551615", "18446744073709551615"},
    {"-16#FFFFFFFFFFFFFFFF", "-18446744073709551615"},
    {"18446744073709551616", "range"},
    {"340282366920938463463374607431768211457", "range"},
    {"", "malformed"},
    {"-", "malformed"},
    {"+-1", "malformed"},
    {"_1", "malformed"},
    {"1 ", "malformed"},
    {"1.0", "malformed"},
    {"2#2", "malformed"},
    {"3#1", "malformed"},
    {"16#", "malformed"},
};

START_TEST(integer_spellings)
{
    wide_int value = 0;
    char text[LITERAL_SIZE];
    enum literal_status status = literal_read_integer(&value, TEXT(integers[_i][0]));
    literal_write_integer(text, value);
    ck_assert_str_eq(status ? failure(status) : text, integers[_i][1]);
}
END_TEST

START_TEST(wide_integers_are_written_whole)
{
    char text[LITERAL_SIZE];
    ck_assert_uint_eq(literal_write_integer(text, -((wide_int)1 << 100)), 32);
    ck_assert_str_eq(text, "-1267650600228229401496703205376");
}
END_TEST

/* The text, then the result as F32 and as F64. */
static const char *const reals[][3] = {
    {"12", "12.0", "12.0"},
    {"-0.0", "-0.0", "-0.0"},
    {"0.1", "0.1", "0.1"},
    {"1_024.5", "1024.5", "1024.5"},
    {"-2.5e-2", "-0.025", "-0.025"},
    {"1E3", "1000.0", "1000.0"},
    {"0.00001", "0.00001", "0.00001"},
    {"0.000001", "1.0E-6", "1.0E-6"},
    {"1e16", "1.0E+16", "1.0E+16"},
    {"1e23", "1.0E+23", "1.0E+23"},
    {"16777217", "16777216.0", "16777217.0"},
    /* Rounding to a double first would make this a tie, and then 1.0. */
    {"1.0000000596046447753906251", "1.0000001", "1.0000000596046448"},
    {"1.00000661611557", "1.0000066", "1.00000661611557"},
    {"3.4028235e38", "3.4028235E+38", "3.4028235E+38"},
    {"1.0E+200", "range", "1.0E+200"},
    {"1.7976931348623157e308", "range", "1.7976931348623157E+308"},
    {"4.9e-324", "0.0", "5.0E-324"},
    {"1e309", "range", "range"},
    {"1e99999999999999999999999", "range", "range"},
    {"0e99999999999999999999999", "0.0", "0.0"},
    {"1.", "1.0", "1.0"},
    {".5", "malformed", "malformed"},
    {"1e", "malformed", "malformed"},
    {"1,5", "malformed", "malformed"},
    {"inf", "malformed", "malformed"},
};

START_TEST(real_spellings)
{
    for (int wide = 0; wide < 2; wide++) {
        enum scalar_type type = wide ? SCALAR_F64 : SCALAR_F32;
        double value = 0;
        char text[LITERAL_SIZE];
        enum literal_status status = literal_read_real(&value, type, TEXT(reals[_i][0]));
        literal_write_real(text, type, value);
        ck_assert_str_eq(status ? failure(status) : text, reals[_i][1 + wide]);
    }
}
END_TEST

START_TEST(a_far_digit_breaks_a_tie)
{
    char text[2048];
    double value = 0;
    (void)snprintf(text, sizeof text, "9007199254740993.%01500d", 0);
    ck_assert_int_eq(literal_read_real(&value, SCALAR_F64, TEXT(text)), LITERAL_OK);
    ck_assert_double_eq(value, 9007199254740992.0);
    text[strlen(text) - 1] = '1';
    ck_assert_int_eq(literal_read_real(&value, SCALAR_F64, TEXT(text)), LITERAL_OK);
    ck_assert_double_eq(value, 9007199254740994.0);
}
END_TEST

START_TEST(non_finite_reals)
{
    char text[LITERAL_SIZE];
    literal_write_real(text, SCALAR_F32, -NAN);
    ck_assert_str_eq(text, "NaN");
    literal_write_real(text, SCALAR_F64, -INFINITY);
    ck_assert_str_eq(text, "-Inf");
}
END_TEST

static double library_read(enum scalar_type type, const char *text)
{
    return type == SCALAR_F32 ? strtof(text, NULL) : strtod(text, NULL);
}

static int significant_digits(const char *text)
{
    int count = 0;
    int significant = 0;
    for (; *text && *text != 'E'; text++) {
        bool nonzero = *text >= '1' && *text <= '9';
        count += nonzero || (count > 0 && *text == '0');
        significant = nonzero ? count : significant;
    }
    return significant;
}

static void check_shortest(enum scalar_type type, double value)
{
    char text[LITERAL_SIZE];
    char shorter[LITERAL_SIZE];
    double back = 0;
    literal_write_real(text, type, value);
    if (literal_read_real(&back, type, TEXT(text)) || back != value ||
        library_read(type, text) != value)
        ck_abort_msg("%a was written as %s", value, text);
    int digits = significant_digits(text);
    (void)snprintf(shorter, sizeof shorter, "%.*e", digits - 2, value);
    if (digits > 1 && library_read(type, shorter) == value)
        ck_abort_msg("%s is shorter than %s", shorter, text);
}

START_TEST(reals_round_trip_in_the_fewest_digits)
{
    uint64_t seed = 1;
    for (int i = 0; i < 10000; i++) {
        enum scalar_type type = i % 2 ? SCALAR_F32 : SCALAR_F64;
        double value = scalar_to_double(type, random_next(&seed) >> (i % 2 ? 32 : 0));
        if (isfinite(value))
            check_shortest(type, value);
        check_shortest(SCALAR_F64, (double)random_integer(&seed) / 1000);
        check_shortest(SCALAR_F32, (float)((double)random_integer(&seed) / 1e9));
    }
    for (int power = DBL_MIN_EXP - DBL_MANT_DIG; power < DBL_MAX_EXP; power++)
        check_shortest(SCALAR_F64, ldexp(1, power));
    for (int power = FLT_MIN_EXP - FLT_MANT_DIG; power < FLT_MAX_EXP; power++)
        check_shortest(SCALAR_F32, ldexp(1, power));
}
END_TEST

static const char *const times[][2] = {
    {"T#0s", "T#0ms"},
    {"time#-1h_30M", "T#-1h30m"},
    {"T#90m", "T#1h30m"},
    {"T#1.5s", "T#1s500ms"},
    {"T#1m0.1s", "T#1m100ms"},
    {"T#1_000ms", "T#1s"},
    {"T#0.3333333333333333333333333333333333333334d", "T#8h"},
    {"LT#1d2h3m4s5ms6us7ns", "LTIME#1d2h3m4s5ms6us7ns"},
    {"LTIME#18446744073709551615ns", "LTIME#213503d23h34m33s709ms551us615ns"},
    {"T#99999999999999999999999999d", "range"},
    {"T#999999999999999d", "range"},
    {"T#", "malformed"},
    {"T#5", "malformed"},
    {"T#5s1h", "malformed"},
    {"T#1s1s", "malformed"},
    {"T#1.5h30m", "malformed"},
    {"T#1.s", "malformed"},
    {"T#5sec", "malformed"},
    {"T#5s_", "malformed"},
    {"TOD#6:30", "TOD#06:30:00"},
    {"LTIME_OF_DAY#23:59:59.999999999", "LTOD#23:59:59.999999999"},
    {"TOD#24:00:00", "range"},
    {"TOD#1:60", "range"},
    {"TOD#6", "malformed"},
    {"DATE#2024-2-29", "D#2024-02-29"},
    {"LD#2000-02-29", "LDATE#2000-02-29"},
    {"D#0001-01-01", "D#0001-01-01"},
    {"D#1900-02-29", "range"},
    {"D#2023-04-31", "range"},
    {"D#2023-13-01", "range"},
    {"D#2023-01-00", "range"},
    {"D#2023-01", "malformed"},
    {"LDT#2024-02-29-23:30:00.50", "LDT#2024-02-29-23:30:00.5"},
    {"DATE_AND_TIME#1969-12-31-23:59:59.25", "DT#1969-12-31-23:59:59.25"},
    {"DT#2024-02-29", "malformed"},
};

START_TEST(time_spellings)
{
    const char *body = strchr(times[_i][0], '#') + 1;
    enum time_class time_class = TIME_CLASS_COUNT;
    bool is_long = false;
    ck_assert(literal_time_prefix(&time_class, &is_long, times[_i][0],
                                  (size_t)(body - 1 - times[_i][0])));
    wide_int value = 0;
    char text[LITERAL_SIZE];
    enum literal_status status = literal_read_time(&value, time_class, TEXT(body));
    literal_write_time(text, time_class, is_long, value);
    ck_assert_str_eq(status ? failure(status) : text, times[_i][1]);
}
END_TEST

START_TEST(other_prefixes_are_not_times)
{
    enum time_class time_class = TIME_CLASS_COUNT;
    bool is_long = false;
    ck_assert(!literal_time_prefix(&time_class, &is_long, TEXT("")));
    ck_assert(!literal_time_prefix(&time_class, &is_long, TEXT("L")));
    ck_assert(!literal_time_prefix(&time_class, &is_long, TEXT("DINT")));
    ck_assert(!literal_time_prefix(&time_class, &is_long, TEXT("TIM")));
}
END_TEST

START_TEST(dates_agree_with_the_c_library)
{
    uint64_t seed = 2;
    for (int i = 0; i < 1000; i++) {
        time_t seconds = (time_t)random_below(&seed, 200000000000) - 20000000000;
        struct tm fields;
        char expected[LITERAL_SIZE];
        char text[LITERAL_SIZE];
        (void)strftime(expected, sizeof expected, "DT#%Y-%m-%d-%T", gmtime_r(&seconds, &fields));
        literal_write_time(text, TIME_DATE_AND_TIME, false, (wide_int)seconds * SECOND);
        ck_assert_str_eq(text, expected);
    }
}
END_TEST

START_TEST(times_round_trip)
{
    static const enum time_class classes[] = {TIME_DURATION, TIME_TIME_OF_DAY, TIME_DATE_AND_TIME};
    uint64_t seed = 3;
    for (size_t i = 0; i < 9000; i++) {
        enum time_class time_class = classes[i % COUNT_OF(classes)];
        int64_t seconds = i < 6 ? INT64_MIN ^ -(int64_t)(i % 2) : random_integer(&seed);
        wide_int value = (wide_int)seconds * SECOND + random_below(&seed, SECOND);
        char text[LITERAL_SIZE];
        literal_write_time(text, time_class, true, value);
        const char *body = strchr(text, '#') + 1;
        wide_int back = 0;
        enum literal_status status = time_class == TIME_TIME_OF_DAY
                                         ? literal_read_clock(&back, TEXT(body))
                                         : literal_read_time(&back, time_class, TEXT(body));
        if (status || back != value)
            ck_abort_msg("%s does not read back", text);
    }
}
END_TEST

static const struct {
    bool wide;
    const char *text, *stored;
    size_t count;
    const char *utf8;
} strings[] = {
    {false, "", "", 0, ""},
    {false, "$$41$'$\"", "$41'\"", 5, "$41'\""},
    {false, "$L$n$P$r$T$41$4a", "\n\n\f\r\tAJ", 7, "\n\n\f\r\tAJ"},
    {false, "ä\xE4$E4€$80", "\xE4\xE4\xE4\x80\x80", 5, "äää€€"},
    {false, "Ω", "Ω", 2, "Ω"},
    {true, "a$00E4\x80", "a\0\xE4\0\xAC\x20", 3, "aä€"},
    {true, "😀$D83D$DE00", "\x3D\xD8\0\xDE\x3D\xD8\0\xDE", 4, "😀😀"},
    {true, "$D83Dx", "\x3D\xD8x\0", 2, "\uFFFDx"},
    {false, "$", NULL, 0, NULL},
    {false, "$4", NULL, 0, NULL},
    {false, "$G0", NULL, 0, NULL},
    {true, "$41", NULL, 0, NULL},
};

START_TEST(string_spellings)
{
    uint8_t stored[64];
    char utf8[64] = {0};
    size_t count = 0;
    size_t length = 0;
    bool wide = strings[_i].wide;
    enum literal_status status = strings[_i].stored ? LITERAL_OK : LITERAL_MALFORMED;
    ck_assert_int_eq(literal_read_string(stored, &count, wide, TEXT(strings[_i].text)), status);
    ck_assert_int_eq(literal_read_utf8(utf8, &length, wide, TEXT(strings[_i].text)), status);
    if (!strings[_i].stored)
        return;
    ck_assert_uint_eq(count, strings[_i].count);
    ck_assert_mem_eq(stored, strings[_i].stored, count << wide);
    ck_assert_str_eq(utf8, strings[_i].utf8);
    ck_assert_uint_eq(length, strlen(utf8));
}
END_TEST

Suite *test_suite(void)
{
    TCase *cases = tcase_create("literal");
    tcase_set_timeout(cases, 60);
    tcase_add_loop_test(cases, integer_spellings, 0, COUNT_OF(integers));
    tcase_add_test(cases, wide_integers_are_written_whole);
    tcase_add_loop_test(cases, real_spellings, 0, COUNT_OF(reals));
    tcase_add_test(cases, a_far_digit_breaks_a_tie);
    tcase_add_test(cases, non_finite_reals);
    tcase_add_test(cases, reals_round_trip_in_the_fewest_digits);
    tcase_add_loop_test(cases, time_spellings, 0, COUNT_OF(times));
    tcase_add_test(cases, other_prefixes_are_not_times);
    tcase_add_test(cases, dates_agree_with_the_c_library);
    tcase_add_test(cases, times_round_trip);
    tcase_add_loop_test(cases, string_spellings, 0, COUNT_OF(strings));
    Suite *suite = suite_create("literal");
    suite_add_tcase(suite, cases);
    return suite;
}
