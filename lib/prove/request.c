#include "prove/request.h"

#include <string.h>

static bool is_term(const struct system *s, term t)
{
    return t != TERM_NONE && t < s->nodes.count;
}

static bool is_sound_term(const struct system *s, term t)
{
    const struct term_node *node = term_at(s, t);
    if (node->op > TERM_BIT || node->op == TERM_STAMP || node->type >= SCALAR_TYPE_COUNT ||
        (node->type == SCALAR_VOID) != (t == TERM_NONE))
        return false;
    uint32_t count =
        node->op < SCALAR_OP_COUNT ? scalar_op_operands(node->op) : node->op == TERM_BIT;
    for (uint32_t i = 0; i < COUNT_OF(node->operands); i++)
        if (i < count ? node->operands[i] == TERM_NONE || node->operands[i] >= t
                      : node->operands[i] != TERM_NONE)
            return false;
    return node->op != TERM_VARIABLE ||
           (node->bits < s->vars.count && s->vars.items[node->bits].self == t);
}

static bool is_sound_var(const struct system *s, const struct system_var *var)
{
    for (size_t i = 0; i < CLOCK_FLAG_COUNT; i++)
        if (var->flags[i] >= s->nodes.count)
            return false;
    return var->kind <= VAR_UNSURE && is_term(s, var->self) && term_var(s, var->self) == var &&
           (var_persists(var) ? is_term(s, var->next) : var->next < s->nodes.count);
}

static bool is_sound(const struct system *s)
{
    for (term t = 0; t < s->nodes.count; t++)
        if (!is_sound_term(s, t))
            return false;
    for (uint32_t i = 0; i < s->vars.count; i++)
        if (!is_sound_var(s, &s->vars.items[i]))
            return false;
    return is_term(s, TERM_TRUE) && is_term(s, s->roots.allowed) && is_term(s, s->roots.bad) &&
           is_term(s, s->roots.doubt);
}

const char *request_read(struct system *out, uint32_t *method, struct arena *arena,
                         const uint8_t *bytes, size_t size)
{
    struct request_header header = {0};
    if (size >= sizeof header)
        memcpy(&header, bytes, sizeof header);
    size_t node_bytes = header.node_count * sizeof(struct term_node);
    size_t var_bytes = header.var_count * sizeof(struct system_var);
    if (header.revision != REQUEST_REVISION || size != sizeof header + node_bytes + var_bytes)
        return "it belongs to another version of libst";

    const uint8_t *nodes = bytes + sizeof header;
    *out = (struct system){.arena = arena, .roots = header.roots};
    out->nodes.items = (struct term_node *)arena_copy(arena, nodes, node_bytes);
    out->nodes.count = out->nodes.capacity = header.node_count;
    out->vars.items = (struct system_var *)arena_copy(arena, nodes + node_bytes, var_bytes);
    out->vars.count = out->vars.capacity = header.var_count;
    *method = header.method;
    return is_sound(out) ? NULL : "its request is damaged";
}
