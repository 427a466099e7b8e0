#include "edit/impact.h"

#include "project/project.h"

static struct outlines outlines_of(st_edit *edit, st_project *project)
{
    return (struct outlines){
        project, ARENA_ARRAY(&edit->arena, struct outline, st_project_file_count(project) + 1)};
}

const struct outline *impact_outline(struct impact *impact, struct outlines *outlines,
                                     uint32_t file)
{
    struct outline *outline = &outlines->files[file];
    if (!outline->syntax)
        *outline = outline_make(&impact->edit->arena, project_syntax(outlines->project, file));
    return outline;
}

/* The built-in library has no parts. */
static const struct outline_part *part_at(struct impact *impact, struct outlines *outlines,
                                          st_span span)
{
    return st_project_file(outlines->project, span.file)
               ? outline_at(impact_outline(impact, outlines, span.file), span.start)
               : NULL;
}

bool impact_is_own(struct impact *impact, struct outlines *outlines, st_span span)
{
    const struct outline_part *part = part_at(impact, outlines, span);
    return part && span.file == impact->edit->document.number &&
           path_is_within(part->path, impact->edit->path);
}

static st_edit_place place_at(st_edit *edit, st_project *project, st_span span,
                              const struct outline_part *part, const char *message)
{
    const st_file *file = st_project_file(project, span.file);
    st_edit_place place = {.file = arena_strdup(&edit->arena, file ? file->name : "<built-in>"),
                           .part = part ? part->path : "",
                           .message = arena_strdup(&edit->arena, message)};
    if (st_project_position(&place.position, project, span.file, span.start) == ST_ERROR_MEMORY)
        edit_check(edit, error_no_memory(edit->error));
    return place;
}

bool impact_note(struct impact *impact, struct outlines *outlines, st_span span,
                 const char *message)
{
    st_edit *edit = impact->edit;
    const struct outline_part *part = part_at(impact, outlines, span);
    st_edit_place place = place_at(edit, outlines->project, span, part, message);
    if (impact_is_own(impact, outlines, span) ||
        (edit->request.break_in_scope && scope_has(edit, part, place.file))) {
        VEC_PUSH(&edit->arena, &impact->tolerated, place);
        return false;
    }
    VEC_PUSH(&edit->arena, &impact->broken, place);
    return true;
}

/* Offsets move, so an error is known by its part and its words. */
static struct name error_key(struct impact *impact, struct outlines *outlines, const st_diag *diag)
{
    const struct outline_part *part = part_at(impact, outlines, diag->span);
    return name_of(arena_printf(&impact->edit->arena, "%u %s %s", diag->span.file,
                                part ? part->path : "", diag->message));
}

/* A second declaration of a name is reported at whichever comes later. */
static void refuse_duplicate(struct impact *impact)
{
    st_edit *edit = impact->edit;
    for (uint32_t i = 0; i < st_project_file_count(edit->project); i++)
        if (outline_find(impact_outline(impact, &impact->before, i), edit->path))
            edit_fail(edit, ST_ERROR_ARGUMENT, "'%s' exists already in '%s'; replace it instead",
                      edit->path, st_project_file(edit->project, i)->name);
}

static bool is_in_body(struct impact *impact, st_span span)
{
    const struct outline_part *part = part_at(impact, &impact->after, span);
    const st_node *body = part ? node_child(part->node, ST_ROLE_BODY) : NULL;
    if (!body)
        return false;
    st_span located =
        source_locate(project_syntax(impact->after.project, span.file)->source, st_node_span(body));
    return located.start <= span.start && span.start < located.end;
}

/* A declaration that no longer fits its interface or its base has the error itself, but it is the
 * users of those that it lets down. */
static void note_error(struct impact *impact, const st_diag *diag)
{
    if (impact_note(impact, &impact->after, diag->span, diag->message) ||
        is_in_body(impact, diag->span))
        return;
    uint32_t tolerated = impact->tolerated.count;
    for (size_t i = 0; i < diag->related_count; i++)
        impact_note(impact, &impact->after, diag->related[i].span, diag->message);
    impact->tolerated.count = tolerated;
}

