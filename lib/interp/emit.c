/* Writing instructions, and the labels, constants and temporaries that they name. */
#include "interp/translate.h"

/* At each level of an expression an instruction waits, with at most this many operands ready. */
_Static_assert(SLOT_FIRST_TEMPORARY + (IR_MAX_EXPR_DEPTH + 8) * LOGIC_MAX_INPUTS <= SLOT_COUNT,
               "the deepest expression has slots enough");

static word handler_of(const struct translator *t, uint32_t code, enum scalar_type type)
{
    const int32_t *by_type = t->handlers->of[code];
    return (word)(by_type[type] || !scalar_is_signed(type) ? by_type[type] : by_type[type + 1]);
}

bool emit_exists(const struct translator *t, uint32_t code, enum scalar_type type)
{
    return handler_of(t, code, type) != 0;
}

void emit_instruction(struct translator *t, uint32_t code, enum scalar_type type, const word *words,
                      uint32_t count)
{
    struct interp *interp = t->interp;
    VEC_RESERVE(&interp->arena, &interp->code, (size_t)interp->code.count + 1 + count);
    word *out = interp->code.items + interp->code.count;
    *out++ = handler_of(t, code, type);
    for (uint32_t i = 0; i < count; i++)
        out[i] = words[i];
    interp->code.count += 1 + count;
}

void emit_aim(struct translator *t, uint32_t words_back)
{
    uint32_t position = t->interp->code.count - words_back;
    VEC_PUSH(t->arena, &t->jumps, {position, t->interp->code.items[position]});
}

uint32_t emit_new_label(struct translator *t)
{
    VEC_PUSH(t->arena, &t->label_positions, 0);
    return t->label_positions.count - 1;
}

void emit_label(struct translator *t, uint32_t label)
{
    t->label_positions.items[label] = t->interp->code.count;
    t->known_slot_count = 0;
}

void emit_link(struct translator *t, struct reference reference, uint32_t target_position)
{
    t->interp->code.items[reference.position] = target_position - reference.position;
}

operand emit_operand(struct translator *t, uint32_t slot, uint32_t offset)
{
    if (offset < OPERAND_REACH)
        return offset << SLOT_BITS | slot;
    uint32_t nearer = slot >= SLOT_FIRST_TEMPORARY ? slot : t->temporaries.next_slot++;
    EMIT(t, CODE_POINT_FAR, SCALAR_VOID, nearer, slot, offset);
    return nearer;
}

/* Sharing constants only keeps them in the cache, so it need not find every repeat. */
operand emit_literal(struct translator *t, uint64_t bits)
{
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    struct interp *interp = t->interp;
    uint32_t *index = &t->recent_constants[bits * golden_ratio >> (64 - RECENT_CONSTANT_BITS)];
    if (*index == 0 || interp->constants.items[*index] != bits) {
        *index = interp->constants.count;
        VEC_PUSH(&interp->arena, &interp->constants, bits);
    }
    return emit_operand(t, SLOT_CONSTANTS, *index * CELL_SIZE);
}

operand emit_register(struct translator *t, uint32_t reg)
{
    return emit_operand(t, SLOT_FRAME, reg * CELL_SIZE);
}

operand emit_temporary(struct translator *t)
{
    uint32_t offset = t->temporaries.frame_top;
    t->temporaries.frame_top += CELL_SIZE;
    if (t->frame_size < t->temporaries.frame_top)
        t->frame_size = t->temporaries.frame_top;
    return emit_operand(t, SLOT_FRAME, offset);
}
