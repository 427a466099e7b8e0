/* How the host has set its process up changes no result, and helpers that fail do not end it. */
#include <endian.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/replace.h"
#include "jobs.h"
#include "prove/answer.h"
#include "scratch.h"
#include "suite.h"

static struct outcome plain, found;

static void keep_defaults(void)
{
}

static void ignore_children(void)
{
    signal(SIGCHLD, SIG_IGN);
}

static void reap(int number)
{
    (void)number;
    while (waitpid(-1, NULL, WNOHANG) > 0)
        continue;
}

/* Without SA_RESTART, the signal also interrupts the library's waits. */
static void reap_children(void)
{
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = reap}, NULL);
}

static void block_signals(void)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, NULL);
}

static void close_streams(void)
{
    for (int stream = 0; stream <= STDERR_FILENO; stream++)
        close(stream);
}

static void (*const habits[])(void) = {keep_defaults, ignore_children, reap_children, block_signals,
                                       close_streams};

enum { HABIT_COUNT = sizeof habits / sizeof *habits };

/* The test runner may have left SIGPIPE ignored, and then it could end nobody. */
static void take_up(int habit)
{
    signal(SIGPIPE, SIG_DFL);
    habits[habit]();
}

static void use_helper(const char *script)
{
    write_text("helper", script);
    ck_assert_int_eq(chmod("helper", S_IRWXU), 0);
    setenv("ST_JIT", "./helper", true);
    setenv("ST_SOLVE", "./helper", true);
}

START_TEST(the_habits_of_the_host_change_no_result)
{
    const struct job *job =
        job_named((const char *[]){"compile afresh", "solve", "record"}[_i / HABIT_COUNT]);
    run_plain_job(&plain, job);
    take_up(_i % HABIT_COUNT);
    run_job(&found, job);
    assert_same_outcome(&found, &plain, job);
}
END_TEST

START_TEST(a_reason_from_the_solver_is_utf8)
{
    const uint64_t answer[] = {ANSWER_GAVE_UP, 1, le64toh(0x6EFC7267)}; /* "grün" in Latin-1 */
    ck_assert_int_eq(file_replace("answer", (const char *)answer, sizeof answer, NULL), ST_OK);
    use_helper("#!/bin/sh\ncat answer\n");
    run_job(&found, job_named("solve"));
    ck_assert_msg(strstr(found.text, "grün"), "%s", found.text);
}
END_TEST

START_TEST(the_host_outlives_its_helpers)
{
    take_up(_i);
    use_helper("#!/bin/sh\nprintf half; kill -KILL $$\n");
    run_job(&found, job_named("compile afresh"));
    ck_assert_int_eq(found.status, ST_ERROR_ENGINE);
    run_job(&found, job_named("solve"));
    ck_assert_int_eq(found.status, ST_OK);
    ck_assert_msg(strstr(found.text, "unknown") == found.text, "%s", found.text);

    unsetenv("ST_JIT");
    setenv("PATH", "nowhere", true);
    run_job(&found, job_named("compile afresh"));
    ck_assert_msg(found.status == ST_ERROR_ENGINE && strstr(found.error.message, "'as'"), "%s",
                  found.error.message);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("process");
    TCase *cases = add_job_cases(suite);
    tcase_add_loop_test(cases, the_habits_of_the_host_change_no_result, 0, 3 * HABIT_COUNT);
    tcase_add_loop_test(cases, the_host_outlives_its_helpers, 0, HABIT_COUNT);
    tcase_add_test(cases, a_reason_from_the_solver_is_utf8);
    return suite;
}