static void note_new_errors(struct impact *impact)
{
    struct arena *arena = &impact->edit->arena;
    struct name_map old_counts = {0};
    const st_diag *diag = NULL;
    for (size_t i = 0; (diag = st_project_diag(impact->before.project, i)); i++) {
        if (diag->severity != ST_SEVERITY_ERROR)
            continue;
        struct name key = error_key(impact, &impact->before, diag);
        name_map_add(arena, &old_counts, key, ARENA_NEW(arena, uint32_t));
        ++*(uint32_t *)name_map_get(&old_counts, key);
    }
    for (size_t i = 0; (diag = st_project_diag(impact->after.project, i)); i++) {
        if (diag->severity != ST_SEVERITY_ERROR)
            continue;
        uint32_t *left = name_map_get(&old_counts, error_key(impact, &impact->after, diag));
        if (left && *left > 0)
            --*left;
        else
            note_error(impact, diag);
    }
}

static uint32_t count_errors(const st_project *project)
{
    return (uint32_t)st_project_diag_count(project, ST_SEVERITY_ERROR);
}

/* The text was sound as plain ST, but the file's form may not take it, as when a TwinCAT <POU> is
 * given an interface. */
static void check_form(st_edit *edit)
{
    const struct syntax *syntax = project_syntax(edit->trial, edit->document.number);
    bool was_sound = !edit->document.is_new &&
                     !project_syntax(edit->project, edit->document.number)->root->repaired;
    if (was_sound && syntax->root->repaired)
        edit_refuse(edit, ST_EDIT_UNWRITABLE, "the form of '%s' cannot hold the text",
                    edit->result.file);
}

void impact_judge(st_edit *edit)
{
    st_text source = edit->result.source;
    edit_check(edit, project_copy(&edit->trial, edit->project, edit->error));
    edit_check(edit, st_project_set_source(edit->trial, edit->result.file, source.bytes,
                                           source.length, edit->error));
    edit_check(edit, st_project_check(edit->trial, edit->error));
    check_form(edit);
    if (count_errors(edit->trial) > ST_MAX_DIAGS && count_errors(edit->project) >= ST_MAX_DIAGS)
        edit_fail(edit, ST_ERROR_LIMIT, "the project has too many errors to judge an edit");

    struct impact impact = {.edit = edit,
                            .before = outlines_of(edit, edit->project),
                            .after = outlines_of(edit, edit->trial)};
    if (edit->request.action == ST_EDIT_ADD && !strchr(edit->request.name, '.'))
        refuse_duplicate(&impact);
    interface_compare(&impact);
    if (impact.broken.count == 0)
        note_new_errors(&impact);
    if (impact.broken.count == 0)
        meaning_compare(&impact);

    bool breaks = impact.broken.count > 0;
    edit->places.items = breaks ? impact.broken.items : impact.tolerated.items;
    edit->places.count = breaks ? impact.broken.count : impact.tolerated.count;
    if (impact.first_change)
        edit_refuse(edit, ST_EDIT_BREAKS_USERS, "%s, and other code relies on it",
                    impact.first_change);
    if (breaks)
        edit_refuse(edit, ST_EDIT_BREAKS_USERS, "the edit of '%s' brings errors to other code",
                    edit->path);
}

void impact_list_other_languages(st_edit *edit)
{
    struct impact impact = {.edit = edit, .before = outlines_of(edit, edit->project)};
    FOR_EACH_PART(part, impact_outline(&impact, &impact.before, edit->document.number))
    {
        const st_node *body = node_child(part->node, ST_ROLE_BODY);
        bool is_shown = edit->request.body_only ? path_equal(part->path, edit->path)
                                                : path_is_within(part->path, edit->path);
        if (!body || !body->tag || !is_shown)
            continue;
        const char *message =
            arena_printf(&edit->arena, "the body is in %s, so it is not shown as ST",
                         st_tag_spelling(body->tag));
        st_span span = {edit->document.number, body->start, body->end};
        VEC_PUSH(&edit->arena, &edit->places, place_at(edit, edit->project, span, part, message));
    }
}
