/* Where a new text goes. */
#include "base/ascii.h"
#include "edit/editing.h"

#define INDENT "    "

/* The blanks that start the line of `offset`. */
static const char *indent_at(st_edit *edit, uint32_t offset)
{
    const char *text = edit->document.plain->text;
    const char *line_end = memrchr(text, '\n', offset);
    const char *line = line_end ? line_end + 1 : text;
    return arena_copy(&edit->arena, line, strspn(line, " \t"));
}

/* The token number `skipped` among those that are code, or NULL. */
static const st_token *code_token(const struct plain *plain, uint32_t skipped)
{
    for (uint32_t i = 0; i < plain->tokens.all.count; i++)
        if (!token_is_trivia(&plain->tokens.all.items[i]) && skipped-- == 0)
            return &plain->tokens.all.items[i];
    return NULL;
}

/* A type that shares its block needs no TYPE and END_TYPE of its own. */
static const char *without_type_block(st_edit *edit, const char *text)
{
    const struct plain *alone = plain_parse(edit, &edit->document, text);
    const st_node *block = alone->syntax.root->first;
    if (!block || block->kind != ST_NODE_TYPE_BLOCK || block->repaired)
        return text;
    st_span opener = code_token(alone, 0)->span;
    text = text_spliced(&edit->arena, text, (struct splice){plain_closer(alone, block), ""});
    opener.end += (uint32_t)strspn(text + opener.end, " ");
    return text_trimmed(
        &edit->arena,
        text_spliced(&edit->arena, text, (struct splice){{opener.start, opener.end}, ""}));
}

struct placement place_replacement(st_edit *edit, const char *text)
{
    const struct outline_part *part = document_find(edit, edit->request.name);
    if (!part)
        document_fail_unknown(edit, edit->request.name);
    const struct plain *plain = edit->document.plain;
    bool body_only = edit->request.body_only;
    if (body_only && !node_child(part->node, ST_ROLE_BODY))
        edit_fail(edit, ST_ERROR_ARGUMENT, "'%s' has no body", part->path);
    struct range old =
        body_only ? plain_body_range(plain, part->node) : plain_part_range(plain, part);
    edit->path = part->path;
    edit->result.old_text = arena_printf(&edit->arena, "%s%.*s\n", indent_at(edit, old.start),
                                         (int)(old.end - old.start), plain->text + old.start);
    if (part->kind == PART_TYPE && plain_part_node(part) == part->node)
        text = without_type_block(edit, text);
    const char *before = old.start == old.end && *text ? "\n" : "";
    return (struct placement){
        .old = old, .before = before, .after = "", .text = text, .part = part};
}

static struct placement inserted(st_edit *edit, uint32_t offset, const char *gap,
                                 const char *indent)
{
    return (struct placement){.old = {offset, offset},
                              .before = arena_printf(&edit->arena, "%s%s", gap, indent),
                              .after = ""};
}

static struct placement place_at_end(st_edit *edit)
{
    const char *text = edit->document.plain->text;
    uint32_t end = (uint32_t)text_before_blanks(text, strlen(text));
    struct placement placement = inserted(edit, end, end > 0 ? "\n\n" : "", "");
    placement.after = *text ? "" : "\n";
    return placement;
}

static struct placement place_member(st_edit *edit, const st_node *owner)
{
    const struct plain *plain = edit->document.plain;
    uint32_t offset = plain_declarations_end(plain, owner);
    FOR_EACH_CHILD (child, owner)
        if (node_is_member(child))
            offset = plain_past_remark(plain, plain_node_range(plain, child).end);
    return inserted(edit, offset, "\n\n", indent_at(edit, offset));
}

/* Last in its block, so that positional calls keep their meaning. */
static struct placement place_in_block(st_edit *edit, const st_node *block)
{
    const struct plain *plain = edit->document.plain;
    const char *indent = arena_printf(&edit->arena, "%s" INDENT,
                                      indent_at(edit, plain_node_range(plain, block).start));
    FOR_EACH_CHILD (child, block)
        if (child->kind == ST_NODE_VAR_DECL)
            indent = indent_at(edit, plain_node_range(plain, child).start);
    uint32_t closer = plain_token_from(plain, plain_closer(plain, block).start);
    return inserted(edit, plain->tokens.all.items[closer - 1].span.end, "\n", indent);
}

