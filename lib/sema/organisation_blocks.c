/* The inputs that an S7 gives an organisation block, which its exported source does not list. */
#include "sema/checker.h"

static const char first_call[] = "Initial_Call";
static const char was_called[] = "__was_called";

/* No run loses data or misses an event, so all but Initial_Call stay zero. */
void declare_start_information(struct checker *c, struct pou *pou)
{
    static const struct {
        const char *name;
        const struct type *type;
    } inputs[] = {
        {first_call, &type_bool},      {was_called, &type_bool}, {"Remanence", &type_bool},
        {"LostRetentive", &type_bool}, {"LostRTC", &type_bool},  {"Event_Count", &type_int},
    };
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        struct name name = name_of(inputs[i].name);
        if (name_map_get(&pou->record.names, name))
            continue;
        struct variable *input =
            variable_new(c, &pou->record, name, pou->symbol.span, inputs[i].type);
        input->is_hidden = true;
        declare_symbol(c, &pou->record.names, &input->symbol);
    }
}

static struct stmt *assignment(struct checker *c, struct expr *target, struct expr *value)
{
    note_write(c, target);
    return stmt_assign(c, target, value, NULL);
}

/* Puts what sets Initial_Call before a body that uses it. */
struct stmt *with_start_information(struct checker *c, struct pou *pou, struct stmt *body)
{
    if (pou->node->kind != ST_NODE_ORGANIZATION_BLOCK)
        return body;
    struct variable *is_first = name_map_get(&pou->record.names, name_of(first_call));
    struct variable *memory = name_map_get(&pou->record.names, name_of(was_called));
    if (!is_first->is_used || variable_type(c->sema, is_first)->kind != TYPE_BOOL || memory->node)
        return body;
    st_span span = pou->symbol.span;
    struct stmt *first =
        assignment(c, expr_variable(c, span, is_first),
                   expr_op(c, OP_NOT, &type_bool, expr_variable(c, span, memory), NULL));
    first->next =
        assignment(c, expr_variable(c, span, memory), expr_constant(c, &type_bool, span, true));
    first->next->next = body;
    return first;
}
