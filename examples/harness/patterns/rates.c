/* How often a first compile passes, by period and by who wrote the code. */
#include "patterns/library.h"

static void tally(cJSON *totals, const cJSON *row)
{
    int64_t runs = json_int(totals, "runs", 0) + row_int(row, "runs");
    int64_t passed = json_int(totals, "passed", 0) + row_int(row, "passed");
    json_set_int(totals, "runs", runs);
    json_set_int(totals, "passed", passed);
    json_set(totals, "rate",
             runs ? cJSON_CreateNumber((double)passed / (double)runs) : cJSON_CreateNull());
}

static cJSON *period_entry(cJSON *report, const char *period, const char *origin)
{
    JSON_EACH (entry, json_get(report, "periods"))
        if (g_str_equal(json_string(entry, "period", ""), period) &&
            g_str_equal(json_string(entry, "origin", ""), origin))
            return entry;
    cJSON *entry = cJSON_CreateObject();
    json_set_text(entry, "period", "%s", period);
    json_set_text(entry, "origin", "%s", origin);
    json_append(report, "periods", entry);
    return entry;
}

cJSON *compiles_report(struct store *store, const char *period, GError **error)
{
    enum { SECONDS_PER_DAY = 24 * 60 * 60 };
    const char *format = g_str_equal(period, "day")     ? "%F"
                         : g_str_equal(period, "week")  ? "%G-W%V"
                         : g_str_equal(period, "month") ? "%Y-%m"
                                                        : NULL;
    if (!format) {
        fail(error, "a period is day, week or month, not '%s'", period);
        return NULL;
    }
    g_autoptr(cJSON) rows = store_query(
        store, error,
        "SELECT time / 86400000 AS day, origin, count(*) AS compiles, sum(first_pass) AS runs, "
        "sum(first_pass * passed) AS passed FROM compiles GROUP BY 1, 2 ORDER BY 1, 2",
        NULL);
    if (!rows)
        return NULL;
    cJSON *report = cJSON_CreateObject();
    json_set_int(report, "compiles", 0);
    tally(report, NULL);
    cJSON_AddArrayToObject(report, "periods");
    JSON_EACH (row, rows) {
        g_autoptr(GDateTime) day =
            g_date_time_new_from_unix_utc(row_int(row, "day") * SECONDS_PER_DAY);
        const char *origin = json_string(row, "origin", "");
        json_set_int(report, "compiles",
                     json_int(report, "compiles", 0) + row_int(row, "compiles"));
        if (!day || !row_int(row, "runs"))
            continue;
        g_autofree char *label = g_date_time_format(day, format);
        tally(period_entry(report, label, origin), row);
        if (g_str_equal(origin, origin_names[ORIGIN_AGENT]))
            tally(report, row);
    }
    return report;
}
