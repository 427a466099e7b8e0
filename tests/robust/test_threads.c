/* Threads with their own handles. `./dev races` runs this under ThreadSanitizer. */
#include <pthread.h>

#include "jobs.h"
#include "suite.h"

enum { THREAD_COUNT = 8, MOST_JOBS = 40 };

static struct outcome outcomes[THREAD_COUNT][MOST_JOBS], plain;
static pthread_barrier_t start;

static void *run_all_jobs(void *argument)
{
    struct outcome *own = argument;
    for (int i = 0; i < job_count(); i++) {
        pthread_barrier_wait(&start);
        run_job(&own[i], job_at(i));
    }
    return NULL;
}

/* The threads come first, so that they meet at each first use and at an empty cache. */
START_TEST(threads_get_the_results_of_one)
{
    pthread_t threads[THREAD_COUNT];
    ck_assert_int_le(job_count(), MOST_JOBS);
    ck_assert_int_eq(pthread_barrier_init(&start, NULL, THREAD_COUNT), 0);
    for (int t = 0; t < THREAD_COUNT; t++)
        ck_assert_int_eq(pthread_create(&threads[t], NULL, run_all_jobs, outcomes[t]), 0);
    for (int t = 0; t < THREAD_COUNT; t++)
        pthread_join(threads[t], NULL);
    for (int i = 0; i < job_count(); i++) {
        run_plain_job(&plain, job_at(i));
        for (int t = 0; t < THREAD_COUNT; t++)
            assert_same_outcome(&outcomes[t][i], &plain, job_at(i));
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("threads");
    tcase_add_test(add_job_cases(suite), threads_get_the_results_of_one);
    return suite;
}
