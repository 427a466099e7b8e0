/* What jobs are written with. Nothing here allocates. */
#ifndef TESTS_ROBUST_JOB_KIT_H
#define TESTS_ROBUST_JOB_KIT_H

#include "jobs.h"

/* Makes the call unless an earlier one has failed, and tells whether all is still well. */
#define TRY(function, ...) \
    (out->status == ST_OK && (out->status = function(__VA_ARGS__, &out->error)) == ST_OK)

/* The same, for a call that takes no st_error. */
#define TRY_BARE(function, ...) \
    (out->status == ST_OK && (out->error.status = out->status = function(__VA_ARGS__)) == ST_OK)

enum { PATH_SIZE = 64 };

__attribute__((format(printf, 2, 3))) void note(struct outcome *out, const char *format, ...);
void note_file(struct outcome *out, const char *path);

/* Both give a name that no other thread uses. */
void own_path(char path[PATH_SIZE], const char *extension);
void write_own_file(char path[PATH_SIZE], const char *extension, const char *text);

/* Each ends with a job without a name. */
extern const struct job source_jobs[], running_jobs[], testing_jobs[], proving_jobs[];

#endif
