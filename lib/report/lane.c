/* A lane is {kind, count, unit, changes}. `changes` alternates the time since the last change, in
 * units, with what holds from then on:
 *
 *   null                           no value
 *   "12.5"                         an ST literal
 *   ["T#1s", "1000000000"]         a time, and its nanoseconds to draw it by
 *   {merged, low, high, unranked}  so many changes that are left out, their extremes if the kind
 *                                  has any, and whether some were NaN or without a value */
#include "report/lane.h"

#include <math.h>

#include "base/divisor.h"
#include "base/literal.h"

enum { LONGEST_VALUE = 1000, BYTES_PER_CHANGE = 16 };

/* A merged run and the change that ends it take the room of this many changes. */
enum { RUN_SIZE = 4 };

struct lane {
    struct page *page;
    int64_t unit, time; /* the time is that of the last change written */

    /* Changes from `first` up to `stop` are kept. */
    struct window {
        size_t first, stop;
    } windows[LANE_MARKS];

    /* A run ends at either limit. The first keeps detail in a burst, and the second keeps a long
     * rest from vanishing in one. */
    size_t longest_run;
    int64_t widest_run;
};

struct run {
    size_t count;
    st_value low, high;
    bool has_unranked;
    struct stream next; /* at the change after it */
};

static size_t change_size(const struct signal *signal)
{
    if (signal->kind != ST_VALUE_TEXT || signal->change_count == 0)
        return 1;
    size_t length = signal->last.offset / signal->change_count;
    return 1 + (length < LONGEST_VALUE ? length : LONGEST_VALUE) / BYTES_PER_CHANGE;
}

static size_t changes_in_share(const struct signal *signal, size_t share)
{
    size_t count = share / change_size(signal);
    if (count < LANE_LEAST_SHARE)
        count = LANE_LEAST_SHARE;
    return count < signal->change_count ? count : signal->change_count;
}

size_t lane_size(const struct signal *signal, size_t share)
{
    return LANE_OVERHEAD + changes_in_share(signal, share) * change_size(signal);
}

static void write_literal(struct page *page, const char *key, const st_value *value)
{
    char buffer[LONGEST_VALUE + 1];
    char *text = buffer;
    size_t length = st_value_format(text, sizeof buffer, value, ST_STYLE_LITERAL);
    if (length >= sizeof buffer) {
        text = arena_alloc(&page->arena, length + 1);
        st_value_format(text, length + 1, value, ST_STYLE_LITERAL);
    }
    page_text(page, key, (st_text){text, length}, LONGEST_VALUE);
}

static void write_value(struct page *page, const char *key, const st_value *value)
{
    if (value->kind == ST_VALUE_NONE) {
        page_null(page, key);
    } else if (value_kind_is_time(value->kind)) {
        char nanoseconds[LITERAL_SIZE];
        literal_write_integer(nanoseconds, value_nanoseconds(value));
        page_open(page, key, "[");
        write_literal(page, NULL, value);
        page_string(page, NULL, nanoseconds);
        page_put(page, "]");
    } else {
        write_literal(page, key, value);
    }
}

static void write_time(struct lane *lane, int64_t time)
{
    page_count(lane->page, NULL, (uint64_t)((time - lane->time) / lane->unit));
    lane->time = time;
}

static bool has_rank(const st_value *value)
{
    if (value_kind_is_real(value->kind))
        return !isnan(value->real);
    return value->kind == ST_VALUE_BOOL || value_kind_is_integer(value->kind) ||
           value_kind_is_time(value->kind);
}

static bool is_below(const st_value *a, const st_value *b)
{
    if (value_kind_is_real(a->kind))
        return a->real < b->real;
    if (value_kind_is_time(a->kind))
        return value_nanoseconds(a) < value_nanoseconds(b);
    return a->kind == ST_VALUE_BOOL ? a->boolean < b->boolean : value_integer(a) < value_integer(b);
}

