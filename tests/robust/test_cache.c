/* A cache that takes no entries. Permissions do not stop root, and filling a disk needs a mount, so
 * the making of an entry's file is intercepted. tests/native has the cache's other troubles. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "jobs.h"
#include "suite.h"

static struct outcome outcome;
static bool is_read_only;
static int attempts;

/* The linker fixes these names. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
int __real_mkostemps64(char *pattern, int suffix_length, int flags);
int __wrap_mkostemps64(char *pattern, int suffix_length, int flags);
int __wrap_mkostemps64(char *pattern, int suffix_length, int flags)
{
    attempts++;
    if (is_read_only) {
        errno = EROFS;
        return -1;
    }
    close(__real_mkostemps64(pattern, suffix_length, flags));
    return open("/dev/full", O_WRONLY | O_CLOEXEC);
}
/* NOLINTEND(bugprone-reserved-identifier) */

START_TEST(a_full_or_read_only_cache_only_costs_compiles)
{
    is_read_only = _i;
    char *folder = get_current_dir_name();
    setenv("XDG_CACHE_HOME", folder, true);
    free(folder);
    run_plain_job(&outcome, job_named("compile"));
    run_plain_job(&outcome, job_named("compile"));
    ck_assert_int_eq(attempts, 2);
    ck_assert_msg(rmdir("libst") == 0, "a draft is left in the cache");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("cache");
    tcase_add_loop_test(add_job_cases(suite), a_full_or_read_only_cache_only_costs_compiles, 0, 2);
    return suite;
}
