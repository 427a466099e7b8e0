/* Whole uses of the public API, from loading to freeing. Each writes down its results, so that a
 * run under hard conditions can be held against a plain one. */
#ifndef TESTS_ROBUST_JOBS_H
#define TESTS_ROBUST_JOBS_H

#include <check.h>
#include <libst/libst.h>

struct outcome {
    st_status status;
    st_error error;
    size_t length;
    char text[1 << 18];
};

struct job {
    const char *name;
    void (*run)(struct outcome *out, st_project *project);
    const char *expected; /* a part of the outcome's text */
    const char *library;  /* NULL, or a dependency that allocates during the job */
};

int job_count(void);
const struct job *job_at(int index);
const struct job *job_named(const char *name);

/* Its tests run in a scratch folder, and share a JIT cache that starts empty. */
TCase *add_job_cases(Suite *suite);

/* Allocates only through libst. Threads may call it at once. */
void run_job(struct outcome *out, const struct job *job);

/* Runs it, and asserts that it succeeds with the expected text. */
void run_plain_job(struct outcome *out, const struct job *job);

void assert_same_outcome(const struct outcome *found, const struct outcome *plain,
                         const struct job *job);

#endif
