/* Choosing instructions for the statements of a flattened function. */
#include "interp/translate.h"
#include "ir/routine_info.h"

enum {
    MOST_JUMPS_FOLLOWED = 8,
    TABLE_ENTRIES_PER_CASE = 24, /* a sparser switch is split in two */
    SLOTS_PER_STATEMENT = 4,     /* kept free for a statement to share with the next ones */
};

static const struct ir_stmt *skip_labels(const struct ir_stmt *stmt)
{
    while (stmt->op == IR_LABEL)
        stmt++;
    return stmt;
}

static const struct ir_stmt *stmt_at_label(const struct translator *t, uint32_t label)
{
    return skip_labels(&t->flattener.flat.stmts.items[t->label_stmts.items[label]]);
}

/* Where a jump to the label ends up. */
static uint32_t follow(const struct translator *t, uint32_t label)
{
    for (int i = 0; i < MOST_JUMPS_FOLLOWED && stmt_at_label(t, label)->op == IR_JUMP; i++)
        label = stmt_at_label(t, label)->a;
    return label;
}

static bool comes_after(const struct translator *t, const struct ir_stmt *stmt, uint32_t label)
{
    return stmt_at_label(t, label) == skip_labels(stmt + 1);
}

static void assign(struct translator *t, operand to, ir_ref value)
{
    value_into(t, to, value, scalar_size(node(t, value)->type));
}

static void translate_return(struct translator *t, const struct ir_stmt *stmt)
{
    if (stmt->a != IR_NONE)
        assign(t, emit_register(t, 0), stmt->a);
    emit_instruction(t, CODE_RETURN, SCALAR_VOID, NULL, 0);
}

static void translate_jump(struct translator *t, const struct ir_stmt *stmt)
{
    uint32_t label = follow(t, stmt->a);
    if (comes_after(t, stmt, stmt->a) || comes_after(t, stmt, label))
        return;
    t->known_slot_count = 0;
    if (stmt_at_label(t, label)->op == IR_RETURN)
        translate_return(t, stmt_at_label(t, label));
    else
        EMIT_BRANCH(t, CODE_JUMP, SCALAR_VOID, label);
}

/* Returns the number of statements done: a branch around a jump is one branch. */
static uint32_t translate_branch(struct translator *t, const struct ir_stmt *stmt)
{
    bool when = stmt->op == IR_JUMP_IF;
    bool around = stmt[1].op == IR_JUMP && comes_after(t, stmt + 1, stmt->a);
    condition_branch(t, follow(t, stmt[around].a), stmt->b, when != around);
    return 1 + around;
}

struct selector {
    operand value;
    enum scalar_type type;
    uint32_t otherwise;
};

static void branch_on_bound(struct translator *t, const struct selector *selector, uint32_t label,
                            uint64_t bound, bool above)
{
    struct temporaries before = t->temporaries;
    operand limit = emit_literal(t, bound);
    EMIT_BRANCH(t, CODE_IF_LT, selector->type, label, above ? limit : selector->value,
                above ? selector->value : limit);
    t->temporaries = before;
}

static void emit_table(struct translator *t, const struct selector *selector,
                       const struct ir_case *cases, uint32_t size)
{
    struct temporaries before = t->temporaries;
    uint64_t lowest = cases->low;
    operand first = emit_literal(t, lowest);
    EMIT(t, CODE_SWITCH, selector->type, selector->value, first, size);
    for (uint32_t key = 0; key < size; key++) {
        cases += key > cases->high - lowest;
        VEC_PUSH(&t->interp->arena, &t->interp->code,
                 key < cases->low - lowest ? selector->otherwise : follow(t, cases->label));
        emit_aim(t, 1);
    }
    t->temporaries = before;
}