static void add_to_run(struct run *run, const st_value *value)
{
    run->count++;
    if (!has_rank(value)) {
        run->has_unranked = true;
        return;
    }
    if (run->low.kind == ST_VALUE_NONE || is_below(value, &run->low))
        run->low = *value;
    if (run->high.kind == ST_VALUE_NONE || is_below(&run->high, value))
        run->high = *value;
}

static bool is_kept(const struct lane *lane, size_t index)
{
    for (int i = 0; i < LANE_MARKS; i++)
        if (index >= lane->windows[i].first && index < lane->windows[i].stop)
            return true;
    return false;
}

/* The changes that may be merged from `start` on, which is change number `index`. */
static struct run find_run(const struct lane *lane, const struct stream *start, size_t index)
{
    struct run run = {.next = *start};
    struct stream ahead = *start;
    while (run.count < lane->longest_run && !is_kept(lane, index + run.count) &&
           stream_next(&ahead) && ahead.state.time - start->state.time <= lane->widest_run) {
        add_to_run(&run, &run.next.value);
        run.next = ahead;
    }
    return run;
}

static void write_run(struct page *page, const struct run *run)
{
    page_open(page, NULL, "{");
    page_count(page, "merged", run->count);
    if (run->low.kind != ST_VALUE_NONE) {
        write_value(page, "low", &run->low);
        write_value(page, "high", &run->high);
        if (run->has_unranked)
            page_count(page, "unranked", 1);
    }
    page_put(page, "}");
}

static size_t count_changes_until(const struct signal *signal, int64_t time)
{
    size_t count = 0;
    for (struct stream stream = {.signal = signal};
         stream_next(&stream) && stream.state.time <= time;)
        count++;
    return count;
}

/* Half the room goes to the marks, and most of that to what led up to them. */
static void plan_thinning(struct lane *lane, const struct signal *signal, size_t room,
                          const int64_t marks[LANE_MARKS])
{
    size_t window = room / 2 / LANE_MARKS;
    size_t before = window - window / 4;
    for (int i = 0; i < LANE_MARKS; i++) {
        if (marks[i] == NO_MARK)
            continue;
        size_t index = count_changes_until(signal, marks[i]);
        size_t first = index > before ? index - before : 0;
        lane->windows[i] = (struct window){first, first + window};
        room -= window;
    }
    size_t runs_per_limit = room / RUN_SIZE / 2;
    lane->longest_run = signal->change_count / runs_per_limit;
    lane->widest_run = signal->last.time / (int64_t)runs_per_limit;
}

static int64_t common_unit(const struct signal *signal)
{
    int64_t unit = 0;
    for (struct stream stream = {.signal = signal}; unit != 1 && stream_next(&stream);)
        unit = (int64_t)common_divisor(stream.state.time, unit);
    return unit ? unit : 1;
}

void lane_write(struct page *page, const struct signal *signal, size_t share,
                const int64_t marks[LANE_MARKS])
{
    struct lane lane = {.page = page, .unit = common_unit(signal)};
    size_t room = changes_in_share(signal, share);
    if (room < signal->change_count)
        plan_thinning(&lane, signal, room, marks);

    page_open(page, NULL, "{");
    page_string(page, "kind", st_value_kind_name(signal->kind));
    page_count(page, "count", signal->change_count);
    page_count(page, "unit", (uint64_t)lane.unit);
    page_open(page, "changes", "[");
    struct stream stream = {.signal = signal};
    for (size_t index = 0; stream_next(&stream); index++) {
        struct run run = find_run(&lane, &stream, index);
        if (run.count >= RUN_SIZE) {
            write_time(&lane, stream.state.time);
            write_run(page, &run);
            stream = run.next;
            index += run.count;
        }
        write_time(&lane, stream.state.time);
        write_value(page, NULL, &stream.value);
    }
    page_put(page, "]}");
}
