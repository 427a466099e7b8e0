/* Making the forcing variant.
 *
 * A write at a constant address is judged here. Any other is followed by one comparison with the
 * span from the first forced byte to the last, and HOLD sorts out the rest. */
#include "ir/forcing.h"

#include "ir/variant.h"

struct forcer {
    const struct machine_force *forces;
    uint32_t force_count;
    uint32_t low, high; /* every forced byte is from low up to, but not including, high */
};

static uint64_t most_of(const struct ir_builder *b, ir_ref size)
{
    const struct ir_expr *expr = ir_at(b, size);
    return expr->op == IR_CONST ? expr->bits : UINT32_MAX;
}

static bool is_forced(const struct forcer *f, uint64_t start, uint64_t end)
{
    if (end <= f->low || start >= f->high)
        return false;
    for (uint32_t i = 0; i < f->force_count; i++)
        if (start < (uint64_t)f->forces[i].address + f->forces[i].size &&
            f->forces[i].address < end)
            return true;
    return false;
}

static bool may_be_forced(const struct forcer *f, struct ir_place place, uint64_t size)
{
    if (place.base != IR_NONE || (place.index != IR_NONE && place.extent == 0))
        size = UINT32_MAX;
    else if (place.index != IR_NONE)
        size = place.extent;
    return is_forced(f, place.offset, place.offset + size);
}

static void hold_after(struct ir_builder *b, const struct ir_stmt *original, const void *context)
{
    /* A force may have put a zero into a string before its end is stored. */
    struct ir_stmt unhinted = *original;
    unhinted.c = 0;
    const struct ir_stmt *stmt = original->op == IR_STORE ? &unhinted : original;
    const struct forcer *f = context;
    struct ir_write write;
    if (!ir_write_of(&write, b, stmt) || !may_be_forced(f, write.place, most_of(b, write.size))) {
        ir_repeat(b, stmt);
        return;
    }
    ir_ref address = ir_freeze(b, ir_address(b, write.place));
    ir_ref size = ir_freeze(b, write.size);
    ir_repeat(b, stmt);

    /* The ranges meet if address + size - 1 - low, in wrapping arithmetic, is below the sum of
     * their lengths less one. */
    ir_ref slack = ir_binary_const(b, OP_SUB, size, (uint64_t)f->low + 1);
    ir_ref distance = ir_binary(b, OP_ADD, address, slack);
    ir_ref reach = ir_binary_const(b, OP_ADD, size, f->high - f->low - 1);
    uint32_t done = ir_new_label(b);
    ir_branch(b, done, ir_binary(b, OP_LT, distance, reach), false);
    ir_ref kept = ir_const(b, SCALAR_U64, write.kept);
    ir_call_routine(b, ROUTINE_HOLD, (ir_ref[]){address, size, kept});
    ir_label(b, done);
}

void ir_forcing_variant(struct ir_module *out, struct arena *arena, const struct ir_module *in,
                        uint32_t state_size, const struct machine_force *forces, uint32_t count)
{
    struct forcer f = {forces, count, .low = state_size};
    for (uint32_t i = 0; i < count; i++) {
        if (forces[i].address < f.low)
            f.low = forces[i].address;
        if (forces[i].address + forces[i].size > f.high)
            f.high = forces[i].address + forces[i].size;
    }
    ir_variant(out, arena, in, hold_after, &f);
}
