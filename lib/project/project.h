/* What the rest of the library may ask of a project. */
#ifndef LIBST_PROJECT_PROJECT_H
#define LIBST_PROJECT_PROJECT_H

#include <libst/project.h>

#include "lower/lower.h"
#include "sema/tcunit.h"

/* Checks the project if need be, and lowers it. ST_ERROR_PROGRAM means that the check found errors.
 * A request without an entry takes the one in st_project_get_settings(), which also has the cycle.
 *
 * `out` is overwritten. On ST_OK the caller frees its arena, whose escape is unset; on failure it
 * holds nothing. */
st_status project_lower(struct program *out, st_project *project,
                        const struct lower_request *request, st_error *error);

/* As st_project_check(), but never by revising an earlier analysis, which only diagnostics can use.
 */
st_status project_check_whole(st_project *project, st_error *error);

/* As st_project_check(), and from now on the analysis notes what names stand for. */
st_status project_check_for_index(st_project *project, st_error *error);

/* It changes whenever something that the analysis has lent becomes invalid. */
uint64_t project_generation(const st_project *project);

/* Drops the analysis after an escape, which may have left it half changed. */
st_status project_give_up(st_project *project, st_error *error);

/* The tree of a file of a project that has been checked. */
const struct syntax *project_syntax(const st_project *project, uint32_t file);

/* The analysis of a project that has been checked. */
struct sema *project_analysis(const st_project *project);

/* Without the stand-ins. It only reads `project`, so several threads may copy one. Release *out
 * with st_project_free(). */
st_status project_copy(st_project **out, const st_project *project, st_error *error);

/* The first of a list, or NULL. */
const struct host_binding *project_hosts(const st_project *project);

/* Where the project's arenas escape to. Set it before asking for positions in a tree. */
jmp_buf *project_escape(st_project *project);

/* Gives the files at these paths that dialect, unless they have been given one, or the project has
 * more errors with it. */
st_status project_prefer_dialect(st_project *project, const char *const *paths, size_t count,
                                 st_dialect dialect, st_error *error);

/* Checks the project if need be. If it has TcUnit's own sources, its suites use the built-in TcUnit
 * from now on. */
st_status project_survey_tcunit(struct tcunit_survey *out, struct arena *arena, st_project *project,
                                st_error *error);

/* The encoding that a source is to be saved in: its name for iconv, or NULL. A file yet to be added
 * gets that of the last one. */
const char *project_file_encoding(const st_project *project, uint32_t file);

/* For a source from memory that has been saved as `name`, unless it has an encoding. */
st_status project_note_encoding(st_project *project, const char *name, const char *encoding,
                                st_error *error);

#endif
