/* Strings as values. A variable holds characters up to a zero or to its capacity. A value is a list
 * of pieces, so that taking a part copies nothing and joining copies once, where it is stored. */
#include "lower/lowering.h"

enum { ROUTINE_COST = 8 };

ir_ref call_text_routine(struct lowering *l, enum ir_routine routine, uint32_t limit,
                         const ir_ref *arguments)
{
    l->frame.cost += ROUTINE_COST;
    charge_bytes(l, limit < UINT8_MAX ? limit : limit / 4);
    return ir_call_routine(&l->b, routine, arguments);
}

struct place text_temporary(struct lowering *l, const struct type *type, uint32_t capacity,
                            bool exposed)
{
    struct type *sized = ARENA_NEW(l->scratch, struct type);
    *sized = *type;
    sized->count = capacity;
    sized->size = (capacity + 1) * scalar_size(type->scalar);
    return new_temporary(l, sized, sized->size, exposed);
}

struct text view_of(struct lowering *l, const struct type *type, struct ir_place at, ir_ref length)
{
    struct piece *piece = ARENA_NEW(l->scratch, struct piece);
    *piece = (struct piece){memory_place(type, at), length, false};
    return (struct text){piece, 1, type->count, type->scalar};
}

static ir_ref capacity_of(struct lowering *l, const struct place *place)
{
    return place->words == IR_NONE ? u32(l, place->type->count) : ir_register(&l->b, place->words);
}

static uint32_t limit_of(const struct lowering *l, const struct place *place)
{
    return place->words == IR_NONE ? place->type->count : l->sema->longest_string;
}

/* A pointer to a long string type often points at a short string, so it is read only as far as
 * pointers can reach. */
ir_ref readable_capacity(struct lowering *l, struct place *place)
{
    struct ir_builder *b = &l->b;
    if (!place->is_unchecked)
        return capacity_of(l, place);
    uint32_t width = scalar_size(place->type->scalar);
    verify(l, place, u32(l, width));
    ir_ref room = ir_binary(b, OP_SUB, u32(l, l->exposed_end - width), ir_address(b, place->at));
    return ir_binary(b, OP_MIN, ir_binary_const(b, OP_DIV, room, width), capacity_of(l, place));
}

struct text text_at_place(struct lowering *l, struct place place)
{
    /* A pointer to STRING may point at a longer one, which is read up to its terminator. */
    if (place.is_loose_text && place.type->count < l->sema->longest_string) {
        struct type *longest = ARENA_NEW(l->scratch, struct type);
        *longest = *place.type;
        longest->count = l->sema->longest_string;
        place.type = longest;
    }
    uint32_t limit = limit_of(l, &place);
    ir_ref capacity = readable_capacity(l, &place);
    if (place.at.index == IR_NONE && place.words == IR_NONE && !place.may_alias_anything)
        place.at.extent = place.type->size;
    ir_ref length = call_text_routine(
        l, place.type->scalar == SCALAR_U8 ? ROUTINE_TEXT_LENGTH : ROUTINE_WIDE_LENGTH, limit,
        (ir_ref[]){ir_address(&l->b, place.at), capacity});
    struct text text = view_of(l, place.type, place.at, length);
    text.pieces[0] = (struct piece){place, length, true};
    text.limit = limit;
    return text;
}

static struct text literal_text(struct lowering *l, const struct expr *literal)
{
    /* As in a variable, a zero ends it. */
    enum scalar_type character = literal->type->scalar;
    uint32_t length = 0;
    while (length < literal->type->count &&
           scalar_load(character, literal->text + (size_t)length * scalar_size(character)))
        length++;
    return view_of(l, literal->type, absolute(constant_text(l, literal)), u32(l, length));
}

struct text lower_text(struct lowering *l, struct expr *expr)
{
    if (expr->kind == EXPR_TEXT)
        return literal_text(l, expr);
    if (expr->kind == EXPR_TEXT_OP)
        return lower_text_op(l, expr);
    if (expr->kind == EXPR_SEQUENCE && expr->count == 1)
        return lower_text(l, expr->operands[0]);
    const struct home *home = expr->kind == EXPR_VARIABLE ? &l->homes[expr->variable->id] : NULL;
    if (home && home->kind == HOME_TEXT_VIEW)
        return view_of(l, expr->type, home->at, ir_register(&l->b, home->reg));
    return text_at_place(l, lower_place(l, expr));
}

