/* The host's locale and time zone change no result. */
#include <locale.h>
#include <stdlib.h>
#include <time.h>

#include "jobs.h"
#include "suite.h"

static struct outcome plain, found;

/* As rules, which need no zone files. The first skips the hour that the plant's date falls in. */
static const char *const zones[] = {"CET-1CEST,M3.5.0,M10.5.0/3", "<+1245>-12:45", "HST10"};

START_TEST(a_foreign_host_gets_the_same_results_anywhere)
{
    /* In Turkish, I and i are different letters. */
    const struct job *job = job_at(_i / 2);
    run_plain_job(&plain, job);
    setenv("LOCPATH", LOCALES, true);
    setenv("LC_ALL", _i % 2 ? "tr_TR" : "de_DE", true);
    ck_assert_ptr_nonnull(setlocale(LC_ALL, ""));
    ck_assert_str_eq(localeconv()->decimal_point, ",");
    for (size_t i = 0; i < sizeof zones / sizeof *zones; i++) {
        setenv("TZ", zones[i], true);
        tzset();
        run_job(&found, job);
        assert_same_outcome(&found, &plain, job);
    }
    ck_assert_str_eq(localeconv()->decimal_point, ",");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("locale");
    tcase_add_loop_test(add_job_cases(suite), a_foreign_host_gets_the_same_results_anywhere, 0,
                        2 * job_count());
    return suite;
}
