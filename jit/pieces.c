/* A long function is compiled in pieces, since GCC's time grows faster than a function's length.
 *
 * No cut falls inside a loop, so control only moves forward and a call enters each piece at most
 * once. A piece takes the position of the statement to start at, and returns the position to go on
 * from. Registers that several pieces use are statics, which is why recursion is never cut. */
#include "translate.h"
#include "walk.h"

enum { RETURNED = INT32_MAX };

struct piece {
    uint32_t from, to; /* positions in the function */
    gcc_jit_function *code;
};

struct cutter {
    struct translator *t;
    uint32_t index;
    struct frame frame;
    const struct ir_stmt *stmts;
    bool *entered;   /* for each label, whether an earlier piece jumps to it */
    uint32_t *users; /* for each register, the end of the last piece found to use it */
    VEC(struct piece) pieces;
};

static void choose_cuts(struct cutter *c)
{
    uint32_t count = c->frame.function->stmt_count;
    uint32_t from = 0;
    uint32_t loop_end = 0;
    uint64_t size = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (c->stmts[i].op == IR_LABEL && c->frame.plan->labels[c->stmts[i].a].last_jump > loop_end)
            loop_end = c->frame.plan->labels[c->stmts[i].a].last_jump;
        size += plan_statement_size(c->t->plan, c->t->module, &c->stmts[i]);
        if (i + 1 == count || (size >= PLAN_PIECE_SIZE && i >= loop_end)) {
            VEC_PUSH(c->t->arena, &c->pieces, {.from = from, .to = i + 1});
            from = i + 1;
            size = 0;
        }
    }
}

static struct variable new_static(struct cutter *c, enum scalar_type type, uint32_t number)
{
    return emit_static(&c->t->e, type, arena_printf(c->t->arena, "shared_%u_%u", c->index, number));
}

static void share(struct cutter *c, uint32_t reg)
{
    struct binding *binding = &c->frame.registers[reg];
    if (!binding->value.tree)
        *binding = binding_of(new_static(c, register_type(c->t, &c->frame, reg), reg));
}

static void note_register(void *cutter, uint32_t reg)
{
    struct cutter *c = cutter;
    if (c->users[reg] != 0 && c->users[reg] != c->frame.to)
        share(c, reg);
    c->users[reg] = c->frame.to;
}

static void share_registers(struct cutter *c)
{
    const struct ir_function *function = c->frame.function;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        share(c, i);
    if (function->result != SCALAR_VOID)
        c->frame.result = new_static(c, function->result, function->register_count);
    for (uint32_t i = 0; i < c->pieces.count; i++) {
        c->frame.to = c->pieces.items[i].to;
        for (uint32_t j = c->pieces.items[i].from; j < c->frame.to; j++)
            walk_registers(c->t->module, &c->stmts[j], note_register, c);
    }
}

static void enter_at(struct cutter *c, struct value position)
{
    struct emitter *e = &c->t->e;
    VEC(gcc_jit_case *) cases = {0};
    for (uint32_t i = c->frame.from; i < c->frame.to; i++) {
        if (c->stmts[i].op == IR_LABEL && c->entered[c->stmts[i].a]) {
            gcc_jit_rvalue *at = emit_constant(e, SCALAR_U32, i).tree;
            VEC_PUSH(c->t->arena, &cases,
                     gcc_jit_context_new_case(e->gcc, at, at, jump_target(c->t, c->stmts[i].a)));
        }
    }
    emit_cases(e, position, cases.items, cases.count);
}

static void go_on_at(struct cutter *c, gcc_jit_block *block, uint32_t position)
{
    c->t->e.block = block;
    if (block)
        function_end(c->t, c->index, emit_constant(&c->t->e, SCALAR_U32, position));
}

static void define_piece(struct cutter *c, struct piece *piece)
{
    struct translator *t = c->t;
    struct frame *frame = &c->frame;
    const uint8_t position_type = SCALAR_U32;
    piece->code = function_declare(t, arena_printf(t->arena, "piece_%u_%u", c->index, piece->from),
                                   SCALAR_U32, &position_type, 1);
    function_begin(t, c->index, piece->code, SCALAR_U32);
    frame->from = piece->from;
    frame->to = piece->to;
    frame->done = (struct junction){.block = emit_new_block(&t->e)};
    t->frame = frame;
    enter_at(c, emit_read(function_parameter(t, 0, SCALAR_U32)));
    translate_statements(t);

    go_on_at(c, t->e.block, piece->to);
    go_on_at(c, frame->done.block, RETURNED);
    for (uint32_t label = 0; label < frame->function->label_count; label++) {
        uint32_t position = frame->plan->labels[label].position;
        if (frame->labels[label].block && position >= piece->to) {
            go_on_at(c, frame->labels[label].block, position);
            c->entered[label] = true;
        }
        frame->labels[label] = (struct junction){0};
    }
}

static void define_caller(struct cutter *c)
{
    struct translator *t = c->t;
    struct emitter *e = &t->e;
    const struct ir_function *function = c->frame.function;
    function_begin(t, c->index, t->functions[c->index], function->result);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        struct variable shared = c->frame.registers[i].variable;
        emit_assign(e, shared, emit_read(function_parameter(t, i, shared.type)));
    }

    struct variable position = emit_local(e, SCALAR_U32);
    emit_assign(e, position, emit_constant(e, SCALAR_U32, 0));
    for (uint32_t i = 0; i < c->pieces.count; i++) {
        const struct piece *piece = &c->pieces.items[i];
        gcc_jit_block *past = emit_new_block(e);
        struct value start = emit_read(position);
        struct value end = emit_constant(e, SCALAR_U32, piece->to);
        emit_branch(e, past, emit_compare(e, GCC_JIT_COMPARISON_GE, start, end), true, UNLIKELY);
        gcc_jit_rvalue *arguments[] = {t->image, start.tree};
        gcc_jit_rvalue *call = gcc_jit_context_new_call(e->gcc, NULL, piece->code, 2, arguments);
        emit_assign(e, position, function_call(t, c->index, call, SCALAR_U32, NO_POINT));
        emit_enter(e, past);
    }
    function_end(t, c->index, emit_read(c->frame.result));
}

void pieces_define(struct translator *t, uint32_t index)
{
    const struct ir_function *function = &t->module->functions.items[index];
    struct cutter c = {
        .t = t,
        .index = index,
        .frame = frame_new(t, index),
        .stmts = &t->module->stmts.items[function->first_stmt],
        .entered = ARENA_ARRAY(t->arena, bool, function->label_count),
        .users = ARENA_ARRAY(t->arena, uint32_t, function->register_count),
    };
    choose_cuts(&c);
    share_registers(&c);
    for (uint32_t i = 0; i < c.pieces.count; i++)
        define_piece(&c, &c.pieces.items[i]);
    define_caller(&c);
}
