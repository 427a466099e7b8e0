/* What an editor asks about a place in the text, which may be in the middle of an unfinished
 * statement. Results are borrowed from the index. */
#ifndef LIBST_ASSIST_H
#define LIBST_ASSIST_H

#include <libst/index.h>

ST_BEGIN_DECLS

/* Where a completion comes from. */
typedef enum st_completion_kind {
    ST_COMPLETION_SYMBOL,
    ST_COMPLETION_PARAMETER, /* of the call around the place, and not given yet */
    ST_COMPLETION_BUILT_IN,  /* a standard type, function or block, which has no `symbol` */
    ST_COMPLETION_KEYWORD,   /* of the file's dialect; it has no `symbol` either */
} st_completion_kind;

/* A name or keyword to offer. */
typedef struct st_completion {
    st_completion_kind kind;
    const char *name;
    const st_symbol *symbol;
    bool needs_quotes; /* as an SCL name with a blank does */
} st_completion;

/* The result of st_index_complete(). */
typedef struct st_completions {
    const st_completion *items; /* parameters, names from the nearest scope outward, keywords */
    size_t count;
    st_span replaced; /* the part of a name that stands before the place; it may be empty */
    bool are_members; /* the place follows a '.', so keywords do not fit */
} st_completions;

/* The names that may stand there and the keywords, as far as they start with what is typed. There
 * are none in a comment or a string. */
ST_API st_status st_index_complete(st_completions *out, st_index *index, uint32_t file,
                                   uint32_t offset, st_error *error);

/* The result of st_index_signature(). */
typedef struct st_signature {
    const st_symbol *callee; /* NULL if the place is in no call of a known POU */
    st_symbols parameters;   /* inputs, in-outs and outputs, as declared */
    size_t active;           /* the one that the place is in, or SIZE_MAX */
} st_signature;

/* The call that a byte offset of the file is in, with its parameters. */
ST_API st_status st_index_signature(st_signature *out, st_index *index, uint32_t file,
                                    uint32_t offset, st_error *error);

/* The ST that declares a built-in symbol, with the whole POU or type around it, and the place of
 * the name in that text. ST_ERROR_NOT_FOUND for any other symbol. */
ST_API st_status st_index_built_in_source(const char **text, uint32_t *name_offset, st_index *index,
                                          const st_symbol *symbol, st_error *error);

/* The result of st_index_rename(). */
typedef struct st_spans {
    const st_span *items; /* by file and position */
    size_t count;
} st_spans;

/* Where `name` must be written to rename the symbol, along with the members that override or
 * implement it and the Name attributes of TwinCAT's XML. Nothing is changed. ST_ERROR_ARGUMENT says
 * why if the symbol is built in, runs because of its name as FB_init does, or the project would get
 * errors or warnings or mean something else. */
ST_API st_status st_index_rename(st_spans *out, st_index *index, const st_symbol *symbol,
                                 const char *name, st_error *error);

ST_END_DECLS

#endif
