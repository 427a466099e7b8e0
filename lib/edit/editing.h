/* What the steps of one edit share. A refusal or a failure ends them with a jump.
 *
 * A file's text passes through three layers, and the change is carried back through each:
 *
 *   on disk --iconv--> the project's source --> normal text --> plain ST
 *
 * Normal text is UTF-8 with LF line ends and no byte-order mark. It is plain ST already, except in
 * TwinCAT's XML. */
#ifndef LIBST_EDIT_EDITING_H
#define LIBST_EDIT_EDITING_H

#include <libst/edit.h>
#include <libst/index.h>

#include "base/read.h"
#include "edit/outline.h"
#include "forms/forms.h"
#include "syntax/token_list.h"

#define BLANKS " \t\n"

struct range {
    uint32_t start, end;
};

struct splice {
    struct range range;
    const char *text;
};

/* Plain ST, parsed. The tokens' spans are in `text`, even where the tree's are in composed text. */
struct plain {
    const char *text;
    struct source source;
    struct syntax syntax;
    struct diag_list diags;
    struct token_list tokens;
    struct outline outline;
};

struct document {
    st_file file;
    uint32_t number; /* in the project, or where a new file will be */
    bool is_new;
    enum form form;
    const char *encoding;  /* its name for iconv, or NULL */
    struct name list_name; /* of a TwinCAT list of globals */
    const char *normal;
    const struct plain *plain;
};

struct st_edit {
    struct arena arena;
    jmp_buf escape;
    st_status status;
    st_error *error;

    st_project *project;
    st_edit_request request; /* borrowed, until the edit is prepared */
    st_edit_result result;
    VEC(st_edit_place) places;

    struct document document;
    const char *path;     /* of the part, in full */
    struct splice change; /* of the project's source */

    bool is_written;

    /* Released after the jump. */
    st_project *trial;
    st_index *index, *trial_index;
};

/* edit.c */

_Noreturn void edit_refuse(st_edit *edit, st_edit_refusal refusal, const char *format, ...)
    PRINTF_LIKE(3);
_Noreturn void edit_fail(st_edit *edit, st_status status, const char *format, ...) PRINTF_LIKE(3);

/* Fails unless it is ST_OK. The call that gave it was passed edit->error. */
void edit_check(st_edit *edit, st_status status);

/* document.c */

/* Finds the one part of that name, and makes its file the edit's document. NULL if there is none.
 */
const struct outline_part *document_find(st_edit *edit, const char *name);

/* Makes the request's file the edit's document, whether or not it exists. */
void document_open_requested(st_edit *edit);

/* By the name of a TwinCAT list of globals. False if there is none. */
bool document_open_list(st_edit *edit, const char *name);

_Noreturn void document_fail_unknown(st_edit *edit, const char *name);
bool scope_has(const st_edit *edit, const struct outline_part *part, const char *file);

/* plain.c */

/* Parses it as text of the document's dialect. */
const struct plain *plain_parse(st_edit *edit, const struct document *document, const char *text);

struct range plain_node_range(const struct plain *plain, const st_node *node);

/* The node that has a part's text: for a type that is alone there, its TYPE block. */
const st_node *plain_part_node(const struct outline_part *part);

/* With the comments and pragmas directly above it, and a comment that ends its last line. */
struct range plain_part_range(const struct plain *plain, const struct outline_part *part);

/* The number of the first token that starts at or after the offset. */
uint32_t plain_token_from(const struct plain *plain, uint32_t offset);

static inline bool token_is_trivia(const st_token *token)
{
    return token->kind == ST_TOKEN_COMMENT || token->kind == ST_TOKEN_PRAGMA;
}

bool plain_token_is(const struct plain *plain, const st_token *token, const char *word);

/* Steps over the comments that follow on the same line. */
uint32_t plain_past_remark(const struct plain *plain, uint32_t offset);

/* Where the header and the variables of a POU or a member end. */
uint32_t plain_declarations_end(const struct plain *plain, const st_node *node);

/* Its own END_ keyword, which members may follow. */
struct range plain_closer(const struct plain *plain, const st_node *node);

/* The statements and comments between those two, without the blanks around them. */
struct range plain_body_range(const struct plain *plain, const st_node *node);

/* Steps back from the offset `end` over any blanks. */
size_t text_before_blanks(const char *text, size_t end);

/* Without the blanks at either end. */
const char *text_trimmed(struct arena *arena, const char *text);
const char *text_spliced(struct arena *arena, const char *text, struct splice splice);

/* placement.c */

/* Where the request's text goes in the plain ST. */
struct placement {
    struct range old;           /* what it replaces */
    const char *before, *after; /* the keywords and blanks that it needs around it */
    const char *text;
    const char *section;             /* that a new variable must end up in, or NULL */
    const struct outline_part *part; /* NULL for a new one */
};

/* Both also choose the document and the path. */
struct placement place_replacement(st_edit *edit, const char *text);
struct placement place_addition(st_edit *edit, const char *text);

/* bounds.c */

/* The plain ST with the text in place. Refuses unless that is the one part, in the scope and
 * without syntax errors. */
const struct outline_part *bounds_apply(const struct plain **out, st_edit *edit,
                                        const struct placement *placement);

/* unfold.c and fold.c */

const char *twincat_unfold(st_edit *edit, const struct document *document);

/* The document's normal text, with the pieces of `part` taken from `plain`. */
const char *twincat_fold(st_edit *edit, const struct plain *plain, const struct outline_part *part);

/* saved.c */

const char *saved_to_normal(struct arena *arena, const char *text);

/* The least change to the document's source that gives this normal text. */
struct splice saved_change(st_edit *edit, const char *normal);

/* impact.c */

/* Refuses an edit that breaks other code, and lists the errors that any other brings. */
void impact_judge(st_edit *edit);

/* Lists the bodies in the part that are not ST, and so are not in its text. */
void impact_list_other_languages(st_edit *edit);

#endif