/* Goes on after its code, or at `otherwise`, if no case matches. */
static void translate_cases(struct translator *t, const struct selector *selector,
                            const struct ir_case *cases, uint32_t count)
{
    uint64_t span = cases[count - 1].high - cases->low;
    if (span < (uint64_t)count * TABLE_ENTRIES_PER_CASE) {
        emit_table(t, selector, cases, (uint32_t)span + 1);
    } else if (count == 1) {
        branch_on_bound(t, selector, selector->otherwise, cases->low, false);
        branch_on_bound(t, selector, selector->otherwise, cases->high, true);
        EMIT_BRANCH(t, CODE_JUMP, SCALAR_VOID, follow(t, cases->label));
    } else {
        uint32_t half = count / 2;
        uint32_t upper = emit_new_label(t);
        branch_on_bound(t, selector, upper, cases[half - 1].high, true);
        translate_cases(t, selector, cases, half);
        EMIT_BRANCH(t, CODE_JUMP, SCALAR_VOID, selector->otherwise);
        emit_label(t, upper);
        translate_cases(t, selector, cases + half, count - half);
    }
}

static void translate_switch(struct translator *t, const struct ir_stmt *stmt)
{
    if (stmt->c == 0)
        return;
    struct selector selector = {value_whole(t, stmt->a), node(t, stmt->a)->type, emit_new_label(t)};
    translate_cases(t, &selector, &t->flattener.flat.cases.items[stmt->b], stmt->c);
    emit_label(t, selector.otherwise);
}

static operand bytes_at(struct translator *t, ir_ref load)
{
    return place_operand(t, &node(t, load)->place);
}

static void translate_bytes(struct translator *t, const struct ir_stmt *stmt)
{
    bool copies = stmt->op == IR_COPY;
    ir_ref size_ref = copies ? stmt->c : stmt->b;
    uint64_t size = node(t, size_ref)->op == IR_CONST ? node(t, size_ref)->bits : 0;
    operand to = bytes_at(t, stmt->a);
    operand from = copies ? bytes_at(t, stmt->b) : emit_literal(t, 0);
    if (size == 1 || size == 2 || size == 4 || size == 8) {
        EMIT(t, CODE_MOVE, unsigned_of((uint32_t)size), to, from);
        return;
    }
    if (copies && size == 16) {
        EMIT(t, CODE_COPY_16, SCALAR_VOID, to, from);
        return;
    }
    operand count = value_whole(t, size_ref);
    if (copies)
        EMIT(t, CODE_COPY, SCALAR_VOID, to, from, count);
    else
        EMIT(t, CODE_CLEAR, SCALAR_VOID, to, count);
}

static ir_ref argument(const struct translator *t, const struct ir_stmt *stmt, uint32_t position)
{
    return t->flattener.flat.arguments.items[stmt->c + position];
}

static void translate_call(struct translator *t, const struct ir_stmt *stmt)
{
    const struct ir_module *source = t->flattener.source;
    const struct ir_function *callee = &source->functions.items[stmt->b];
    bool has_self = survey_has_self(
        survey_function(t->flattener.surveys, t->arena, source, stmt->b), source, stmt->b);
    struct temporaries before = t->temporaries;
    for (uint32_t i = 0; i < callee->parameter_count; i++) {
        operand cell = emit_temporary(t);
        if (i > 0 || !has_self)
            assign(t, cell, argument(t, stmt, i));
        t->temporaries.next_slot = before.next_slot;
    }

    if (has_self) {
        operand self = place_at_address(t, argument(t, stmt, 0));
        EMIT(t, CODE_CALL_ON, SCALAR_VOID, 0, self, before.frame_top, stmt->site);
    } else {
        EMIT(t, CODE_CALL, SCALAR_VOID, 0, before.frame_top, stmt->site);
    }
    VEC_PUSH(t->arena, &t->calls, {t->interp->code.count - 3 - has_self, stmt->b});
    t->known_slot_count = 0;
    t->temporaries = before;

    if (stmt->a != IR_NONE) {
        operand result = emit_temporary(t);
        operand to = emit_register(t, stmt->a);
        EMIT(t, CODE_MOVE, unsigned_of(scalar_size(callee->result)), to, result);
    }
}

static void translate_routine(struct translator *t, const struct ir_stmt *stmt)
{
    uint32_t count = routine_info[stmt->b].parameter_count;
    word words[1 + ROUTINE_MAX_PARAMETERS];
    words[0] = stmt->a == IR_NONE ? emit_temporary(t) : emit_register(t, stmt->a);
    words[1] = place_at_address(t, argument(t, stmt, 0));
    for (uint32_t i = 1; i < count; i++)
        words[1 + i] = value_whole(t, argument(t, stmt, i));
    emit_instruction(t, CODE_ROUTINE + stmt->b, SCALAR_VOID, words, 1 + count);
}

