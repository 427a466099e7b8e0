/* Changes to an interface, and their users. Many such changes still compile, as when INT becomes
 * DINT or two inputs swap places, so the errors of the trial do not show them. */
#include "edit/impact.h"
#include "sema/mentions.h"

struct comparison {
    struct impact *impact;
    st_edit *edit;
    const struct outline *old, *now;
};

static bool is_same_tree(const struct comparison *c, const st_node *old, const st_node *now)
{
    if (!old || !now)
        return old == now;
    if (old->kind != now->kind)
        return false;
    const struct source *before = c->old->syntax->source;
    const struct source *after = c->now->syntax->source;
    if (old->kind == ST_NODE_NAME)
        return name_equal(node_name(before, old), node_name(after, now));
    if (!old->first && !now->first)
        return name_equal(name_make(before->text + old->start, old->end - old->start),
                          name_make(after->text + now->start, now->end - now->start));
    if (old->tag != now->tag)
        return false;
    for (old = old->first, now = now->first; old && now; old = old->next, now = now->next)
        if (!is_same_tree(c, old, now))
            return false;
    return old == now;
}

/* The members of a structure are parts of their own, and enumerators are used by name. */
static bool has_same_type(const struct comparison *c, const struct outline_part *old,
                          const struct outline_part *now)
{
    const st_node *before = node_child(old->node, ST_ROLE_TYPE);
    const st_node *after = node_child(now->node, ST_ROLE_TYPE);
    if (before && after && before->kind == after->kind && before->tag == after->tag &&
        (before->kind == ST_NODE_STRUCT_TYPE || before->kind == ST_NODE_ENUM_TYPE))
        return true;
    return is_same_tree(c, before, after);
}

static st_tag section_tag(const struct outline_part *part)
{
    return part->kind == PART_VARIABLE && part->block ? part->block->tag : ST_TAG_NONE;
}

/* Users */

static st_span located(const struct comparison *c, st_span span)
{
    return source_locate(impact_outline(c->impact, &c->impact->before, span.file)->syntax->source,
                         span);
}

static const st_symbol *symbol_of(const struct comparison *c, const struct outline_part *part)
{
    st_edit *edit = c->edit;
    if (!edit->index)
        edit_check(edit, st_index_new(&edit->index, edit->project, edit->error));
    st_symbols symbols;
    edit_check(edit, st_index_symbols(&symbols, edit->index, edit->document.number, edit->error));
    st_span name = source_locate(c->old->syntax->source, st_node_span(part->name));
    for (size_t i = 0; i < symbols.count; i++) {
        const st_symbol *symbol = symbols.items[i];
        uint32_t start = source_locate(c->old->syntax->source, symbol->name_span).start;
        if (symbol->kind != ST_SYMBOL_NAMESPACE && name.start <= start && start < name.end)
            return symbol;
    }
    return NULL;
}

/* What the edit replaces is no user, and neither is the code that a variable belongs to. */
static void note_user(const struct comparison *c, const struct outline_part *changed, st_span span,
                      const char *change, const char *message)
{
    span = located(c, span);
    const struct outline_part *user =
        span.file == c->edit->document.number ? outline_at(c->old, span.start) : NULL;
    if (user && (path_is_within(user->path, c->edit->path) ||
                 (changed->kind == PART_VARIABLE && changed->owner &&
                  path_is_within(user->path, changed->owner->path))))
        return;
    if (impact_note(c->impact, &c->impact->before, span, message) && !c->impact->first_change)
        c->impact->first_change = change;
}

static void note_uses(const struct comparison *c, const struct outline_part *part, const char *how)
{
    st_edit *edit = c->edit;
    const st_symbol *symbol = symbol_of(c, part);
    st_references uses = {0};
    if (symbol)
        edit_check(edit, st_index_references(&uses, edit->index, symbol, edit->error));
    const char *change = arena_printf(&edit->arena, "'%s' %s", part->path, how);
    const char *message = arena_printf(&edit->arena, "uses '%s', which %s", part->path, how);
    for (size_t i = 0; i < uses.count; i++)
        if (uses.items[i].use != ST_USE_DECLARATION)
            note_user(c, part, uses.items[i].span, change, message);
}

