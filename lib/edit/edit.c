/* The public calls, and the order of an edit's steps. */
#include <stdlib.h>

#include "base/text.h"
#include "edit/editing.h"
#include "project/project.h"
#include "project/rewrite.h"

/* An arena that runs out of memory jumps with 1. */
enum { JUMP_FOR_REASON = 2 };

void edit_refuse(st_edit *edit, st_edit_refusal refusal, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *reason = arena_vprintf(&edit->arena, format, arguments);
    va_end(arguments);
    edit->result.reason = arena_utf8(&edit->arena, reason, strlen(reason));
    edit->result.refusal = refusal;
    edit->result.source = (st_text){"", 0};
    edit->result.changes = false;
    longjmp(edit->escape, JUMP_FOR_REASON);
}

void edit_fail(st_edit *edit, st_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(&edit->arena, format, arguments);
    va_end(arguments);
    edit->status = error_set(edit->error, status, "%s", message);
    longjmp(edit->escape, JUMP_FOR_REASON);
}

void edit_check(st_edit *edit, st_status status)
{
    edit->status = status;
    if (status != ST_OK)
        longjmp(edit->escape, JUMP_FOR_REASON);
}

static st_status run(st_edit *edit, void (*steps)(st_edit *edit), st_error *error)
{
    edit->arena.escape = &edit->escape;
    edit->error = error;
    edit->status = ST_OK;
    switch (setjmp(edit->escape)) {
    case 0:
        steps(edit);
        break;
    case JUMP_FOR_REASON:
        break;
    default:
        edit->status = error_no_memory(edit->error);
    }
    edit->result.places = edit->places.items;
    edit->result.place_count = edit->places.count;
    return edit->status;
}

static const char *requested_text(st_edit *edit)
{
    const char *text = edit->request.text;
    if (!text)
        edit_fail(edit, ST_ERROR_ARGUMENT, "an edit needs a text");
    size_t length = strlen(text);
    if (length > ST_MAX_SOURCE_SIZE)
        edit_check(edit, read_too_large(edit->error, "the text", ST_MAX_SOURCE_SIZE));
    if (text_to_utf8(NULL, 0, text, length) != length)
        edit_fail(edit, ST_ERROR_FORMAT, "the text is not valid UTF-8");
    return text_trimmed(&edit->arena, saved_to_normal(&edit->arena, text));
}

static void prepare(st_edit *edit)
{
    st_edit_action action = edit->request.action;
    if (!edit->request.name || !*edit->request.name)
        edit_fail(edit, ST_ERROR_ARGUMENT, "an edit needs the name of a part");
    edit_check(edit, st_project_check(edit->project, edit->error));
    if (action == ST_EDIT_SHOW) {
        place_replacement(edit, "");
        impact_list_other_languages(edit);
        return;
    }

    const char *text = requested_text(edit);
    struct placement placement =
        action == ST_EDIT_ADD ? place_addition(edit, text) : place_replacement(edit, text);
    const struct plain *plain = NULL;
    const struct outline_part *part = bounds_apply(&plain, edit, &placement);
    const st_file *file = &edit->document.file;
    edit->change = saved_change(
        edit, edit->document.form == FORM_TWINCAT ? twincat_fold(edit, plain, part) : plain->text);

    const char *source = text_spliced(&edit->arena, file->text, edit->change);
    edit->result.source = (st_text){source, strlen(source)};
    edit->result.changes = strcmp(source, file->text) != 0;
    if (edit->result.changes)
        impact_judge(edit);
}

/* Nothing after this needs the trial, which is as large as the project. */
static void drop_trial(st_edit *edit)
{
    st_index_free(edit->trial_index);
    st_project_free(edit->trial);
    st_index_free(edit->index);
    edit->trial = NULL;
    edit->index = edit->trial_index = NULL;
}

st_status st_edit_prepare(st_edit **out, st_project *project, const st_edit_request *request,
                          st_error *error)
{
    st_edit *edit = *out = calloc(1, sizeof *edit);
    if (!edit)
        return error_no_memory(error);
    edit->project = project;
    edit->request = *request;
    edit->result = (st_edit_result){.old_text = "", .source = {"", 0}};
    st_status status = run(edit, prepare, error);
    drop_trial(edit);
    if (status != ST_OK) {
        st_edit_free(edit);
        *out = NULL;
    }
    return status;
}

void st_edit_free(st_edit *edit)
{
    if (!edit)
        return;
    arena_free(&edit->arena);
    free(edit);
}

const st_edit_result *st_edit_get_result(const st_edit *edit)
{
    return &edit->result;
}

static void write_to_disk(st_edit *edit)
{
    const struct document *document = &edit->document;
    struct rewrite rewrite = {.path = edit->result.file,
                              .encoding = document->encoding,
                              .is_new = document->is_new,
                              .before = {document->file.text, document->file.length},
                              .after = edit->result.source,
                              .start = edit->change.range.start,
                              .end = edit->change.range.end};
    enum rewrite_refusal refusal = REWRITE_DONE;
    st_error error;
    st_status status = rewrite_file(&refusal, &rewrite, &error);
    if (refusal != REWRITE_DONE)
        edit_refuse(edit, refusal == REWRITE_STALE ? ST_EDIT_STALE : ST_EDIT_UNWRITABLE, "%s",
                    error.message);
    if (status != ST_OK)
        edit_fail(edit, status, "%s", error.message);
}

static void write_out(st_edit *edit)
{
    if (edit->request.action == ST_EDIT_SHOW || edit->is_written)
        edit_fail(edit, ST_ERROR_ARGUMENT, "the edit has nothing to write");
    if (edit->result.refusal != ST_EDIT_ACCEPTED)
        return;
    write_to_disk(edit);
    edit->is_written = true;
    edit_check(edit,
               st_project_set_source(edit->project, edit->result.file, edit->result.source.bytes,
                                     edit->result.source.length, edit->error));
    edit_check(edit, project_note_encoding(edit->project, edit->result.file,
                                           edit->document.encoding, edit->error));
}

st_status st_edit_write(st_edit *edit, st_error *error)
{
    return run(edit, write_out, error);
}

const char *st_edit_refusal_name(st_edit_refusal refusal)
{
    static const char *const names[] = {
        [ST_EDIT_ACCEPTED] = "accepted",     [ST_EDIT_OUT_OF_SCOPE] = "out-of-scope",
        [ST_EDIT_SYNTAX] = "syntax",         [ST_EDIT_BREAKS_USERS] = "breaks-users",
        [ST_EDIT_UNWRITABLE] = "unwritable", [ST_EDIT_STALE] = "stale",
    };
    return (size_t)refusal < COUNT_OF(names) ? names[refusal] : "unknown";
}
