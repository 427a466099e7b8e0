/* Holding a loop's scalars in variables while it runs.
 *
 * GCC will not do that for an access that a pass may skip, since for all it knows the image can be
 * unmapped. Once they are variables, it can turn a search's branches into conditional moves and a
 * shift into one copy. The image is brought up to date on every way out, faults included. */
#include "translate.h"
#include "walk.h"

enum { LONGEST_LOOP = 128, MOST_ACCESSES = 256 };

struct access {
    struct reach bytes;
    struct ir_place place;
    enum scalar_type type; /* void for a block or an element, which cannot be held */
    bool writes;
};

struct survey {
    struct translator *t;
    const struct ir_stmt *stmt;
    struct access accesses[MOST_ACCESSES];
    uint32_t count; /* may pass MOST_ACCESSES */
};

static void note_access(void *survey, const struct ir_expr *expr)
{
    struct survey *s = survey;
    if (expr->op != IR_LOAD || s->count++ >= MOST_ACCESSES)
        return;
    struct translator *t = s->t;
    bool writes = ir_writes_place(s->stmt) && expr == expr_at(t, s->stmt->a);
    bool is_scalar =
        expr->place.index == IR_NONE && walk_block_size(t->module, s->stmt, expr) == IR_NONE;
    s->accesses[s->count - 1] =
        (struct access){reach_of_access(t, s->stmt, expr), expr->place,
                        is_scalar ? memory_type(expr->type) : SCALAR_VOID, writes};
}

/* Whether it has a way in or out of a loop, or to the image, that this file does not see. */
static bool is_opaque(const struct translator *t, const struct loop *loop,
                      const struct ir_stmt *stmt)
{
    if (stmt->op == IR_LABEL) {
        const struct label_plan *label = &t->frame->plan->labels[stmt->a];
        return label->first_jump < loop->from || label->last_jump > loop->to;
    }
    if (stmt->op == IR_CALL)
        return t->plan->functions[stmt->b].uses_image || !t->plan->functions[stmt->b].inlined;
    return stmt->op == IR_ROUTINE || stmt->op == IR_RETURN;
}

static bool survey_loop(struct survey *s, const struct loop *loop)
{
    for (uint32_t i = loop->from; i <= loop->to; i++) {
        s->stmt = statement_at(s->t, i);
        if (is_opaque(s->t, loop, s->stmt))
            return false;
        walk_expressions(s->t->module, s->stmt, note_access, s);
    }
    return s->count <= MOST_ACCESSES;
}

static bool is_same_scalar(const struct access *a, const struct access *b)
{
    return a->type == b->type && reach_is_same(a->bytes, b->bytes);
}

/* Holds the scalar, unless another access of the loop may meet it where either writes. */
static void try_to_hold(const struct survey *s, const struct access *scalar)
{
    struct translator *t = s->t;
    bool is_written = false;
    bool is_shared = false;
    for (const struct access *other = s->accesses; other < s->accesses + s->count; other++) {
        if (!reach_may_overlap(scalar->bytes, other->bytes))
            continue;
        is_written |= other->writes;
        is_shared |= !is_same_scalar(scalar, other);
    }
    if (is_written && is_shared)
        return;
    struct variable home = memory_place(t, scalar->place, scalar->type);
    struct variable copy = emit_local(&t->e, scalar->type);
    emit_assign(&t->e, copy, memory_value(t, home));
    t->held[t->held_count++] = (struct held_scalar){scalar->bytes, home, copy, is_written};
}

const struct variable *loop_held(struct translator *t, struct ir_place place, enum scalar_type type)
{
    for (uint32_t i = 0; i < t->held_count && place.index == IR_NONE; i++) {
        if (t->held[i].copy.type == type &&
            reach_is_same(t->held[i].bytes, reach_of_start(t, place, scalar_size(type))))
            return &t->held[i].copy;
    }
    return NULL;
}

static void write_back(struct translator *t, uint32_t first)
{
    for (uint32_t i = first; i < t->held_count; i++) {
        if (t->held[i].is_written)
            emit_assign(&t->e, t->held[i].home, emit_read(t->held[i].copy));
    }
}

static gcc_jit_block *write_back_before(struct translator *t, uint32_t first, gcc_jit_block *target)
{
    gcc_jit_block *resume = t->e.block;
    gcc_jit_block *detour = t->e.block = emit_new_block(&t->e);
    write_back(t, first);
    emit_jump(&t->e, target);
    t->e.block = resume;
    return detour;
}

bool loop_begin(struct translator *t, struct loop *loop, uint32_t from, uint32_t to)
{
    struct frame *frame = t->frame;
    *loop = (struct loop){from, to, t->held_count, frame->loop, NULL};
    struct survey s;
    s.t = t;
    s.count = 0;
    if (!t->e.block || to - from > LONGEST_LOOP || !survey_loop(&s, loop))
        return false;
    for (uint32_t i = 0; i < s.count && t->held_count < COUNT_OF(t->held); i++) {
        const struct access *access = &s.accesses[i];
        if (access->type != SCALAR_VOID && access->bytes.origin &&
            !loop_held(t, access->place, access->type))
            try_to_hold(&s, access);
    }
    if (t->held_count == loop->first_held)
        return false;
    loop->outer_unwind = faults_exit(t);
    t->unwind = write_back_before(t, loop->first_held, loop->outer_unwind);
    frame->loop = loop;
    return true;
}

gcc_jit_block *loop_leave_for(struct translator *t, uint32_t position, gcc_jit_block *target)
{
    uint32_t first = t->held_count;
    for (const struct loop *loop = t->frame->loop; loop; loop = loop->outer) {
        if (position < loop->from || position > loop->to)
            first = loop->first_held;
    }
    return first == t->held_count ? target : write_back_before(t, first, target);
}

void loop_end(struct translator *t, const struct loop *loop)
{
    if (t->e.block)
        write_back(t, loop->first_held);
    t->held_count = loop->first_held;
    t->unwind = loop->outer_unwind;
    t->frame->loop = loop->outer;
}
