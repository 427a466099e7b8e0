#include "ir/variant.h"

#include "base/literal.h"
#include "ir/statements.h"

static void begin_copy(struct ir_builder *b, const struct ir_module *in, uint32_t index)
{
    const struct ir_function *function = &in->functions.items[index];
    struct ir_function *copy = &b->module->functions.items[index];
    copy->first_stmt = b->module->stmts.count;
    copy->first_register = b->module->register_types.count;
    copy->stmt_count = copy->register_count = 0;
    b->function = index;
    for (uint32_t i = 0; i < function->register_count; i++)
        ir_new_register(b, in->register_types.items[function->first_register + i]);
}

#define COPY_VEC(arena, to, from)                                                  \
    do {                                                                           \
        VEC_RESERVE((arena), (to), (from)->count);                                 \
        (to)->count = (from)->count;                                               \
        if ((to)->count > 0)                                                       \
            memcpy((to)->items, (from)->items, (to)->count * sizeof *(to)->items); \
    } while (0)

void ir_variant(struct ir_module *out, struct arena *arena, const struct ir_module *in,
                ir_rewrite *rewrite, const void *context)
{
    *out = (struct ir_module){.start = in->start,
                              .scan = in->scan,
                              .image_size = in->image_size,
                              .canonical_stores = in->canonical_stores};
    COPY_VEC(arena, &out->functions, &in->functions);
    COPY_VEC(arena, &out->exprs, &in->exprs);
    COPY_VEC(arena, &out->arguments, &in->arguments);
    COPY_VEC(arena, &out->cases, &in->cases);

    struct ir_builder b = {arena, out, 0};
    for (uint32_t index = 0; index < in->functions.count; index++) {
        const struct ir_function *function = &in->functions.items[index];
        begin_copy(&b, in, index);
        for (uint32_t i = 0; i < function->stmt_count; i++)
            rewrite(&b, &in->stmts.items[function->first_stmt + i], context);
    }
}

/* The bits that an integer expression may have set. */
static uint64_t possible_bits(const struct ir_builder *b, ir_ref ref)
{
    const struct ir_expr *expr = ir_at(b, ref);
    if (expr->op == IR_CONST)
        return expr->bits;
    if (expr->op == OP_SHL && ir_at(b, expr->operands[1])->op == IR_CONST &&
        ir_at(b, expr->operands[1])->bits < 64)
        return possible_bits(b, expr->operands[0]) << ir_at(b, expr->operands[1])->bits;
    if (expr->op != OP_CONVERT)
        return UINT64_MAX;
    enum scalar_type from = ir_type(b, expr->operands[0]);
    return scalar_is_float(from) || scalar_is_signed(from) ? UINT64_MAX
                                                           : (uint64_t)scalar_max(from);
}

/* A part is stored as (word AND constant) OR (value SHL position). */
static uint64_t kept_bits(const struct ir_builder *b, const struct ir_stmt *store)
{
    const struct ir_expr *value = ir_at(b, store->b);
    if (value->op != OP_OR || ir_at(b, value->operands[0])->op != OP_AND)
        return 0;
    const struct ir_expr *word = ir_at(b, ir_at(b, value->operands[0])->operands[0]);
    const struct ir_expr *mask = ir_at(b, ir_at(b, value->operands[0])->operands[1]);
    if (word->op != IR_LOAD || mask->op != IR_CONST ||
        memcmp(&word->place, &ir_at(b, store->a)->place, sizeof word->place) != 0)
        return 0;
    return mask->bits & ~possible_bits(b, value->operands[1]);
}

static bool routine_write(struct ir_write *out, struct ir_builder *b, const struct ir_stmt *stmt)
{
    const ir_ref *arguments = &b->module->arguments.items[stmt->c];
    if (stmt->b == ROUTINE_WIDEN || stmt->b == ROUTINE_NARROW)
        out->size = ir_binary_const(b, OP_MUL, arguments[2], stmt->b == ROUTINE_WIDEN ? 2 : 3);
    else if (ir_writes_literal(stmt))
        out->size = ir_const(b, SCALAR_U32, LITERAL_SIZE);
    else
        return false;
    out->place = ir_place_at(b, arguments[0]);
    return true;
}

bool ir_write_of(struct ir_write *out, struct ir_builder *b, const struct ir_stmt *stmt)
{
    out->kept = 0;
    switch (stmt->op) {
    case IR_STORE:
        out->size = ir_const(b, SCALAR_U32, scalar_size(ir_type(b, stmt->a)));
        out->kept = kept_bits(b, stmt);
        break;
    case IR_COPY:
        out->size = stmt->c;
        break;
    case IR_CLEAR:
        out->size = stmt->b;
        break;
    case IR_ROUTINE:
        return routine_write(out, b, stmt);
    default:
        return false;
    }
    out->place = ir_at(b, stmt->a)->place;
    return true;
}