static struct placement place_variable(st_edit *edit, const struct outline_part *owner)
{
    const struct plain *plain = edit->document.plain;
    const st_node *holder = owner ? owner->node : plain->syntax.root;
    const st_node *type = node_child(holder, ST_ROLE_TYPE);
    if (type && type->kind == ST_NODE_STRUCT_TYPE && !edit->request.section)
        return place_in_block(edit, type);
    if (owner && (owner->kind == PART_TYPE || owner->kind == PART_VARIABLE))
        edit_fail(edit, ST_ERROR_ARGUMENT, "'%s' has no sections to hold a variable", owner->path);

    const char *section = edit->request.section;
    if (!section)
        section = owner ? "VAR" : "VAR_GLOBAL";
    const st_node *block = NULL;
    FOR_EACH_CHILD (child, holder)
        if (child->kind == ST_NODE_VAR_BLOCK &&
            ascii_strcasecmp(section_of(&edit->arena, child), section) == 0)
            block = child;

    struct placement placement;
    if (block) {
        placement = place_in_block(edit, block);
    } else {
        uint32_t end = owner ? plain_declarations_end(plain, holder) : 0;
        const char *indent = owner ? indent_at(edit, end) : "";
        placement = owner ? inserted(edit, end, "\n", indent) : place_at_end(edit);
        placement.before =
            arena_printf(&edit->arena, "%s%s\n%s" INDENT, placement.before, section, indent);
        placement.after = arena_printf(&edit->arena, "\n%sEND_VAR%s", indent, placement.after);
    }
    placement.section = section;
    return placement;
}

/* A variable's name is followed by a sign, a pragma or AT, and a keyword by a word. */
static bool declares_variable(st_edit *edit, const char *text)
{
    const struct plain *alone = plain_parse(edit, &edit->document, text);
    const st_token *second = code_token(alone, 1);
    return !second || second->kind == ST_TOKEN_SYMBOL || plain_token_is(alone, second, "AT");
}

/* Opens the document, and returns the part that the new one goes into, if any. */
static const struct outline_part *open_destination(st_edit *edit)
{
    const char *name = edit->request.name;
    const char *dot = strrchr(name, '.');
    edit->path = arena_strdup(&edit->arena, name);
    if (!dot) {
        if (!edit->request.file)
            edit_fail(edit, ST_ERROR_ARGUMENT, "name the file that '%s' is to go into", name);
        document_open_requested(edit);
        if (edit->document.list_name.length > 0)
            edit->path =
                arena_printf(&edit->arena, "%.*s.%s", NAME_ARGS(edit->document.list_name), name);
        return NULL;
    }
    const char *owner_name = arena_copy(&edit->arena, name, (size_t)(dot - name));
    const struct outline_part *owner = document_find(edit, owner_name);
    if (owner)
        edit->path = arena_printf(&edit->arena, "%s%s", owner->path, dot);
    else if (!document_open_list(edit, owner_name))
        document_fail_unknown(edit, owner_name);
    return owner;
}

struct placement place_addition(st_edit *edit, const char *text)
{
    if (edit->request.body_only)
        edit_fail(edit, ST_ERROR_ARGUMENT, "a body can be replaced, but not added");
    const struct outline_part *owner = open_destination(edit);
    const struct document *document = &edit->document;
    if (outline_find(&document->plain->outline, edit->path))
        edit_fail(edit, ST_ERROR_ARGUMENT, "'%s' exists already; replace it instead", edit->path);

    struct placement placement;
    if (declares_variable(edit, text))
        placement = place_variable(edit, owner);
    else if (edit->request.section)
        edit_fail(edit, ST_ERROR_ARGUMENT, "a section goes with the declaration of one variable");
    else if (owner)
        placement = place_member(edit, owner->node);
    else
        placement = place_at_end(edit);
    placement.text = text;
    return placement;
}