static uint32_t new_fault_exit(struct translator *t, const struct ir_stmt *stmt)
{
    uint32_t label = emit_new_label(t);
    VEC_PUSH(t->arena, &t->fault_exits, {label, stmt});
    return label;
}

/* For a CHECK that a U32 is below a constant: that U32. Otherwise IR_NONE. */
static ir_ref checked_count(const struct translator *t, const struct ir_stmt *stmt)
{
    if (stmt->op != IR_CHECK || node(t, stmt->a)->op != OP_LT)
        return IR_NONE;
    const ir_ref *sides = node(t, stmt->a)->operands;
    const struct ir_expr *limit = node(t, sides[1]);
    return limit->op == IR_CONST && limit->type == SCALAR_U32 ? sides[0] : IR_NONE;
}

static void translate_index(struct translator *t, const struct ir_stmt *check, operand to,
                            ir_ref number)
{
    const ir_ref *sides = node(t, check->a)->operands;
    place_check_index(t, to, number, sides[0], (uint32_t)node(t, sides[1])->bits,
                      new_fault_exit(t, check));
}

static bool is_register(const struct translator *t, ir_ref ref, uint32_t reg)
{
    return node(t, ref)->op == IR_REGISTER && node(t, ref)->reg == reg;
}

/* Whether finding its operand takes nothing that a statement could change. */
static bool stands_still(const struct translator *t, ir_ref ref)
{
    const struct ir_expr *expr = node(t, ref);
    if (expr->op != IR_LOAD)
        return expr->op >= IR_CONST;
    return expr->place.index == IR_NONE &&
           (expr->place.base == IR_NONE ||
            (t->flattener.has_self && is_register(t, expr->place.base, 0)));
}

/* Does `counter += step; [copy = counter;] jump if counter <= limit` in one instruction. Returns
 * the number of statements done, which may be 0. */
static uint32_t try_step(struct translator *t, const struct ir_stmt *stmt)
{
    const struct ir_expr *sum = node(t, stmt->b);
    if (sum->op != OP_ADD || !scalar_is_integer(sum->type) ||
        !is_register(t, sum->operands[0], stmt->a))
        return 0;
    bool copies =
        stmt[1].op == IR_STORE && is_register(t, stmt[1].b, stmt->a) && stands_still(t, stmt[1].a);
    const struct ir_stmt *branch = &stmt[1 + copies];
    if (branch->op != IR_JUMP_IF)
        return 0;
    const struct ir_expr *test = node(t, branch->b);
    if (test->op != OP_LE || !is_register(t, test->operands[0], stmt->a) ||
        !stands_still(t, test->operands[1]))
        return 0;

    operand counter = emit_register(t, stmt->a);
    operand step = value_whole(t, sum->operands[1]);
    operand copy = copies ? bytes_at(t, stmt[1].a) : counter;
    operand limit = value_whole(t, test->operands[1]);
    EMIT_BRANCH(t, CODE_STEP, sum->type, follow(t, branch->a), counter, step, copy, limit);
    return 2 + copies;
}

/* Returns the number of statements done: setting and checking an index is one instruction. */
static uint32_t translate_set(struct translator *t, const struct ir_stmt *stmt)
{
    uint32_t stepped = try_step(t, stmt);
    if (stepped > 0)
        return stepped;
    operand to = emit_register(t, stmt->a);
    ir_ref count = checked_count(t, stmt + 1);
    if (count != IR_NONE && is_register(t, count, stmt->a)) {
        translate_index(t, stmt + 1, to, stmt->b);
        return 2;
    }
    assign(t, to, stmt->b);
    return 1;
}

static void translate_check(struct translator *t, const struct ir_stmt *stmt)
{
    if (checked_count(t, stmt) != IR_NONE)
        translate_index(t, stmt, emit_temporary(t), checked_count(t, stmt));
    else
        condition_branch(t, new_fault_exit(t, stmt), stmt->a, false);
}

