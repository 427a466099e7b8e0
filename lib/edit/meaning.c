/* A new declaration can hide another from code that still compiles. So each name outside the part
 * is looked up before and after the edit. */
#include "edit/impact.h"
#include "index/index.h"

/* To take over the calls of an inherited member, with their parameters, is what an override is
 * for. */
static bool means_the_same(const st_symbol *before, const st_symbol *after)
{
    if (before->kind == after->kind &&
        ((symbol_is_member(before) && symbol_is_member(after)) ||
         (symbol_is_member(before->parent) && symbol_is_member(after->parent))))
        return true;
    return before->in_source == after->in_source && path_equal(before->path, after->path);
}

/* Where a name of the trial was before. False if the edit has written it. */
static bool find_origin(uint32_t *out, const st_edit *edit, st_span span)
{
    struct range old = edit->change.range;
    uint32_t new_end = old.start + (uint32_t)strlen(edit->change.text);
    bool stays = span.file != edit->document.number || span.end <= old.start;
    *out = stays ? span.start : span.start - new_end + old.end;
    return stays || span.start >= new_end;
}

/* The innermost call by a plain name around an offset, or NULL. */
static const st_node *call_at(const struct outline *outline, uint32_t offset)
{
    const struct outline_part *part = outline_at(outline, offset);
    const st_node *node = part ? node_child(part->node, ST_ROLE_BODY) : NULL;
    const st_node *call = NULL;
    for (node = node ? node->first : NULL; node;) {
        st_span span = source_locate(outline->syntax->source, st_node_span(node));
        bool has_offset = span.start <= offset && offset < span.end;
        if (has_offset && node->kind == ST_NODE_CALL)
            call = node;
        node = has_offset ? node->first : node->next;
    }
    return call && call->first && call->first->kind == ST_NODE_NAME ? call : NULL;
}

/* A standard function has no symbol. Unlike an unknown name, it gives its call a type. */
static bool called_standard_function(struct impact *impact, uint32_t file, uint32_t offset)
{
    st_edit *edit = impact->edit;
    const st_node *call = call_at(impact_outline(impact, &impact->before, file), offset);
    const char *type = NULL;
    if (call)
        edit_check(edit, st_index_type_of(&type, edit->index, file, call, edit->error));
    return type != NULL;
}

/* In words. NULL if the name meant the same, or nothing. */
static const char *other_meaning(struct impact *impact, const st_reference *now, uint32_t origin)
{
    st_edit *edit = impact->edit;
    const st_reference *old = NULL;
    edit_check(edit, st_index_at(&old, edit->index, now->span.file, origin, edit->error));
    if (!old || old->span.start != origin)
        return now->use == ST_USE_CALL && called_standard_function(impact, now->span.file, origin)
                   ? "a standard function"
                   : NULL;
    if (means_the_same(old->symbol, now->symbol))
        return NULL;
    return arena_printf(&edit->arena, "%s'%s'", old->symbol->in_source ? "" : "the built-in ",
                        old->symbol->path);
}

static void compare_reference(struct impact *impact, const st_reference *now)
{
    st_edit *edit = impact->edit;
    uint32_t origin = 0;
    if (now->use == ST_USE_DECLARATION || !find_origin(&origin, edit, now->span))
        return;
    const char *was = other_meaning(impact, now, origin);
    if (!was || impact_is_own(impact, &impact->after, now->span))
        return;
    const char *message = arena_printf(&edit->arena, "this name means %s, and would mean '%s'", was,
                                       now->symbol->path);
    if (impact_note(impact, &impact->after, now->span, message) && !impact->first_change)
        impact->first_change =
            arena_printf(&edit->arena, "%s is hidden by '%s'", was, now->symbol->path);
}

void meaning_compare(struct impact *impact)
{
    st_edit *edit = impact->edit;
    if (edit->request.body_only)
        return;
    if (!edit->index)
        edit_check(edit, st_index_new(&edit->index, edit->project, edit->error));
    edit_check(edit, st_index_new(&edit->trial_index, edit->trial, edit->error));
    for (uint32_t file = 0; file < st_project_file_count(edit->project); file++) {
        st_references all;
        edit_check(edit, st_index_file_references(&all, edit->trial_index, file, edit->error));
        for (size_t i = 0; i < all.count; i++)
            compare_reference(impact, &all.items[i]);
    }
}
