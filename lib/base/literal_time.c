/* Reading and writing durations, times of day and dates, in the proleptic Gregorian calendar.
 * Whatever is read has seconds that fit 64 bits. Anything finer than a nanosecond is dropped. */
#include <string.h>

#include "base/error.h"
#include "base/literal_scan.h"

#define MINUTE (60 * SECOND)
#define HOUR (60 * MINUTE)

enum {
    DAYS_PER_ERA = 146097, /* an era is the 400 years after which the calendar repeats */
    DAYS_TO_1970 = 719468, /* from 0000-03-01: years start in March, so that leap days come last */
};

static const struct unit {
    const char *name;
    int64_t nanoseconds;
} units[] = {
    {"d", DAY},          {"h", HOUR},         {"m", MINUTE}, {"s", SECOND},
    {"ms", MILLISECOND}, {"us", MICROSECOND}, {"ns", 1},
};

/* The first is the one written. Each has a long form, with an L in front. */
static const char *const prefixes[TIME_CLASS_COUNT][2] = {
    [TIME_DURATION] = {"T", "TIME"},
    [TIME_TIME_OF_DAY] = {"TOD", "TIME_OF_DAY"},
    [TIME_DATE] = {"D", "DATE"},
    [TIME_DATE_AND_TIME] = {"DT", "DATE_AND_TIME"},
};

struct date {
    int64_t year, month, day;
};

static int64_t floor_divide(int64_t dividend, int64_t divisor)
{
    return dividend / divisor - (dividend % divisor < 0);
}

static int64_t days_before_year(int64_t year_of_era)
{
    return year_of_era * 365 + year_of_era / 4 - year_of_era / 100;
}

static int64_t days_before_month(int64_t months_since_march)
{
    return (153 * months_since_march + 2) / 5;
}

static int64_t days_from_date(struct date date)
{
    int64_t year = date.year - (date.month <= 2);
    int64_t era = floor_divide(year, 400);
    return era * DAYS_PER_ERA + days_before_year(year - era * 400) +
           days_before_month((date.month + 9) % 12) + date.day - 1 - DAYS_TO_1970;
}

static struct date date_from_days(int64_t days)
{
    int64_t era = floor_divide(days + DAYS_TO_1970, DAYS_PER_ERA);
    int64_t day = days + DAYS_TO_1970 - era * DAYS_PER_ERA;
    int64_t year = (day - day / 1460 + day / 36524 - day / (DAYS_PER_ERA - 1)) / 365;
    day -= days_before_year(year);
    int64_t months = (5 * day + 2) / 153;
    int64_t month = (months + 2) % 12 + 1;
    return (struct date){era * 400 + year + (month <= 2), month,
                         day - days_before_month(months) + 1};
}

/* A malformed text is reported as such even if a number in it is out of range. */
struct reader {
    struct scan scan;
    bool malformed, out_of_range;
};

static void expect(struct reader *reader, char separator)
{
    reader->malformed |= !scan_accept(&reader->scan, separator);
}

static wide_int read_field(struct reader *reader, uint64_t lowest, uint64_t highest)
{
    wide_int value = 0;
    reader->malformed |= !scan_number(&value, &reader->scan, 10);
    if (value >= lowest && value <= highest)
        return value;
    reader->out_of_range = true;
    return lowest;
}

/* The digits after a point, if there is one. */
static struct scan read_fraction(struct reader *reader)
{
    if (!scan_accept(&reader->scan, '.'))
        return (struct scan){NULL, NULL};
    struct scan digits = scan_digits(&reader->scan, 10);
    reader->malformed |= digits.at == digits.end;
    return digits;
}

/* Working from the last digit gives the exact floor, however many there are. */
static int64_t fraction_of(int64_t unit, struct scan digits)
{
    int64_t value = 0;
    while (digits.end != digits.at)
        if (*--digits.end != '_')
            value = (value + (*digits.end - '0') * unit) / 10;
    return value;
}

static bool spells(struct scan text, const char *word)
{
    for (struct scan wanted = {word, word + strlen(word)}; wanted.at != wanted.end; wanted.at++)
        if (!scan_accept(&text, scan_peek(&wanted)))
            return false;
    return text.at == text.end;
}

/* Returns the index of the unit, which must be `first` or a smaller one. */
static size_t read_unit(struct reader *reader, size_t first)
{
    struct scan word = reader->scan;
    while (ascii_islower(scan_peek(&reader->scan)))
        reader->scan.at++;
    word.end = reader->scan.at;
    for (size_t i = first; i < COUNT_OF(units); i++)
        if (spells(word, units[i].name))
            return i;
    reader->malformed = true;
    return 0;
}

static wide_int read_duration(struct reader *reader)
{
    bool negative = scan_minus(&reader->scan);
    wide_int total = 0;
    size_t next_unit = 0;
    do {
        wide_int whole = read_field(reader, 0, UINT64_MAX);
        struct scan fraction = read_fraction(reader);
        size_t unit = read_unit(reader, next_unit);
        total += whole * units[unit].nanoseconds + fraction_of(units[unit].nanoseconds, fraction);
        /* Only the last unit may have a fraction. */
        next_unit = fraction.at ? COUNT_OF(units) : unit + 1;
    } while (!reader->malformed &&
             (scan_accept(&reader->scan, '_') || reader->scan.at != reader->scan.end));
    return negative ? -total : total;
}

static wide_int read_clock(struct reader *reader, uint64_t last_hour)
{
    wide_int total = read_field(reader, 0, last_hour) * HOUR;
    expect(reader, ':');
    total += read_field(reader, 0, 59) * MINUTE;
    if (scan_accept(&reader->scan, ':')) {
        total += read_field(reader, 0, 59) * SECOND;
        total += fraction_of(SECOND, read_fraction(reader));
    }
    return total;
}