static bool is_same_place(const struct lowering *l, struct ir_place a, struct ir_place b)
{
    bool same_base = a.base == b.base || (a.base != IR_NONE && b.base != IR_NONE &&
                                          ir_at(&l->b, a.base)->reg == ir_at(&l->b, b.base)->reg);
    return same_base && a.offset == b.offset && a.index == IR_NONE && b.index == IR_NONE;
}

/* Returns the length written. The first piece may overlap the target; the others may not. */
static ir_ref write_pieces(struct lowering *l, struct place target, struct text text)
{
    struct ir_builder *b = &l->b;
    uint32_t width = scalar_size(text.character);
    bool may_overflow = target.words != IR_NONE || text.limit > target.type->count;
    if (target.at.index == IR_NONE && target.words == IR_NONE && !target.may_alias_anything)
        target.at.extent = target.type->size;

    ir_ref written = u32(l, 0);
    for (uint32_t i = 0; i < text.count; i++) {
        const struct piece *piece = &text.pieces[i];
        ir_ref length = piece->length;
        if (i == 0 && piece->is_whole && is_same_place(l, piece->place.at, target.at) &&
            piece->place.type->count == target.type->count) {
            written = length;
            continue;
        }
        if (may_overflow)
            length = ir_share(b, ir_binary(b, OP_MIN, length,
                                           ir_binary(b, OP_SUB, capacity_of(l, &target), written)));
        ir_copy(b, advance(l, target.at, ir_binary_const(b, OP_MUL, written, width)),
                piece->place.at, ir_binary_const(b, OP_MUL, length, width));
        written = ir_share(b, ir_binary(b, OP_ADD, written, length));
        l->frame.cost += ROUTINE_COST;
    }
    struct ir_place end = advance(l, target.at, ir_binary_const(b, OP_MUL, written, width));
    if (text.character == SCALAR_U8)
        ir_end_text(b, target.at, end, written);
    else
        ir_store(b, end, ir_const(b, text.character, 0));
    charge_bytes(l, text.limit / 4);
    return written;
}

/* One piece in storage of its own. */
struct text detached(struct lowering *l, struct text text)
{
    uint32_t limit = text.limit < MAX_STRING_LENGTH ? text.limit : MAX_STRING_LENGTH;
    const struct type model = {.kind = TYPE_STRING, .scalar = text.character, .align = 2};
    struct place place = text_temporary(l, &model, limit, false);
    return view_of(l, place.type, place.at, write_pieces(l, place, text));
}

struct text contiguous(struct lowering *l, struct text text)
{
    return text.count == 1 ? text : detached(l, text);
}

static bool may_overlap(const struct place *a, const struct place *b)
{
    bool both_named = (a->leaf || a->may_alias_anything) && (b->leaf || b->may_alias_anything);
    return both_named && (a->leaf == b->leaf || a->may_alias_anything || b->may_alias_anything);
}

void store_text(struct lowering *l, struct place target, struct text text)
{
    struct ir_builder *b = &l->b;
    bool overlaps = false;
    for (uint32_t i = 1; i < text.count; i++)
        overlaps |= may_overlap(&text.pieces[i].place, &target);
    if (overlaps || (target.is_unchecked && text.count > 1))
        text = detached(l, text);

    pin(l, &target);
    if (target.is_unchecked) {
        ir_ref length = ir_binary(b, OP_MIN, text.pieces[0].length, capacity_of(l, &target));
        verify(l, &target,
               ir_binary_const(b, OP_MUL, ir_binary_const(b, OP_ADD, length, 1),
                               scalar_size(text.character)));
    }
    write_pieces(l, target, text);
}

/* A character put on the terminator makes the string one longer, and brings no old text back. */
void store_character(struct lowering *l, struct place *place, ir_ref character)
{
    struct ir_builder *b = &l->b;
    uint32_t width = place->type->size;
    character = ir_freeze(b, character);
    pin(l, place);
    verify(l, place, u32(l, 2 * (uint64_t)width));
    struct place next = *place;
    next.at = advance(l, place->at, u32(l, width));
    ir_ref old = load(l, *place);
    store(l, next,
          ir_op(b, OP_SELECT, place->type->scalar, ir_binary_const(b, OP_EQ, old, 0), old,
                load(l, next)));
    store(l, *place, character);
}
