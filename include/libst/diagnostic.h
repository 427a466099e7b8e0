/* What is wrong with a source, as data: a terminal, an editor and an agent all render the same
 * record. Every text is valid UTF-8, and may quote control characters from the source. */
#ifndef LIBST_DIAGNOSTIC_H
#define LIBST_DIAGNOSTIC_H

#include <libst/base.h>

ST_BEGIN_DECLS

/* Only an error keeps a project from running. */
typedef enum st_severity {
    ST_SEVERITY_ERROR,
    ST_SEVERITY_WARNING,
    ST_SEVERITY_NOTE,
} st_severity;

/* How many of each severity are kept. Past that, a last note says that some were left out. */
enum { ST_MAX_DIAGS = 10000 };

/* Another place that bears on a diagnostic, such as an earlier declaration. */
typedef struct st_related {
    st_span span;
    const char *message;
} st_related;

/* An edit that a tool may apply: `replacement` in place of `span`. */
typedef struct st_fix {
    st_span span;
    const char *replacement;
} st_fix;

/* One error, warning or note. Only the library makes these, so later versions may add members at
 * the end. */
typedef struct st_diag {
    const char *code; /* stable, such as "not-in-dialect" */
    st_severity severity;
    const char *message;
    st_span span;
    const st_related *related;
    size_t related_count;
    const char *help;  /* NULL, or one piece of advice to a line */
    const st_fix *fix; /* or NULL */
} st_diag;

/* What a code means. */
typedef struct st_code {
    const char *code;
    st_severity severity;
    const char *explanation;

    /* A whole source that gives the code in `dialect`, and one that is clean there. Where no short
     * source could show it, `wrong` is a sketch, and its first line says so. */
    const char *wrong, *right;
    st_dialect dialect;
} st_code;

/* "error", "warning" or "note". */
ST_API const char *st_severity_name(st_severity severity);

/* Lists every code, counting from 0. NULL past the last one. The records are static. */
ST_API const st_code *st_code_at(size_t index);

/* Ignores case. For an unknown code, the error names the likeliest one. */
ST_API st_status st_code_find(const st_code **out, const char *code, st_error *error);

/* Finds the likeliest correction of a misspelt word, as diagnostics do. Set `wanted` and `length`,
 * zero the rest, and offer every candidate. */
typedef struct st_guess {
    const char *wanted;
    size_t length;
    const char *best; /* borrowed from the candidates; NULL while none is close */
    uint32_t distance;
} st_guess;

/* Makes `candidate` the `best` if it is close, and closer than those before it. */
ST_API void st_guess_offer(st_guess *guess, const char *candidate);

/* Makes a user's text safe to print on one line of a terminal: valid UTF-8, with a visible sign in
 * place of each control character. Terminates it, and returns the full length as snprintf does. */
ST_API size_t st_text_to_printable(char *out, size_t size, const char *text, size_t length);

ST_END_DECLS

#endif
