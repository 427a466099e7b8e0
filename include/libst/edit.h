/* Bounded edits: one part of a project is shown, replaced or added, and the rest stays as it is.
 * See docs/editing.md.
 *
 * A part is a POU, a type, a method, a property, an action or a variable's declaration, and is
 * named by its path, such as "Motor.Start.speed". Its text is plain ST in UTF-8, whatever the form
 * and the encoding of its file. */
#ifndef LIBST_EDIT_H
#define LIBST_EDIT_H

#include <libst/project.h>

ST_BEGIN_DECLS

/* An edit that has been worked out and judged, and that st_edit_write() can make. */
typedef struct st_edit st_edit;

/* What to do with a part. */
typedef enum st_edit_action { ST_EDIT_SHOW, ST_EDIT_REPLACE, ST_EDIT_ADD } st_edit_action;

/* What st_edit_prepare() is asked for. Leave zeroed what does not apply. */
typedef struct st_edit_request {
    st_edit_action action;
    const char *name;

    /* Where to look, or NULL for everywhere. A new POU, type or global needs one, and a file of
     * plain text or a TwinCAT object is created if need be. */
    const char *file;

    /* Shows or replaces just the statements of a POU, a method, an accessor or an action. */
    bool body_only;

    /* ST_EDIT_SHOW reads none of the rest. */
    const char *text;
    const char *section; /* of a new variable, such as "VAR CONSTANT"; NULL for VAR or VAR_GLOBAL */

    /* What may be changed: names of parts, with all that is in them, and paths of files. */
    const char *const *scope;
    size_t scope_count;

    /* Lets the edit break those of its users that are in the scope, for later edits to mend. */
    bool break_in_scope;
} st_edit_request;

/* Whether an edit is accepted, and if not, why. */
typedef enum st_edit_refusal {
    ST_EDIT_ACCEPTED,
    ST_EDIT_OUT_OF_SCOPE, /* also a text that holds more than the part, or renames it */
    ST_EDIT_SYNTAX,
    ST_EDIT_BREAKS_USERS,
    ST_EDIT_UNWRITABLE, /* the file's form or encoding cannot hold the text */
    ST_EDIT_STALE,      /* the file on disk is not the one that was loaded */
} st_edit_refusal;

/* A place that a result points to, such as a user that would break. */
typedef struct st_edit_place {
    const char *file; /* NULL for a place in the request's text */
    st_position position;
    const char *part; /* the POU or member around it; may be empty */
    const char *message;
} st_edit_place;

/* The verdict on an edit, and the texts before and after it. */
typedef struct st_edit_result {
    st_edit_refusal refusal;
    const char *reason; /* NULL if it was accepted */

    /* What the refusal is about, or else the errors that the edit brings. For a part that is
     * shown, its bodies in other languages. */
    const st_edit_place *places;
    size_t place_count;

    const char *file;     /* that has the part */
    const char *old_text; /* of the part, with LF line ends; empty for a new one */

    /* Of an accepted edit: the whole file as st_project_set_source() takes it. */
    st_text source;
    bool changes; /* whether that differs from what the project has */
} st_edit_result;

/* Works the edit out and judges it, which checks the project but changes no source. A refusal is
 * ST_OK: see the result. An unknown name is ST_ERROR_NOT_FOUND; an ambiguous one, or a new one that
 * is taken, is ST_ERROR_ARGUMENT. Release *out with st_edit_free(), before the project. */
ST_API st_status st_edit_prepare(st_edit **out, st_project *project, const st_edit_request *request,
                                 st_error *error);
ST_API void st_edit_free(st_edit *edit);

/* Borrowed from the edit. */
ST_API const st_edit_result *st_edit_get_result(const st_edit *edit);

/* Replaces the file on disk atomically, and gives the project the new source. It may yet refuse,
 * which is ST_OK and shows in the result. An edit that is refused writes nothing. */
ST_API st_status st_edit_write(st_edit *edit, st_error *error);

/* Such as "out-of-scope". */
ST_API const char *st_edit_refusal_name(st_edit_refusal refusal);

ST_END_DECLS

#endif
