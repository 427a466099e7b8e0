/* A set of sources that are checked together.
 *
 * What a project lends (files, diagnostics) lasts until its sources next change, or until a check
 * of the other kind. Files are numbered from 0 in the order they were added, and that number is
 * the `file` of their spans. */
#ifndef LIBST_PROJECT_H
#define LIBST_PROJECT_H

#include <libst/base.h>
#include <libst/diagnostic.h>

ST_BEGIN_DECLS

/* The sources, and what the last check made of them. */
typedef struct st_project st_project;

/* Of one source, in bytes. */
enum { ST_MAX_SOURCE_SIZE = 64 << 20 };

/* Zeroed options are the defaults. Both overrule a project file. */
typedef struct st_project_options {
    st_dialect dialect;

    /* An iconv name, for files on disk that are neither UTF-8 nor Windows-1252. */
    const char *encoding;
} st_project_options;

/* One source of a project. */
typedef struct st_file {
    const char *name; /* as given, so not always UTF-8 */
    const char *text; /* as saved, or UTF-8 if an encoding was named; a zero byte follows */
    size_t length;
    st_dialect dialect; /* never ST_DIALECT_AUTO */
} st_file;

/* What project files ask of a run. Where several set the same thing, the first one counts. */
typedef struct st_project_settings {
    const char *pou; /* the entry point, or NULL */
    int64_t cycle;   /* in nanoseconds, or 0 */
} st_project_settings;

/* Both count from 1. Columns count characters. */
typedef struct st_position {
    uint32_t line, column;
} st_position;

/* Makes an empty project. Release *out with st_project_free(). NULL options mean the defaults. An
 * unknown encoding is ST_ERROR_ARGUMENT. */
ST_API st_status st_project_new(st_project **out, const st_project_options *options,
                                st_error *error);
ST_API void st_project_free(st_project *project);

/* Adds a source, or replaces the text of the one with exactly that name. Copies both. Invalid ST
 * or XML still gives ST_OK: see the diagnostics of the next check. The name's extension decides the
 * form. A .plcproj takes the sources whose names it lists, and reads none from disk. */
ST_API st_status st_project_set_source(st_project *project, const char *name, const char *text,
                                       size_t length, st_error *error);

/* The files after it move down by one. An unknown name is ST_ERROR_NOT_FOUND. */
ST_API st_status st_project_remove_source(st_project *project, const char *name, st_error *error);

/* Reads a source file, a project file (stproject.json or a .plcproj) or a folder. A file that the
 * project has already, under whatever name, is not read again. On failure the project stays as it
 * was. */
ST_API st_status st_project_add_path(st_project *project, const char *path, st_error *error);

/* Whether the extension alone makes it a source, as .st and .TcPOU do. */
ST_API bool st_is_source_name(const char *name);

/* How many sources it has, which includes those that project files list. */
ST_API size_t st_project_file_count(const st_project *project);

/* The source with that number. NULL past the last one. */
ST_API const st_file *st_project_file(const st_project *project, size_t file);

/* Borrowed from the project, and never NULL. */
ST_API const st_project_settings *st_project_get_settings(const st_project *project);

/* Both give ST_OK whatever the sources hold, and parse only the files that have changed. Read what
 * they found with st_project_diag(). The second stops before names and types. */
ST_API st_status st_project_check(st_project *project, st_error *error);
ST_API st_status st_project_check_syntax(st_project *project, st_error *error);

/* The diagnostics of the last check, by file and position. NULL past the last one. */
ST_API const st_diag *st_project_diag(const st_project *project, size_t index);

/* How many of that severity the last check found, even past ST_MAX_DIAGS. */
ST_API size_t st_project_diag_count(const st_project *project, st_severity severity);

/* The line and column of a byte offset, as an st_span has it. ST_ERROR_NOT_FOUND if there is no
 * such file. An offset past the end stands for the end. */
ST_API st_status st_project_position(st_position *out, st_project *project, uint32_t file,
                                     uint32_t offset);

/* Writes the first line of the span's ST to `out`, as UTF-8, and returns `out`. What does not fit
 * is cut off; `size` is at least 1. */
ST_API char *st_project_excerpt(char *out, size_t size, st_project *project, st_span span);

/* Lays a diagnostic out for a terminal: place, message, underlined source, help and related
 * places. *out is valid UTF-8 that ends in a newline, and is lent until the next call. Its only
 * other control characters are the colour escapes, if those are asked for. */
ST_API st_status st_project_render(const char **out, st_project *project, const st_diag *diag,
                                   bool color);

/* Wherever the sources name the block, function or type `name`, with any qualifier, they mean the
 * project's `replacement`. `name` may be missing, built in or the project's own. */
typedef struct st_stand_in {
    const char *name, *replacement;
} st_stand_in;

/* Copies the list, which replaces the earlier one. It counts as a change to the project. */
ST_API st_status st_project_set_stand_ins(st_project *project, const st_stand_in *stand_ins,
                                          size_t count, st_error *error);

ST_END_DECLS

#endif
