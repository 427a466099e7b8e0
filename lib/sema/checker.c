/* Setting up a checker, and reporting from it. */
#include "sema/checker.h"

#include "base/literal.h"

enum {
    /* Leaves room for a tree of the greatest depth inside a chain of declarations. */
    MAX_RECURSION = TREE_MAX_DEPTH + 2 * MAX_TYPE_DEPTH,

    LONGEST_QUOTE = 60,
};

static inline struct checker new_checker(struct sema *sema, const struct scope *scope, bool is_mute)
{
    bool told_already = scope->pou && scope->pou->is_copy;
    uint32_t file = scope->file->source->file;
    return (struct checker){
        .sema = sema,
        .arena = sema->arena,
        .scope = scope,
        .source = scope->file->source,
        .dialect = scope->file->source->dialect,
        .diags = told_already || is_mute ? NULL : sema->diags,
        .user = sema->startup,
        .mentions = sema->mentions && file < sema->file_count && !told_already
                        ? &sema->mentions[file]
                        : NULL,
    };
}

struct checker checker_in(struct sema *sema, const struct scope *scope)
{
    return new_checker(sema, scope, false);
}

struct checker checker_for_declaration(struct sema *sema, const struct scope *scope,
                                       const st_node *node)
{
    /* A result's node is its POU, whose body has no bearing on it. */
    return new_checker(sema, scope,
                       node && node->repaired &&
                           !(node->kind >= ST_NODE_PROGRAM && node->kind <= ST_NODE_ACTION));
}

st_diag *report(struct checker *c, enum diag_code code, st_span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    st_diag *diag = diag_vadd(c->diags, code, span, format, arguments);
    va_end(arguments);
    return diag;
}

struct expr *reject(struct checker *c, enum diag_code code, st_span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_vadd(c->diags, code, span, format, arguments);
    va_end(arguments);
    return expr_error(c, span);
}

bool require_extension(struct checker *c, enum extension extension, st_span span)
{
    return diag_require(c->diags, c->dialect, extension, span);
}

bool wants_suggestions(const struct checker *c)
{
    return c->diags && c->diags->error_count <= SEMA_MAX_SUGGESTIONS;
}

/* A long chain passes the limit again and again, and what lies beyond it is never known. */
void report_too_deep(struct checker *c, st_span span)
{
    if (!c->diags || c->sema->went_too_deep)
        return;
    c->sema->went_too_deep = c->sema->lost_declarations = true;
    report(c, DIAG_TOO_COMPLEX, span, "declarations depend on each other more than %d deep",
           MAX_TYPE_DEPTH);
}

bool enter(struct checker *c, st_span span)
{
    if (c->sema->depth < MAX_RECURSION) {
        c->sema->depth++;
        return true;
    }
    report_too_deep(c, span);
    return false;
}

const char *describe_failure(const struct checker *c)
{
    const struct variable *variable = c->failed_variable;
    const st_node *needed =
        variable && variable->node
            ? node_child(variable->node, variable->has_failed ? ST_ROLE_VALUE : ST_ROLE_TYPE)
            : NULL;
    if (!needed)
        return arena_printf(c->arena, "'%.*s' is missing, or needs something that is",
                            NAME_ARGS(text_at(c, c->failure)));
    struct checker home = checker_in(c->sema, variable->scope);
    return arena_printf(c->arena, "'%.*s' needs %.*s, which is missing",
                        NAME_ARGS(variable->symbol.name),
                        NAME_ARGS(text_at(&home, span_of(&home, needed))));
}

struct name text_at(const struct checker *c, st_span span)
{
    const char *text = c->source->text + span.start;
    uint32_t length = 0;
    while (length < span.end - span.start && length < LONGEST_QUOTE && text[length] != '\n' &&
           text[length] != '\r')
        length++;
    return (struct name){text, length, 0};
}

const char *whole_text(struct checker *c, wide_int value)
{
    char text[LITERAL_SIZE];
    return arena_copy(c->arena, text, literal_write_integer(text, value));
}

const st_node *node_modifier(const st_node *node, st_tag tag)
{
    FOR_EACH_CHILD (child, node)
        if (child->role == ST_ROLE_MODIFIER && child->tag == tag)
            return child;
    return NULL;
}
