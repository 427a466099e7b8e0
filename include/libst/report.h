/* One HTML page that needs no other file and no network: verdicts, waveforms and covered source.
 * See docs/reports.md. */
#ifndef LIBST_REPORT_H
#define LIBST_REPORT_H

#include <libst/compare.h>
#include <libst/test.h>

ST_BEGIN_DECLS

/* In the order in which the page lists them. */
typedef enum st_report_outcome {
    ST_REPORT_BAD,
    ST_REPORT_UNDECIDED,
    ST_REPORT_GOOD,
} st_report_outcome;

/* A verdict on one thing, such as a test, a comparison or a property. Any pointer may be NULL.
 * Texts may hold any bytes: those that are not UTF-8 are read as Windows-1252. */
typedef struct st_report_entry {
    st_report_outcome outcome;
    const char *verdict; /* the word for it; by default "failed", "undecided" or "passed" */
    const char *group, *name, *message;
    const char *file;
    uint32_t line; /* or 0 */

    const char *condition;
    const st_test_value *values; /* their signals are drawn first */
    size_t value_count;

    const st_trace *trace;
    const st_trace *overlay; /* drawn behind `trace` */
    const char *trace_label, *overlay_label;
    int64_t duration; /* of the run, or 0. If `trace` holds only part of that, the page says so. */

    /* Of `trace` as A with `overlay` as B. It chooses and pairs the signals, and each one's first
     * difference is marked. Without it all signals are drawn, paired by name. */
    const st_comparison *comparison;

    /* A moment to mark, such as "failure". Without one, the comparison's first difference is. */
    const char *mark;
    int64_t mark_time;
} st_report_entry;

/* The default `change_limit` of an st_report. */
enum { ST_REPORT_CHANGE_LIMIT = 1000000 };

/* What the page holds. Leave zeroed what does not apply. */
typedef struct st_report {
    const char *title;
    const st_report_entry *entries;
    size_t entry_count;
    const st_test_results *tests; /* each is a further entry; waveforms need `keeps_traces` */
    st_coverage *coverage;

    /* How many changes all waveforms together may hold; 0 means ST_REPORT_CHANGE_LIMIT. Beyond
     * it, changes far from the marks are merged, then signals are left out. The page says so. */
    size_t change_limit;
} st_report;

/* The page is terminated UTF-8, and the same for the same report. Release *out with free(). */
ST_API st_status st_report_html(char **out, const st_report *report, st_error *error);

ST_END_DECLS

#endif
