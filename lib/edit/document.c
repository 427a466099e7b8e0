/* Which file an edit is about, and whether the scope has it. */
#include <limits.h>
#include <stdlib.h>

#include "edit/editing.h"
#include "project/project.h"

static bool is_same_file(const char *a, const char *b)
{
    char real_a[PATH_MAX];
    char real_b[PATH_MAX];
    return strcmp(a, b) == 0 ||
           (realpath(a, real_a) && realpath(b, real_b) && strcmp(real_a, real_b) == 0);
}

static bool is_named_within(const struct outline_part *part, const char *outer)
{
    return path_is_within(part->path, outer) || path_is_within(part->short_path, outer);
}

bool scope_has(const st_edit *edit, const struct outline_part *part, const char *file)
{
    for (size_t i = 0; i < edit->request.scope_count; i++) {
        const char *entry = edit->request.scope[i];
        if ((part && is_named_within(part, entry)) || is_same_file(file, entry))
            return true;
    }
    return false;
}

static const char *stem_of(struct arena *arena, const char *path)
{
    const char *name = basename(path);
    return arena_utf8(arena, name, (size_t)(strrchr(name, '.') - name));
}

static void open_file(st_edit *edit, st_file file, uint32_t number)
{
    struct arena *arena = &edit->arena;
    struct document *document = &edit->document;
    if (strlen(file.text) < file.length)
        edit_fail(edit, ST_ERROR_FORMAT, "'%s' has zero bytes", file.name);
    file.name = edit->result.file = arena_strdup(arena, file.name);
    file.text = arena_copy(arena, file.text, file.length);
    const char *encoding = project_file_encoding(edit->project, number);
    *document = (struct document){.file = file,
                                  .number = number,
                                  .is_new = number == st_project_file_count(edit->project),
                                  .form = form_of(file.name, file.text),
                                  .encoding = encoding ? arena_strdup(arena, encoding) : NULL,
                                  .normal = saved_to_normal(arena, file.text)};
    if (document->form != FORM_TEXT && document->form != FORM_TWINCAT)
        edit_refuse(edit, ST_EDIT_UNWRITABLE, "'%s' is neither plain ST nor a TwinCAT object",
                    file.name);
    bool is_folded = document->form == FORM_TWINCAT && !document->is_new;
    if (is_folded)
        document->list_name = project_syntax(edit->project, number)->list_name;
    else if (form_has_extension(file.name, ".TcGVL"))
        document->list_name = name_of(stem_of(arena, file.name));
    document->plain =
        plain_parse(edit, document, is_folded ? twincat_unfold(edit, document) : document->normal);
}

/* The file's number, or the count of files if the project lacks it. */
static uint32_t requested_file(const st_edit *edit)
{
    uint32_t number = 0;
    for (const st_file *file = NULL; (file = st_project_file(edit->project, number)); number++)
        if (is_same_file(file->name, edit->request.file))
            break;
    return number;
}

void document_open_requested(st_edit *edit)
{
    const char *name = edit->request.file;
    uint32_t number = requested_file(edit);
    const st_file *known = st_project_file(edit->project, number);
    if (known) {
        open_file(edit, *known, number);
        return;
    }
    if (!form_may_be_source(name))
        edit_fail(edit, ST_ERROR_ARGUMENT, "'%s' lacks the extension of a source, such as .st",
                  name);
    open_file(edit, (st_file){name, "", 0, dialect_for(form_dialect(name, ""), NULL)->id}, number);
}

bool document_open_list(st_edit *edit, const char *name)
{
    for (uint32_t i = 0; i < st_project_file_count(edit->project); i++) {
        if (name_equal(project_syntax(edit->project, i)->list_name, name_of(name))) {
            open_file(edit, *st_project_file(edit->project, i), i);
            return true;
        }
    }
    return false;
}

struct match {
    const struct outline_part *part, *rival;
    uint32_t file, rival_file;
};

static void match_offer(struct match *match, const struct outline_part *part, uint32_t file)
{
    if (!match->part)
        *match = (struct match){.part = part, .file = file};
    else
        *match = (struct match){match->part, part, match->file, file};
}

const struct outline_part *document_find(st_edit *edit, const char *name)
{
    struct match exact = {0};
    struct match unqualified = {0};
    uint32_t requested = edit->request.file ? requested_file(edit) : 0;
    for (uint32_t i = 0; i < st_project_file_count(edit->project); i++) {
        if (edit->request.file && i != requested)
            continue;
        struct outline outline = outline_make(&edit->arena, project_syntax(edit->project, i));
        FOR_EACH_PART(part, &outline)
        {
            if (path_equal(part->path, name))
                match_offer(&exact, part, i);
            else if (path_equal(part->short_path, name))
                match_offer(&unqualified, part, i);
        }
    }
    struct match match = exact.part ? exact : unqualified;
    if (!match.part)
        return NULL;
    const st_file *file = st_project_file(edit->project, match.file);
    if (match.rival)
        edit_fail(edit, ST_ERROR_ARGUMENT,
                  "'%s' may be %s in '%s' or %s in '%s'; give its full name or its file", name,
                  match.part->path, file->name, match.rival->path,
                  st_project_file(edit->project, match.rival_file)->name);
    open_file(edit, *file, match.file);
    const struct outline_part *part =
        outline_find(&edit->document.plain->outline, match.part->path);
    if (!part)
        edit_refuse(edit, ST_EDIT_UNWRITABLE, "'%s' does not hold '%s' as ST", file->name, name);
    return part;
}

void document_fail_unknown(st_edit *edit, const char *name)
{
    struct name_guess guess = {.wanted = name_of(name)};
    for (uint32_t i = 0; !edit->request.file && i < st_project_file_count(edit->project); i++) {
        struct outline outline = outline_make(&edit->arena, project_syntax(edit->project, i));
        FOR_EACH_PART(part, &outline)
        name_guess_offer(&guess, name_of(part->short_path));
    }
    if (guess.best.text)
        edit_fail(edit, ST_ERROR_NOT_FOUND, "the project has no '%s'; did you mean '%.*s'?", name,
                  NAME_ARGS(guess.best));
    edit_fail(edit, ST_ERROR_NOT_FOUND, "%s has no '%s'",
              edit->request.file ? edit->request.file : "the project", name);
}
