/* Numbers as spreadsheets write them: decimal commas, groups of thousands, and units that stand in
 * the header.
 *
 * Only one shape can be read in two ways: 1.234 and 1,234. It is a decimal fraction if the file's
 * other numbers, or failing those its separator, say that this is the decimal mark. Otherwise it is
 * refused, and never taken for thousands. */
#include "trace/table.h"

/* The digits and marks at the start of a cell. */
struct number {
    const char *start, *end; /* without the sign */
    bool negative;
    const char *decimal_mark; /* or NULL */
    bool doubtful;
};

static size_t count_digits(const char *text)
{
    size_t count = 0;
    while (text[count] >= '0' && text[count] <= '9')
        count++;
    return count;
}

static size_t starts_with_any(const char *text, const char *const *starts)
{
    for (; *starts; starts++)
        if (*text == **starts && strncmp(text, *starts, strlen(*starts)) == 0)
            return strlen(*starts);
    return 0;
}

/* The length of a mark that is followed by exactly three digits, or 0. */
static size_t group_mark(const char *text)
{
    static const char *const marks[] = {".", ",", " ", "'", "\u00A0", "\u202F", "\u2019", NULL};
    size_t length = starts_with_any(text, marks);
    return length && count_digits(text + length) == 3 ? length : 0;
}

static const char *skip_spaces(const char *text)
{
    static const char *const spaces[] = {" ", "\t", "\u00A0", NULL};
    for (size_t length = 0; (length = starts_with_any(text, spaces));)
        text += length;
    return text;
}

static struct number find_number(const char *cell)
{
    static const char *const minuses[] = {"-", "\u2212", NULL};
    cell = skip_spaces(cell);
    size_t minus = starts_with_any(cell, minuses);
    struct number number = {.start = cell + minus + (*cell == '+'), .negative = minus > 0};
    size_t leading = count_digits(number.start);
    const char *first_mark = number.start + leading;
    const char *at = first_mark;

    size_t groups = 0;
    size_t mark = leading >= 1 && leading <= 3 && *number.start != '0' ? group_mark(at) : 0;
    for (; mark && group_mark(at) == mark && memcmp(at, first_mark, mark) == 0; groups++)
        at += mark + 3;

    if ((*at == '.' || *at == ',') && count_digits(at + 1) && !(groups && *at == *first_mark)) {
        number.decimal_mark = at;
        at += 1 + count_digits(at + 1);
    } else if (groups == 1 && (*first_mark == '.' || *first_mark == ',')) {
        number.decimal_mark = first_mark;
        number.doubtful = *at != 'e' && *at != 'E';
    }
    number.end = at;
    return number;
}

static void survey_marks(st_table *table)
{
    const struct sheet *sheet = &table->sheet;
    size_t first = table->header->first_cell + table->header->cell_count;
    for (size_t i = first; i < sheet->cells.count; i++) {
        struct number number = find_number(sheet->text.items + sheet->cells.items[i]);
        /* A spreadsheet keeps 1.5s or 1.2.3 as typed, so only plain numbers tell. */
        if (number.decimal_mark && !number.doubtful && strchr("eE", *skip_spaces(number.end)))
            *(*number.decimal_mark == '.' ? &table->marks.point : &table->marks.comma) = true;
    }
    table->marks.known = true;
}

static bool is_decimal_mark(st_table *table, char mark)
{
    if (!table->marks.known)
        survey_marks(table);
    if (table->marks.point || table->marks.comma)
        return mark == '.' ? !table->marks.comma : !table->marks.point;
    return mark == (table->sheet.separator == ';' ? ',' : '.');
}

static st_status refuse_doubtful(struct number number, st_error *error)
{
    int whole = (int)(number.decimal_mark - number.start);
    const char *rest = number.decimal_mark + 1;
    return error_set(error, ST_ERROR_FORMAT,
                     "'%.*s' is ambiguous in this file, where '%c' may be a decimal mark or a "
                     "thousands separator: write %.*s%.3s or %.*s0",
                     whole + 4, number.start, *number.decimal_mark, whole, number.start, rest,
                     whole + 4, number.start);
}

static char *put_number(char *out, struct number number)
{
    if (number.negative)
        *out++ = '-';
    for (const char *at = number.start; at != number.end; at++) {
        if (at == number.decimal_mark)
            *out++ = '.';
        else if (*at >= '0' && *at <= '9')
            *out++ = *at;
    }
    return out;
}

st_status table_respell(st_text *out, st_table *table, const struct table_column *column,
                        const char *cell, st_value_kind kind, st_error *error)
{
    bool is_time = value_kind_is_time(kind);
    bool is_duration = is_time && value_time_class(kind) == TIME_DURATION;
    *out = value_text(cell);
    if (kind == ST_VALUE_TEXT)
        return ST_OK;

    struct number number = find_number(cell);
    if (number.doubtful && !is_decimal_mark(table, *number.decimal_mark))
        return refuse_doubtful(number, error);
    char *end = put_number(table->respelt, number);
    for (const char *at = number.end; *skip_spaces(at); at++)
        *end++ = (char)(is_time && *at == ',' ? '.' : *at);
    if (is_duration && column->unit && number.start != number.end && !*skip_spaces(number.end))
        end = stpcpy(end, column->unit);
    *out = (st_text){table->respelt, (size_t)(end - table->respelt)};
    return ST_OK;
}