static void translate_tick(struct translator *t, const struct ir_stmt *stmt)
{
    uint32_t label = new_fault_exit(t, stmt);
    if (stmt->b == IR_NONE) {
        EMIT_BRANCH(t, CODE_TICK_ALONE, SCALAR_VOID, label, stmt->a);
        return;
    }
    operand floor = value_whole(t, stmt->b);
    EMIT_BRANCH(t, CODE_TICK, SCALAR_VOID, label, stmt->a, floor);
}

static void translate_fault_exit(struct translator *t, struct fault_exit exit)
{
    const struct ir_stmt *stmt = exit.stmt;
    bool has_value = stmt->op == IR_CHECK && stmt->b != IR_NONE;
    emit_label(t, exit.label);
    operand value = has_value ? value_whole(t, stmt->b) : emit_literal(t, 0);
    enum scalar_type type = has_value ? node(t, stmt->b)->type : SCALAR_U64;
    if (stmt->c == IR_NONE)
        EMIT(t, CODE_FAULT, SCALAR_VOID, value, type, 1, stmt->site);
    else
        EMIT(t, CODE_FAULT, SCALAR_VOID, value, type, 2, stmt->site,
             t->flattener.source->stmts.items[stmt->c].site);
}

/* Returns the number of statements done. */
static uint32_t translate_stmt(struct translator *t, const struct ir_stmt *stmt)
{
    switch (stmt->op) {
    case IR_SET:
        return translate_set(t, stmt);
    case IR_JUMP_IF:
    case IR_JUMP_UNLESS:
        return translate_branch(t, stmt);
    case IR_STORE:
        assign(t, bytes_at(t, stmt->a), stmt->b);
        break;
    case IR_COPY:
    case IR_CLEAR:
        translate_bytes(t, stmt);
        break;
    case IR_LABEL:
        emit_label(t, stmt->a);
        break;
    case IR_JUMP:
        translate_jump(t, stmt);
        break;
    case IR_SWITCH:
        translate_switch(t, stmt);
        break;
    case IR_CALL:
        translate_call(t, stmt);
        break;
    case IR_ROUTINE:
        translate_routine(t, stmt);
        break;
    case IR_RETURN:
        translate_return(t, stmt);
        break;
    case IR_CHECK:
        translate_check(t, stmt);
        break;
    case IR_LOOP_FLOOR: {
        operand to = emit_register(t, stmt->a);
        EMIT(t, CODE_LOOP_FLOOR, SCALAR_VOID, to);
        break;
    }
    default:
        translate_tick(t, stmt);
        break;
    }
    return 1;
}

static void begin_function(struct translator *t)
{
    const struct ir_module *flat = &t->flattener.flat;
    const struct ir_function *function = flat->functions.items;
    /* The first cell holds the result, even if there is no register. */
    t->frame_size = (function->register_count ? function->register_count : 1) * CELL_SIZE;
    t->temporaries = (struct temporaries){t->frame_size, SLOT_FIRST_TEMPORARY};
    t->jumps.count = t->fault_exits.count = t->known_slot_count = 0;

    VEC_RESERVE(t->arena, &t->label_positions, function->label_count);
    VEC_RESERVE(t->arena, &t->label_stmts, function->label_count);
    t->label_positions.count = t->label_stmts.count = function->label_count;
    for (uint32_t i = 0; i < flat->stmts.count; i++)
        if (flat->stmts.items[i].op == IR_LABEL)
            t->label_stmts.items[flat->stmts.items[i].a] = i;
}

void statement_translate_function(struct translator *t, uint32_t function)
{
    flatten_function(&t->flattener, function);
    begin_function(t);
    const struct temporaries none = t->temporaries;
    const struct ir_stmt *stmts = t->flattener.flat.stmts.items;
    for (uint32_t i = 0; i < t->flattener.flat.stmts.count; t->temporaries = none) {
        if (t->known_slot_count > KNOWN_SLOT_COUNT - SLOTS_PER_STATEMENT)
            t->known_slot_count = 0;
        i += translate_stmt(t, &stmts[i]);
    }
    for (uint32_t i = 0; i < t->fault_exits.count; i++, t->temporaries = none)
        translate_fault_exit(t, t->fault_exits.items[i]);
    for (uint32_t i = 0; i < t->jumps.count; i++)
        emit_link(t, t->jumps.items[i], t->label_positions.items[t->jumps.items[i].target]);
}
