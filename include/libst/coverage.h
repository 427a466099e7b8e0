/* Which statements and branches of a project's ST have run. See docs/coverage.md. */
#ifndef LIBST_COVERAGE_H
#define LIBST_COVERAGE_H

#include <libst/sim.h>

ST_BEGIN_DECLS

/* Counts of what has run. Give it to st_test_options, or add a simulator's with
 * st_coverage_add(). */
typedef struct st_coverage st_coverage;

/* Lists every statement and branch of the project, as not yet run, but for those of TcUnit tests.
 * It borrows the project, whose sources must not change. Release *out with st_coverage_free(). */
ST_API st_status st_coverage_new(st_coverage **out, st_project *project, st_error *error);
ST_API void st_coverage_free(st_coverage *coverage);

/* Adds what a simulator with the option `marks` has run since it was loaded or last added. */
ST_API void st_coverage_add(st_coverage *coverage, st_sim *sim);

/* Leaves out the POUs of that name with their methods, as for a plant model or a stand-in. A
 * qualifier is ignored. This call and st_coverage_add() may come from several threads at once. */
ST_API void st_coverage_leave_out(st_coverage *coverage, const char *pou);

/* A statement or a branch, and how often it has run. */
typedef struct st_coverage_point {
    uint32_t line, column; /* of the statement */
    bool is_branch;
    uint32_t arm;      /* of an IF or a CASE, from 0; the last is its ELSE, written or not */
    uint32_t arm_line; /* where that arm stands, or 0 for an ELSE that is not written */
    uint64_t count;
    const char *opens; /* the name of the body whose first statement this is, or NULL */
} st_coverage_point;

/* The points of one source, and their totals. */
typedef struct st_coverage_file {
    const st_file *file;
    const st_coverage_point *points; /* in source order */
    size_t point_count;
    size_t statements, statements_run, branches, branches_run;
} st_coverage_file;

/* Files without statements are left out. NULL past the last one. Borrowed until the coverage next
 * changes. */
ST_API const st_coverage_file *st_coverage_file_at(st_coverage *coverage, size_t index);

/* An lcov tracefile with lines, branches and functions. Release *out with free(). */
ST_API st_status st_coverage_lcov(char **out, st_coverage *coverage, st_error *error);

ST_END_DECLS

#endif
