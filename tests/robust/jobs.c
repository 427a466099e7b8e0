#include "jobs.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "job_kit.h"
#include "scratch.h"

void note(struct outcome *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t room = sizeof out->text - out->length;
    size_t length = (size_t)vsnprintf(out->text + out->length, room, format, arguments);
    va_end(arguments);
    if (length >= room)
        abort();
    out->length += length;
}

void note_file(struct outcome *out, const char *path)
{
    char text[8192];
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t length = read(file, text, sizeof text);
    close(file);
    note(out, "%.*s\n", length < 0 ? 0 : (int)length, text);
}

void own_path(char path[PATH_SIZE], const char *extension)
{
    snprintf(path, PATH_SIZE, "%d.%s", gettid(), extension);
}

void write_own_file(char path[PATH_SIZE], const char *extension, const char *text)
{
    own_path(path, extension);
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (write(file, text, strlen(text)) != (ssize_t)strlen(text))
        abort();
    close(file);
}

const struct job *job_at(int index)
{
    const struct job *lists[] = {source_jobs, running_jobs, testing_jobs, proving_jobs};
    for (size_t i = 0; i < sizeof lists / sizeof(void *); i++)
        for (const struct job *job = lists[i]; job->name; job++)
            if (index-- == 0)
                return job;
    return NULL;
}

int job_count(void)
{
    int count = 0;
    while (job_at(count))
        count++;
    return count;
}

const struct job *job_named(const char *name)
{
    int index = 0;
    while (strcmp(job_at(index)->name, name) != 0)
        index++;
    return job_at(index);
}

TCase *add_job_cases(Suite *suite)
{
    TCase *cases = tcase_create("jobs");
    setenv("XDG_CACHE_HOME", temporary_folder(), true);
    tcase_add_checked_fixture(cases, enter_scratch_folder, leave_scratch_folder);
    tcase_set_timeout(cases, 300);
    suite_add_tcase(suite, cases);
    return cases;
}

void run_job(struct outcome *out, const struct job *job)
{
    st_project *project = NULL;
    out->status = ST_OK;
    out->error = (st_error){0};
    out->length = 0;
    out->text[0] = '\0';
    if (TRY(st_project_new, &project, NULL) && TRY(st_project_add_path, project, PLANT "/oven.st"))
        job->run(out, project);
    st_project_free(project);
}

void run_plain_job(struct outcome *out, const struct job *job)
{
    run_job(out, job);
    ck_assert_msg(out->status == ST_OK, "%s: %s", job->name, out->error.message);
    ck_assert_msg(strstr(out->text, job->expected), "%s: %.1000s", job->name, out->text);
}

void assert_same_outcome(const struct outcome *found, const struct outcome *plain,
                         const struct job *job)
{
    ck_assert_msg(found->status == ST_OK, "%s: %s", job->name, found->error.message);
    size_t same = 0;
    while (plain->text[same] && plain->text[same] == found->text[same])
        same++;
    ck_assert_msg(plain->text[same] == found->text[same], "%s: '%.200s' instead of '%.200s'",
                  job->name, found->text + same, plain->text + same);
}
