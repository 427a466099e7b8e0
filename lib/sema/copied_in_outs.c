/* An S7 passes an elementary VAR_IN_OUT by copying it in before the call and out after it. A block
 * keeps its copy in the instance, so a call may leave it out and others may read it. A function
 * gets a reference here, unless the argument has no address. */
#include "sema/checker.h"

bool keeps_own_copy(const struct variable *variable, const struct type *type)
{
    return variable->section == ST_TAG_VAR_IN_OUT && type_is_scalar(type) &&
           variable->scope->file->source->dialect->copies_in_outs &&
           variable->owner->pou->kind == ST_NODE_FUNCTION_BLOCK;
}

bool is_passed_by_copy(const struct checker *c, const struct variable *parameter,
                       const struct expr *place)
{
    if (parameter->section != ST_TAG_VAR_IN_OUT || is_error(place))
        return false;
    return !parameter->by_reference || (c->dialect->copies_in_outs && addressless(place));
}

/* Adds the copying back to the call, and returns what is passed in. */
struct expr *copy_in_and_out(struct checker *c, struct call *call, struct variable *parameter,
                             struct expr *place)
{
    struct expr *passed = place;
    struct expr *copy = NULL;
    if (parameter->by_reference) {
        struct expr *value = expr_copy(c, place->span, place, place->type);
        struct expr *address =
            lend_address(c, value, type_pointer(c, ST_TAG_POINTER_TO, place->type));
        copy = dereference(c, expr_reuse(c, &address), place->type);
        passed = dereference(c, address, place->type);
    } else {
        copy = expr_output(c, place->span, parameter, parameter->type);
    }
    if (!parameter->is_constant)
        call->outputs[call->output_count++] =
            (struct argument){parameter, expr_assign(c, place, copy)};
    return passed;
}
