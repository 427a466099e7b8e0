/* The string operations. A position or a length outside the string selects what lies inside. */
#include "base/literal.h"
#include "lower/lowering.h"

/* Operand `index`, safe from what the later operands do. */
static struct text text_operand(struct lowering *l, struct expr *expr, uint32_t index)
{
    struct text text = lower_text(l, expr->operands[index]);
    bool is_shared = false;
    for (uint32_t i = 0; i < text.count; i++)
        is_shared |= text.pieces[i].place.leaf || text.pieces[i].place.may_alias_anything;
    for (uint32_t i = index + 1; i < expr->count && is_shared && expr->has_effects; i++)
        if (expr->operands[i]->has_effects)
            return detached(l, text);
    return text;
}

static struct text whole_operand(struct lowering *l, struct expr *expr, uint32_t index)
{
    return contiguous(l, text_operand(l, expr, index));
}

static ir_ref number_operand(struct lowering *l, struct expr *expr, uint32_t index)
{
    return ir_freeze(&l->b, lower_value(l, expr->operands[index]));
}

static ir_ref address_of(struct lowering *l, struct text text)
{
    return ir_address(&l->b, text.pieces[0].place.at);
}

/* An S32, held between 0 and a U32. */
static ir_ref clamp(struct lowering *l, ir_ref value, ir_ref most)
{
    struct ir_builder *b = &l->b;
    ir_ref positive = ir_convert(b, SCALAR_U32, ir_binary_const(b, OP_MAX, value, 0));
    return ir_share(b, ir_binary(b, OP_MIN, positive, most));
}

static struct piece part_of(struct lowering *l, struct text text, ir_ref skipped, ir_ref length)
{
    struct piece piece = text.pieces[0];
    piece.place.at = advance(l, piece.place.at,
                             ir_binary_const(&l->b, OP_MUL, skipped, scalar_size(text.character)));
    piece.length = ir_share(&l->b, length);
    piece.is_whole = false;
    return piece;
}

static struct text substring(struct lowering *l, struct expr *expr)
{
    struct ir_builder *b = &l->b;
    struct text text = whole_operand(l, expr, 0);
    ir_ref length = text.pieces[0].length;
    ir_ref wanted = number_operand(l, expr, 1);
    ir_ref skipped = u32(l, 0);
    if (expr->op == TEXT_MIDDLE) {
        /* As unsigned, a position before the first is past the last. */
        ir_ref before = ir_binary_const(b, OP_SUB, number_operand(l, expr, 2), 1);
        skipped = ir_share(b, ir_binary(b, OP_MIN, ir_convert(b, SCALAR_U32, before), length));
    }
    ir_ref taken = clamp(l, wanted, ir_binary(b, OP_SUB, length, skipped));
    if (expr->op == TEXT_TAIL)
        skipped = ir_share(b, ir_binary(b, OP_SUB, length, taken));
    text.pieces[0] = part_of(l, text, skipped, taken);
    if (is_constant(l, wanted) && ir_at(b, wanted)->bits < text.limit)
        text.limit = (uint32_t)ir_at(b, wanted)->bits;
    return text;
}

typedef VEC(struct piece) piece_list;

static void append(struct lowering *l, piece_list *pieces, struct text text)
{
    for (uint32_t i = 0; i < text.count; i++) {
        ir_ref length = text.pieces[i].length;
        if (pieces->count == 0 || !is_constant(l, length) || ir_at(&l->b, length)->bits > 0)
            VEC_PUSH(l->scratch, pieces, text.pieces[i]);
    }
}

static struct text text_of(const struct expr *expr, piece_list pieces, uint64_t limit)
{
    return (struct text){pieces.items, pieces.count,
                         limit < INT32_MAX ? (uint32_t)limit : INT32_MAX, expr->type->scalar};
}

static struct text concatenate(struct lowering *l, struct expr *expr)
{
    piece_list pieces = {0};
    uint64_t limit = 0;
    for (uint32_t i = 0; i < expr->count; i++) {
        struct text text = text_operand(l, expr, i);
        append(l, &pieces, text);
        limit += text.limit;
    }
    return text_of(expr, pieces, limit);
}

