/* The formatter, which changes only the blanks between tokens, comments and pragmas. See
 * docs/formatting.md. */
#ifndef LIBST_FORMAT_H
#define LIBST_FORMAT_H

#include <libst/project.h>

ST_BEGIN_DECLS

/* What a level of indentation is made of. */
typedef enum st_indent {
    ST_INDENT_AUTO, /* tabs if most of the file's indented lines start with one */
    ST_INDENT_SPACES,
    ST_INDENT_TABS,
} st_indent;

/* The largest `width` of st_format_options. */
enum { ST_MAX_INDENT_WIDTH = 16 };

/* Zeroed options are the defaults. */
typedef struct st_format_options {
    st_indent indent;
    uint32_t width; /* of a level and of a tab, in columns; 0 means 4 */
} st_format_options;

/* The result of st_project_format(). */
typedef struct st_formatted {
    char *text; /* the whole file, in the encoding of its st_file's text; a zero byte follows */
    size_t length;
    bool changed;
} st_formatted;

/* Formats file number `file`, and leaves the project as it is. NULL options mean the defaults.
 * Release *out with st_formatted_free(). A failure leaves it empty:
 *
 * ST_ERROR_PROGRAM  the file has a syntax error, or would read differently once formatted
 * ST_ERROR_FORMAT   its form cannot be formatted, as with PLCopen XML */
ST_API st_status st_project_format(st_formatted *out, st_project *project, size_t file,
                                   const st_format_options *options, st_error *error);

/* Replaces the file on disk in one step, in the encoding that it was read in, unless it has changed
 * since then. The project keeps the old text. */
ST_API st_status st_formatted_save(const st_formatted *formatted, st_project *project, size_t file,
                                   st_error *error);

/* Frees the text and zeroes the structure, which is the caller's and must not be NULL. */
ST_API void st_formatted_free(st_formatted *formatted);

ST_END_DECLS

#endif