/* The innermost call that has the offset in its target. */
static const st_node *call_at(const struct source *source, const st_node *node, uint32_t offset)
{
    const st_node *call = NULL;
    FOR_EACH_CHILD (child, node) {
        st_span span = source_locate(source, st_node_span(child));
        bool has_offset = span.start <= offset && offset < span.end;
        if (has_offset && node->kind == ST_NODE_CALL && child->role == ST_ROLE_TARGET)
            call = node;

        /* In composed text a POU's span need not cover its members. */
        const st_node *inner =
            has_offset || node->kind == ST_NODE_FILE ? call_at(source, child, offset) : NULL;
        if (inner)
            return inner;
    }
    return call;
}

static const st_node *call_of(const struct comparison *c, st_span span)
{
    const struct syntax *syntax = impact_outline(c->impact, &c->impact->before, span.file)->syntax;
    return call_at(syntax->source, syntax->root, located(c, span).start);
}

static bool is_implemented_by(const struct comparison *c, const st_symbol *model,
                              const st_symbol *method)
{
    st_symbols implementers;
    edit_check(c->edit,
               st_index_implementers(&implementers, c->edit->index, model, c->edit->error));
    for (size_t i = 0; i < implementers.count; i++)
        if (implementers.items[i] == method)
            return true;
    return false;
}

/* A call through an interface or a base hands its arguments on by position, even named ones. */
static void note_kin(const struct comparison *c, const struct outline_part *method,
                     const st_symbol *symbol, const char *change)
{
    st_edit *edit = c->edit;
    const char *message =
        arena_printf(&edit->arena, "shares its parameters with '%s'", method->path);
    for (uint32_t file = 0; file < st_project_file_count(edit->project); file++) {
        st_symbols symbols;
        edit_check(edit, st_index_symbols(&symbols, edit->index, file, edit->error));
        for (size_t i = 0; i < symbols.count; i++) {
            const st_symbol *other = symbols.items[i];
            if (other->kind == ST_SYMBOL_METHOD && path_equal(other->name, symbol->name) &&
                (is_implemented_by(c, other, symbol) || is_implemented_by(c, symbol, other)))
                note_user(c, method, other->name_span, change, message);
        }
    }
}

/* Of a call, or of the arguments of an instance or of any in an array of them. May be NULL. */
static bool reaches_position(const st_node *arguments, uint32_t position)
{
    if (!arguments)
        return false;
    uint32_t count = 0;
    FOR_EACH_CHILD (child, arguments) {
        if (arguments->kind == ST_NODE_ARRAY_VALUE && reaches_position(child, position))
            return true;
        count += (child->kind == ST_NODE_ARGUMENT && child->tag == ST_TAG_NONE) ||
                 arguments->kind == ST_NODE_PAREN;
    }
    return count > position;
}

/* FB_init gets its arguments in the declarations of instances, after two from the runtime. */
static void note_instances(const struct comparison *c, const struct outline_part *method,
                           uint32_t position, const char *change, const char *message)
{
    const st_symbol *block = symbol_of(c, method->owner);
    st_references uses = {0};
    if (block && position >= IMPLIED_INPUTS)
        edit_check(c->edit, st_index_references(&uses, c->edit->index, block, c->edit->error));
    for (size_t i = 0; i < uses.count; i++) {
        st_span span = located(c, uses.items[i].span);
        const struct outline_part *user =
            outline_at(impact_outline(c->impact, &c->impact->before, span.file), span.start);
        const st_node *arguments = user ? node_child(user->node, ST_ROLE_ARGUMENTS) : NULL;
        if (reaches_position(arguments, position - IMPLIED_INPUTS))
            note_user(c, method, span, change, message);
    }
}

