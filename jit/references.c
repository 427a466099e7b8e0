/* Following an address from where it is made to where it is used.
 *
 * A function gets a VAR_IN_OUT as an argument, and a block finds it in its instance, where the
 * caller has just put it. When the callee is inlined, both are then known for what they are, which
 * tells its accesses apart from those to other variables. */
#include "ir/statements.h"
#include "translate.h"

void references_bind(struct translator *t, struct binding *binding, ir_ref address)
{
    binding->address = memory_address_of(t, address);
    binding->points_to = reach_of_address(t, address, 0);
}

static const struct stored_address *find(struct translator *t, const struct ir_expr *load)
{
    if (load->op != IR_LOAD || load->type != SCALAR_U32 || load->place.index != IR_NONE)
        return NULL;
    struct reach cell = reach_of_start(t, load->place, sizeof(uint32_t));
    for (uint32_t i = 0; i < COUNT_OF(t->stored); i++) {
        if (reach_is_same(t->stored[i].cell, cell))
            return &t->stored[i];
    }
    return NULL;
}

void references_recall(struct translator *t, struct binding *binding, ir_ref value)
{
    const struct stored_address *stored = find(t, expr_at(t, value));
    if (!stored)
        return;
    binding->address = stored->address;
    binding->points_to = stored->points_to;
}

void references_forget(struct translator *t)
{
    memset(t->stored, 0, sizeof t->stored);
}

static void note_store(struct translator *t, const struct ir_stmt *store, struct reach cell)
{
    struct binding stored = {0};
    references_bind(t, &stored, store->b);
    if (cell.origin && stored.points_to.origin && expr_at(t, store->a)->place.index == IR_NONE)
        t->stored[t->stored_count++ % COUNT_OF(t->stored)] =
            (struct stored_address){cell, stored.address, stored.points_to};
}

void references_note(struct translator *t, const struct ir_stmt *stmt)
{
    if (stmt->op == IR_ROUTINE || stmt->op == IR_CALL)
        references_forget(t);
    if (!ir_writes_place(stmt))
        return;
    struct reach written = reach_of_access(t, stmt, expr_at(t, stmt->a));
    for (uint32_t i = 0; i < COUNT_OF(t->stored); i++) {
        if (reach_may_overlap(t->stored[i].cell, written))
            t->stored[i].cell.origin = NULL;
    }
    if (stmt->op == IR_STORE)
        note_store(t, stmt, written);
}