static struct text splice(struct lowering *l, struct expr *expr)
{
    struct ir_builder *b = &l->b;
    struct text text = whole_operand(l, expr, 0);
    struct text insertion = text_operand(l, expr, 1);
    ir_ref length = text.pieces[0].length;
    ir_ref removed = ir_binary_const(b, OP_MAX, number_operand(l, expr, 2), 0);
    ir_ref before = ir_binary_const(b, OP_SUB, number_operand(l, expr, 3), 1);
    ir_ref head = clamp(l, before, length);
    ir_ref resume = clamp(l, ir_binary(b, OP_ADD, before, removed), length);

    piece_list pieces = {0};
    struct piece part = part_of(l, text, u32(l, 0), head);
    if (!is_constant(l, before) || (int64_t)ir_at(b, before)->bits > 0)
        VEC_PUSH(l->scratch, &pieces, part);
    if (insertion.limit > 0)
        append(l, &pieces, insertion);
    VEC_PUSH(l->scratch, &pieces, part_of(l, text, resume, ir_binary(b, OP_SUB, length, resume)));
    return text_of(expr, pieces, (uint64_t)text.limit + insertion.limit);
}

static struct text recode(struct lowering *l, struct expr *expr)
{
    struct text from = whole_operand(l, expr, 0);
    bool widens = from.character == SCALAR_U8;
    struct place to = text_temporary(l, expr->type, from.limit * (widens ? 1 : 3), false);
    ir_ref length = call_text_routine(
        l, widens ? ROUTINE_WIDEN : ROUTINE_NARROW, 4 * from.limit,
        (ir_ref[]){ir_address(&l->b, to.at), address_of(l, from), from.pieces[0].length});
    return view_of(l, to.type, to.at, length);
}

static struct text write_value(struct lowering *l, struct expr *expr)
{
    struct ir_builder *b = &l->b;
    const struct type *type = expr->operands[0]->type;
    ir_ref value = lower_value(l, expr->operands[0]);
    enum ir_routine routine = type->kind == TYPE_TIME          ? ROUTINE_WRITE_TIME
                              : type->scalar == SCALAR_F32     ? ROUTINE_WRITE_REAL
                              : type->scalar == SCALAR_F64     ? ROUTINE_WRITE_LREAL
                              : scalar_is_signed(type->scalar) ? ROUTINE_WRITE_SIGNED
                                                               : ROUTINE_WRITE_UNSIGNED;
    if (!scalar_is_float(type->scalar))
        value = ir_convert(b, routine == ROUTINE_WRITE_SIGNED ? SCALAR_S64 : SCALAR_U64, value);
    struct place to = text_temporary(l, expr->type, LITERAL_SIZE, false);
    ir_ref length =
        call_text_routine(l, routine, scalar_is_float(type->scalar) ? 16384 : 128,
                          (ir_ref[]){ir_address(b, to.at), value, u32(l, type->time_type)});
    return view_of(l, to.type, to.at, length);
}

static struct text from_character(struct lowering *l, struct expr *expr)
{
    struct ir_builder *b = &l->b;
    ir_ref character = ir_share(b, lower_value(l, expr->operands[0]));
    struct place to = text_temporary(l, expr->type, 1, false);
    ir_store(b, to.at, character);
    ir_ref length = ir_convert(b, SCALAR_U32, ir_binary_const(b, OP_NE, character, 0));
    return view_of(l, to.type, to.at, ir_freeze(b, length));
}

struct text lower_text_op(struct lowering *l, struct expr *expr)
{
    switch (expr->op) {
    case TEXT_CONCAT:
        return concatenate(l, expr);
    case TEXT_SPLICE:
        return splice(l, expr);
    case TEXT_FROM_CHARACTER:
        return from_character(l, expr);
    case TEXT_RECODE:
        return recode(l, expr);
    case TEXT_WRITE:
        return write_value(l, expr);
    default:
        return substring(l, expr);
    }
}

