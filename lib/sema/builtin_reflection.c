/* The operators through which a program learns about its own text, and the library's __FAULT. */
#include "sema/builtin.h"

static struct expr *text_of(struct builtin_call *call, const char *text)
{
    return expr_utf8(call->c, call->span, name_of(text));
}

struct expr *builtin_pou_name(struct builtin_call *call)
{
    const struct pou *pou = call->c->scope->pou;
    const char *suffix = !pou                          ? ""
                         : pou->kind == ST_NODE_GETTER ? ".Get"
                         : pou->kind == ST_NODE_SETTER ? ".Set"
                                                       : "";
    return text_of(call,
                   arena_printf(call->c->arena, "%s%s", pou ? pou->record.type->name : "", suffix));
}

struct expr *builtin_position(struct builtin_call *call)
{
    struct checker *c = call->c;
    struct position position = source_position(c->source, call->span.start);
    return text_of(call, c->initialised ? arena_printf(c->arena, "Line %u (Decl)", position.line)
                                        : arena_printf(c->arena, "Line %u, Column %u (Impl)",
                                                       position.line, position.column));
}

/* CODESYS describes a variable without reading it, so a null reference on the way is no fault. */
struct expr *builtin_variable_info(struct builtin_call *call)
{
    struct checker *c = call->c;
    struct expr *place = check_expr(c, call->arguments[0], NULL);
    if (!expr_is_place(place) || is_error(place))
        return builtin_reject(call, as_value(c, place), "a variable");
    const struct type *type = place->type;
    const struct type *element = type->kind == TYPE_ARRAY ? type->element : &type_void;
    struct expr *info = compose(c, library_type(c, "VAR_INFO"), call->span);
    struct expr *size = size_of(c, place);
    bool is_bit = type->kind == TYPE_BOOL && (place->kind == EXPR_PART || type->is_bit);
    if (is_error(size))
        return size;
    if (!is_bit && !place->can_fault)
        compose_member(c, info, "ByteAddress", lend_address(c, place, &type_udint));
    if (expr_is_named(place))
        compose_member(c, info, "ByteOffset", expr_whole(c, call->span, place->variable->offset));
    size = expr_as(c, settle(c, size, NULL), &type_udint);
    compose_member(c, info, "BitSize",
                   is_bit ? expr_whole(c, call->span, 1) : expr_op_constant(c, OP_MUL, size, 8));
    compose_member(c, info, "TypeClass", type_class(c, type, call->span));
    compose_member(c, info, "TypeName", text_of(call, type_name(c, type)));
    compose_member(c, info, "BaseTypeClass", type_class(c, element, call->span));
    if (element != &type_void) {
        compose_member(c, info, "NumElements", expr_op_constant(c, OP_DIV, size, element->size));
        compose_member(c, info, "ElemBitSize",
                       expr_whole(c, call->span, (wide_int)8 * element->size));
    }
    compose_member(c, info, "Symbol", expr_utf8(c, call->span, text_at(c, place->span)));
    return info;
}

struct expr *builtin_fault(struct builtin_call *call)
{
    const struct expr *text = builtin_argument(call, 0, NULL);
    if (text->kind != EXPR_TEXT)
        return builtin_reject(call, text, "a string literal");
    return expr_fault(call->c, FAILURE_REFUSED, call->span,
                      arena_copy(call->c->arena, text->text, text->type->count));
}
