/* Finds code that is valid but unsafe, or breaks a site's standards. See docs/lint.md. */
#ifndef LIBST_LINT_H
#define LIBST_LINT_H

#include <libst/project.h>

ST_BEGIN_DECLS

/* The settings, the tag lists and the findings of the last run. */
typedef struct st_lint st_lint;

/* The counts of a run. */
typedef struct st_lint_totals {
    size_t errors, warnings, notes; /* even past ST_MAX_DIAGS */
    size_t suppressed;              /* by comments */
    size_t skipped; /* statements and bodies that have errors or need something missing */
} st_lint_totals;

/* Where a finding lies, as st_lint_locate() gives it. */
typedef struct st_lint_place {
    const char *file; /* a source or a tag list */
    st_position start, end;
} st_lint_place;

/* Starts with the default settings. Release *out with st_lint_free(). */
ST_API st_status st_lint_new(st_lint **out, st_error *error);
ST_API void st_lint_free(st_lint *lint);

/* Takes what st_project_add_path() takes, and reads the "lint" key of the project file, if there is
 * one, or else of the nearest above the path. The first project file with that key counts. After a
 * failure, only free `lint`. */
ST_API st_status st_lint_configure(st_lint *lint, const char *path, st_error *error);

/* Reads a tag list, which the project's addresses are then held against. */
ST_API st_status st_lint_add_tags(st_lint *lint, const char *path, st_error *error);

/* Lends a tag of the lists as a line of a VAR_GLOBAL section. *out is NULL past the last one. */
ST_API st_status st_lint_declare_tag(const char **out, st_lint *lint, size_t index);

/* Checks the project if need be, and applies the rules. The check's errors are findings too, but
 * for those that a missing library explains. ST_ERROR_NOT_FOUND if an interlock names nothing.
 * What the calls below lend lasts until the next run, or until the project changes. */
ST_API st_status st_lint_run(st_lint *lint, st_project *project, st_error *error);

/* By file and position. NULL past the last one. */
ST_API const st_diag *st_lint_finding(const st_lint *lint, size_t index);
/* Of the last run, and never NULL. */
ST_API const st_lint_totals *st_lint_get_totals(const st_lint *lint);

/* Like st_project_position() and st_project_render(). A finding may also lie in a tag list, and
 * those are numbered after the project's files. */
ST_API st_status st_lint_locate(st_lint_place *out, st_lint *lint, st_span span);
ST_API st_status st_lint_render(const char **out, st_lint *lint, const st_diag *finding,
                                bool color);

/* Whether the code is a lint rule's, and so never given by a check. */
ST_API bool st_lint_is_rule(const char *code);

/* The rule of the PLCopen Coding Guidelines 1.0 that the code serves, such as "CP8", or NULL. */
ST_API const char *st_lint_guideline(const char *code);

ST_END_DECLS

#endif