/* Whatever reaches parameter number `position` other than by its name. */
static void note_positional_users(const struct comparison *c, const struct outline_part *routine,
                                  const struct outline_part *parameter, uint32_t position)
{
    st_edit *edit = c->edit;
    const st_symbol *symbol = symbol_of(c, routine);
    const char *change =
        arena_printf(&edit->arena, "parameter %u of '%s', '%s', changes or moves", position + 1,
                     routine->path, strrchr(parameter->path, '.') + 1);
    const char *message = arena_printf(&edit->arena, "passes '%s' by position", parameter->path);
    if (!symbol)
        return;
    if (routine->kind == PART_MEMBER && path_equal(symbol->name, "FB_init"))
        note_instances(c, routine, position, change, message);
    else if (routine->kind == PART_MEMBER)
        note_kin(c, routine, symbol, change);
    for (uint32_t file = 0; file < st_project_file_count(edit->project); file++) {
        st_references uses;
        edit_check(edit, st_index_file_references(&uses, edit->index, file, edit->error));
        for (size_t i = 0; i < uses.count; i++)
            if (st_reference_callee(&uses.items[i]) == symbol &&
                reaches_position(call_of(c, uses.items[i].span), position))
                note_user(c, routine, uses.items[i].span, change, message);
    }
}

/* Changes */

/* The first from `part` on that a positional call of `routine` fills. */
static const struct outline_part *parameter_from(const struct outline_part *part,
                                                 const struct outline_part *routine)
{
    for (; part && path_is_within(part->path, routine->path); part = part->next)
        if (part->owner == routine &&
            (section_tag(part) == ST_TAG_VAR_INPUT || section_tag(part) == ST_TAG_VAR_IN_OUT))
            return part;
    return NULL;
}

/* A new name in the same place is nothing to a positional call. */
static bool takes_place_of(const struct comparison *c, const struct outline_part *now,
                           const struct outline_part *old)
{
    return now && section_tag(old) == section_tag(now) && has_same_type(c, old, now) &&
           (path_equal(old->path, now->path) ||
            (!outline_find(c->now, old->path) && !outline_find(c->old, now->path)));
}

static void compare_parameters(const struct comparison *c, const struct outline_part *old_routine,
                               const struct outline_part *new_routine)
{
    const struct outline_part *old = parameter_from(old_routine, old_routine);
    const struct outline_part *now = parameter_from(new_routine, new_routine);
    uint32_t position = 0;
    for (; old && takes_place_of(c, now, old); position++) {
        old = parameter_from(old->next, old_routine);
        now = parameter_from(now->next, new_routine);
    }
    if (old)
        note_positional_users(c, old_routine, old, position);
}

static const char *change_of(const struct comparison *c, const struct outline_part *old,
                             const struct outline_part *now)
{
    if (!now)
        return "is removed";
    if (old->node->kind != now->node->kind)
        return "becomes another kind of thing";
    if (!has_same_type(c, old, now))
        return old->kind == PART_VARIABLE || old->kind == PART_TYPE ? "changes its type"
                                                                    : "changes its result type";
    return section_tag(old) != section_tag(now) ? "moves to another section" : NULL;
}

void interface_compare(struct impact *impact)
{
    st_edit *edit = impact->edit;
    if (edit->document.is_new)
        return;
    struct comparison c = {impact, edit,
                           impact_outline(impact, &impact->before, edit->document.number),
                           impact_outline(impact, &impact->after, edit->document.number)};
    const struct outline_part *edited = outline_find(c.old, edit->path);
    FOR_EACH_PART(old, c.old)
    {
        bool is_touched = path_is_within(old->path, edit->path) ||
                          path_is_within(edit->path, old->path) ||
                          (edited && old->node == edited->node);
        if (!is_touched || old->kind == PART_ACCESSOR)
            continue;
        const struct outline_part *now = outline_find(c.now, old->path);
        const char *change = change_of(&c, old, now);
        if (change)
            note_uses(&c, old, change);
        if (now && old->kind != PART_VARIABLE)
            compare_parameters(&c, old, now);
    }
}