static ir_ref read_value(struct lowering *l, struct expr *expr)
{
    const struct type *type = expr->type;
    struct text text = whole_operand(l, expr, 0);
    enum ir_routine routine = type->kind == TYPE_TIME      ? ROUTINE_READ_TIME
                              : type->kind == TYPE_BOOL    ? ROUTINE_READ_BOOL
                              : type->scalar == SCALAR_F32 ? ROUTINE_READ_REAL
                              : type->scalar == SCALAR_F64 ? ROUTINE_READ_LREAL
                                                           : ROUTINE_READ_INTEGER;
    return call_text_routine(
        l, routine, scalar_is_float(type->scalar) ? 4096 : 128,
        (ir_ref[]){address_of(l, text), text.pieces[0].length, u32(l, type->time_type)});
}

static ir_ref measure(struct lowering *l, struct expr *expr)
{
    struct text text = lower_text(l, expr->operands[0]);
    ir_ref length = u32(l, 0);
    for (uint32_t i = 0; i < text.count; i++)
        length = ir_binary(&l->b, OP_ADD, length, text.pieces[i].length);
    return length;
}

/* Every piece is followed by at least one character's room, so the load is always safe. */
static ir_ref first_character(struct lowering *l, struct expr *expr)
{
    struct ir_builder *b = &l->b;
    struct text text = whole_operand(l, expr, 0);
    return ir_op(b, OP_SELECT, text.character, ir_binary_const(b, OP_NE, text.pieces[0].length, 0),
                 ir_load(b, text.character, text.pieces[0].place.at),
                 ir_const(b, text.character, 0));
}

static ir_ref call_relation(struct lowering *l, uint32_t op, struct text left, struct text right)
{
    bool is_narrow = left.character == SCALAR_U8;
    enum ir_routine routine = op == TEXT_FIND
                                  ? (is_narrow ? ROUTINE_TEXT_FIND : ROUTINE_WIDE_FIND)
                                  : (is_narrow ? ROUTINE_TEXT_COMPARE : ROUTINE_WIDE_COMPARE);
    return call_text_routine(l, routine, left.limit,
                             (ir_ref[]){address_of(l, left), left.pieces[0].length,
                                        address_of(l, right), right.pieces[0].length});
}

static ir_ref relate(struct lowering *l, struct expr *expr)
{
    struct text left = whole_operand(l, expr, 0);
    return call_relation(l, expr->op, left, whole_operand(l, expr, 1));
}

/* Stands for a TEXT_COMPARE of which only matters whether it is 0. Most texts that differ do so in
 * length, and for the others a literal's length serves both. */
ir_ref lower_text_difference(struct lowering *l, struct expr *comparison)
{
    struct ir_builder *b = &l->b;
    struct text left = whole_operand(l, comparison, 0);
    struct text right = whole_operand(l, comparison, 1);
    ir_ref *lengths[] = {&left.pieces[0].length, &right.pieces[0].length};
    uint32_t difference = ir_new_register(b, SCALAR_S32);
    uint32_t done = ir_new_label(b);
    ir_set(b, difference, ir_const(b, SCALAR_S32, 1));
    ir_branch(b, done, ir_binary(b, OP_NE, *lengths[0], *lengths[1]), true);
    *lengths[0] = *lengths[1] = *lengths[is_constant(l, *lengths[1])];
    ir_set(b, difference, call_relation(l, TEXT_COMPARE, left, right));
    ir_label(b, done);
    return ir_register(b, difference);
}

/* The operations on strings whose result is a scalar. */
ir_ref lower_text_query(struct lowering *l, struct expr *expr)
{
    ir_ref result = expr->op == TEXT_READ              ? read_value(l, expr)
                    : expr->op == TEXT_LENGTH          ? measure(l, expr)
                    : expr->op == TEXT_FIRST_CHARACTER ? first_character(l, expr)
                                                       : relate(l, expr);
    return ir_convert(&l->b, expr->type->scalar, result);
}