static wide_int read_date(struct reader *reader)
{
    bool negative = scan_accept(&reader->scan, '-');
    struct date date = {.year = (int64_t)read_field(reader, 0, INT64_MAX / DAYS_PER_ERA)};
    if (negative)
        date.year = -date.year;
    expect(reader, '-');
    date.month = (int64_t)read_field(reader, 1, 12);
    expect(reader, '-');
    date.day = (int64_t)read_field(reader, 1, 31);

    int64_t days = days_from_date(date);
    reader->out_of_range |= date_from_days(days).day != date.day;
    return (wide_int)days * DAY;
}

static enum literal_status finish(wide_int *out, const struct reader *reader, wide_int value)
{
    if (reader->malformed || reader->scan.at != reader->scan.end)
        return LITERAL_MALFORMED;
    wide_int limit = ((wide_int)INT64_MAX + 1) * SECOND;
    if (reader->out_of_range || value < -limit || value >= limit)
        return LITERAL_OUT_OF_RANGE;
    *out = value;
    return LITERAL_OK;
}

enum literal_status literal_read_time(wide_int *nanoseconds, enum time_class time_class,
                                      const char *text, size_t length)
{
    struct reader reader = {.scan = {text, text + length}};
    wide_int value = 0;
    if (time_class == TIME_DURATION)
        value = read_duration(&reader);
    if (time_class == TIME_DATE || time_class == TIME_DATE_AND_TIME)
        value = read_date(&reader);
    if (time_class == TIME_DATE_AND_TIME)
        expect(&reader, '-');
    if (time_class == TIME_TIME_OF_DAY || time_class == TIME_DATE_AND_TIME)
        value += read_clock(&reader, 23);
    return finish(nanoseconds, &reader, value);
}

enum literal_status literal_read_clock(wide_int *nanoseconds, const char *text, size_t length)
{
    struct reader reader = {.scan = {text, text + length}};
    bool negative = scan_minus(&reader.scan);
    wide_int value = read_clock(&reader, UINT64_MAX);
    return finish(nanoseconds, &reader, negative ? -value : value);
}

bool literal_time_prefix(enum time_class *time_class, bool *is_long, const char *text,
                         size_t length)
{
    struct scan word = {text, text + length};
    bool has_l = scan_accept(&word, 'l');
    if (spells(word, "S5T") || spells(word, "S5TIME"))
        word.at += 2;
    for (int i = 0; i < TIME_CLASS_COUNT; i++) {
        if (spells(word, prefixes[i][0]) || spells(word, prefixes[i][1])) {
            *time_class = (enum time_class)i;
            *is_long = has_l;
            return true;
        }
    }
    return false;
}

static char *put_duration(char *out, wide_int nanoseconds)
{
    if (nanoseconds == 0)
        return stpcpy(out, "0ms");
    for (size_t i = 0; nanoseconds > 0; i++) {
        if (nanoseconds < units[i].nanoseconds)
            continue;
        uint64_t count = (uint64_t)(nanoseconds / units[i].nanoseconds);
        nanoseconds -= (wide_int)count * units[i].nanoseconds;
        out = stpcpy(literal_put_digits(out, count, 1), units[i].name);
    }
    return out;
}

static char *put_field(char *out, char separator, int64_t value, int width)
{
    *out = separator;
    return literal_put_digits(out + 1, (uint64_t)value, width);
}

static char *put_clock(char *out, wide_int nanoseconds)
{
    int64_t within_hour = (int64_t)(nanoseconds % HOUR);
    out = literal_put_digits(out, (uint64_t)(nanoseconds / HOUR), 2);
    out = put_field(out, ':', within_hour / MINUTE, 2);
    out = put_field(out, ':', within_hour % MINUTE / SECOND, 2);
    if (within_hour % SECOND == 0)
        return out;
    out = put_field(out, '.', within_hour % SECOND, 9);
    while (out[-1] == '0')
        out--;
    return out;
}

static char *put_date(char *out, wide_int nanoseconds, bool with_clock)
{
    int64_t days = (int64_t)(nanoseconds / DAY) - (nanoseconds % DAY < 0);
    struct date date = date_from_days(days);
    if (date.year < 0)
        out = put_field(out, '-', -date.year, 4);
    else
        out = literal_put_digits(out, (uint64_t)date.year, 4);
    out = put_field(out, '-', date.month, 2);
    out = put_field(out, '-', date.day, 2);
    return with_clock ? put_clock(stpcpy(out, "-"), nanoseconds - (wide_int)days * DAY) : out;
}

size_t literal_write_time(char out[LITERAL_SIZE], enum time_class time_class, bool is_long,
                          wide_int nanoseconds)
{
    /* LTIME# and LDATE# are more widely known than LT# and LD#. */
    bool spelt_out = is_long && (time_class == TIME_DURATION || time_class == TIME_DATE);
    char *end = stpcpy(out, is_long ? "L" : "");
    end = stpcpy(stpcpy(end, prefixes[time_class][spelt_out]), "#");
    if (time_class == TIME_DATE || time_class == TIME_DATE_AND_TIME) {
        end = put_date(end, nanoseconds, time_class == TIME_DATE_AND_TIME);
    } else {
        wide_int magnitude = nanoseconds < 0 ? -nanoseconds : nanoseconds;
        end = stpcpy(end, nanoseconds < 0 ? "-" : "");
        end =
            time_class == TIME_DURATION ? put_duration(end, magnitude) : put_clock(end, magnitude);
    }
    *end = '\0';
    return (size_t)(end - out);
}
