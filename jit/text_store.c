/* Storing a short string: a COPY and then the STORE of its zero. */
#include "words.h"

static bool same_register(const struct translator *t, ir_ref a, ir_ref b)
{
    if (a == IR_NONE || b == IR_NONE)
        return a == b;
    return expr_at(t, a)->op == IR_REGISTER && expr_at(t, b)->op == IR_REGISTER &&
           expr_at(t, a)->reg == expr_at(t, b)->reg;
}

static bool ends_copy(const struct translator *t, const struct ir_stmt *copy,
                      const struct ir_stmt *store)
{
    if (copy->op != IR_COPY || store->op != IR_STORE)
        return false;
    const struct ir_expr *value = expr_at(t, store->b);
    const struct ir_expr *size = expr_at(t, copy->c);
    struct ir_place text = expr_at(t, copy->a)->place;
    struct ir_place end = expr_at(t, store->a)->place;
    if (value->op != IR_CONST || value->type != SCALAR_U8 || value->bits != 0 ||
        text.index != IR_NONE || !same_register(t, text.base, end.base))
        return false;
    if (size->op == IR_CONST)
        return end.index == IR_NONE && end.offset == text.offset + size->bits;
    return end.offset == text.offset && same_register(t, copy->c, end.index);
}

/* The text, its zero and the bytes that follow are written in one store. A load of that word can
 * then be served from the store, where after several narrow ones it would have to wait. */
static void store_short(struct translator *t, const struct ir_stmt *copy, struct value length)
{
    struct emitter *e = &t->e;
    struct variable to = memory_variable(t, blocks_address(t, copy->a), SCALAR_U64);
    struct variable from = memory_variable(t, blocks_address(t, copy->b), SCALAR_U64);
    struct value past_text = word_past(e, length);
    struct value past_zero = emit_binary_const(e, GCC_JIT_BINARY_OP_LSHIFT, past_text, CHAR_BIT);
    emit_assign(e, to,
                emit_binary(e, GCC_JIT_BINARY_OP_BITWISE_OR,
                            word_without(e, emit_read(from), past_text),
                            word_both(e, emit_read(to), past_zero)));
}

bool text_store(struct translator *t, const struct ir_stmt *copy, const struct ir_stmt *next)
{
    /* A zero that a loop holds goes to its variable, which is what ends up in the image. */
    if (!ends_copy(t, copy, next) || loop_held(t, expr_at(t, next->a)->place, SCALAR_U8))
        return false;
    if (expr_at(t, copy->c)->op != IR_CONST && blocks_usual_size(t, copy->c) > 0)
        return false;
    struct emitter *e = &t->e;
    struct value length = translate_expression(t, copy->c);
    gcc_jit_block *other = emit_new_block(e);
    gcc_jit_block *after = emit_new_block(e);
    branch_unless_short(e, other, length);
    store_short(t, copy, length);
    emit_jump(e, after);
    emit_enter(e, other);
    blocks_copy(t, copy);
    memory_write(t, next);
    emit_enter(e, after);
    return true;
}
