/* Memory and descriptors: none is lost, whether a job succeeds or runs out of memory. */
#include <dirent.h>
#include <dlfcn.h>
#include <regex.h>
#include <stdio.h>
#include <string.h>

#include "heap.h"
#include "jobs.h"
#include "suite.h"

static struct outcome plain, found;

/* glibc's regcomp() leaks if one of its allocations fails, so it fails here as a whole. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
int __real_regcomp(regex_t *out, const char *pattern, int flags);
int __wrap_regcomp(regex_t *out, const char *pattern, int flags);
int __wrap_regcomp(regex_t *out, const char *pattern, int flags)
{
    long left = heap_successes_left;
    heap_successes_left = -1;
    int result = left == 0 ? REG_ESPACE : __real_regcomp(out, pattern, flags);
    heap_successes_left = left - 1;
    return result;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static int count_descriptors(void)
{
    DIR *folder = opendir("/proc/self/fd");
    ck_assert_ptr_nonnull(folder);
    int count = 0;
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

/* Those of files: compiled code that was never unloaded would show here. */
static int count_mappings(void)
{
    FILE *maps = fopen("/proc/self/maps", "re");
    ck_assert_ptr_nonnull(maps);
    int count = 0;
    for (char line[512]; fgets(line, sizeof line, maps);)
        count += strchr(line, '/') != NULL;
    fclose(maps);
    return count;
}

/* libc keeps some of what it allocates on first use. */
static void warm_up(const struct job *job)
{
    run_plain_job(&plain, job);
    run_plain_job(&plain, job);
}

static bool last_failure_was_in(const char *library)
{
    Dl_info caller;
    return dladdr(heap_failed_caller, &caller) && strstr(caller.dli_fname, library);
}

START_TEST(any_allocation_may_fail)
{
    const struct job *job = job_at(_i);
    warm_up(job);
    int descriptors = count_descriptors();
    long refusals = 0;
    bool has_failed = true;
    bool library_is_spared = job->library != NULL;
    for (long count = 0; has_failed; count++) {
        long in_use = heap_in_use();
        heap_successes_left = count;
        run_job(&found, job);
        has_failed = heap_successes_left < 0;
        heap_successes_left = -1;
        library_is_spared = library_is_spared && !last_failure_was_in(job->library);
        long lost = heap_in_use() - in_use;
        ck_assert_msg(lost <= 0, "%s: allocation %ld leaks %ld", job->name, count, lost);
        if (has_failed && found.status != ST_OK) {
            ck_assert_msg(found.status == ST_ERROR_MEMORY && found.error.status == found.status,
                          "%s: allocation %ld: %s", job->name, count, found.error.message);
            refusals++;
        } else {
            assert_same_outcome(&found, &plain, job);
        }
    }
    ck_assert_int_gt(refusals, 5);
    ck_assert_msg(!library_is_spared, "%s: no allocation of %s failed", job->name, job->library);
    ck_assert_int_eq(count_descriptors(), descriptors);
}
END_TEST

static const struct {
    const char *job;
    int count;
} rounds[] = {{"interpret", 10000}, {"compile", 300}, {"solve", 100}};

START_TEST(rounds_leave_nothing_behind)
{
    const struct job *job = job_named(rounds[_i].job);
    warm_up(job);
    int descriptors = count_descriptors();
    int mappings = count_mappings();
    long in_use = heap_in_use();
    for (int i = 0; i < rounds[_i].count; i++) {
        run_job(&found, job);
        assert_same_outcome(&found, &plain, job);
    }
    ck_assert_int_le(heap_in_use(), in_use);
    ck_assert_int_eq(count_descriptors(), descriptors);
    ck_assert_int_eq(count_mappings(), mappings);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("resources");
    TCase *cases = add_job_cases(suite);
    tcase_add_loop_test(cases, any_allocation_may_fail, 0, job_count());
    tcase_add_loop_test(cases, rounds_leave_nothing_behind, 0, sizeof rounds / sizeof *rounds);
    return suite;
}
