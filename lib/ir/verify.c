/* The checks of verify.h. Each function here returns what is wrong, or NULL. Expressions are
 * checked once on their own, and again for their registers in each function that uses them. */
#include "ir/verify.h"

#include <stdlib.h>

#include "ir/operands.h"
#include "ir/routine_info.h"

/* Far past what could be compiled. Labels need not be placed, so nothing else bounds their tables.
 */
enum { MOST_LABELS = 1 << 22 };

struct verifier {
    const struct ir_module *module;
    const struct ir_function *function;
    uint32_t mark;         /* stands for the current function in the two arrays below */
    uint32_t *expr_marks;  /* the last function in which each expression was seen */
    uint32_t *label_marks; /* the last function that placed each label */
};

static const struct ir_expr *expr_at(const struct verifier *v, ir_ref ref)
{
    return &v->module->exprs.items[ref];
}

static bool is_value_type(uint32_t type)
{
    return type > SCALAR_VOID && type < SCALAR_TYPE_COUNT;
}

static bool is_within(uint32_t first, uint32_t count, uint32_t total)
{
    return first <= total && count <= total - first;
}

static bool accepts_type(enum scalar_op op, enum scalar_type type)
{
    switch (op) {
    case OP_NEG:
    case OP_ABS:
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_DIV:
        return type != SCALAR_BOOL;
    case OP_NOT:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return !scalar_is_float(type);
    case OP_BYTE_SWAP:
    case OP_REM:
    case OP_SHL:
    case OP_SHR:
    case OP_ROL:
    case OP_ROR:
        return scalar_is_integer(type);
    case OP_SQRT:
    case OP_ROUND_EVEN:
    case OP_ROUND_AWAY:
        return scalar_is_float(type);
#define SCALAR_OP(name, operands)
#define SCALAR_FUNCTION(name, operands, c_function) case OP_##name:
#include "base/scalar_ops.def"
        return type == SCALAR_F64;
    default:
        return !scalar_op_compares(op) || type == SCALAR_BOOL;
    }
}

static enum scalar_type bitcast_source(enum scalar_type type)
{
    static const uint8_t sources[SCALAR_TYPE_COUNT] = {[SCALAR_U32] = SCALAR_F32,
                                                       [SCALAR_U64] = SCALAR_F64,
                                                       [SCALAR_F32] = SCALAR_U32,
                                                       [SCALAR_F64] = SCALAR_U64};
    return sources[type];
}

static enum scalar_type operand_type(const struct verifier *v, const struct ir_expr *expr,
                                     uint32_t position)
{
    if (expr->op == IR_LOAD || (position == 1 && expr->op >= OP_SHL && expr->op <= OP_ROR))
        return SCALAR_U32;
    if (expr->op > IR_LOAD)
        return SCALAR_S64;
    if (expr->op == OP_CONVERT || scalar_op_compares(expr->op))
        return expr_at(v, expr->operands[0])->type;
    if (expr->op == OP_BITCAST)
        return bitcast_source(expr->type);
    return expr->op == OP_SELECT && position == 0 ? SCALAR_BOOL : expr->type;
}

static const char *check_access(const struct verifier *v, const struct ir_place *place,
                                uint64_t size)
{
    uint32_t room = v->module->image_size;
    bool fits = place->offset <= room && size <= room - place->offset;
    return fits || place->base != IR_NONE || place->index != IR_NONE ? NULL
                                                                     : "access outside the image";
}

static const char *check_meaning(const struct verifier *v, const struct ir_expr *expr)
{
    switch (expr->op) {
    case IR_CONST:
        return scalar_wrap(expr->type, expr->bits) == expr->bits ? NULL
                                                                 : "constant outside its type";
    case IR_REGISTER:
        return NULL;
    case IR_LOAD:
        if (expr->place.base != IR_NONE && expr_at(v, expr->place.base)->op != IR_REGISTER)
            return "base that is not a register";
        return check_access(v, &expr->place, scalar_size(expr->type));
    case IR_CLOCK:
    case IR_TIMER_START:
    case IR_TIMER_ELAPSED:
        return expr->type == SCALAR_S64 ? NULL : "wrong result type";
    case IR_TIMER_REACHED:
        return expr->type == SCALAR_BOOL ? NULL : "wrong result type";
    default:
        return accepts_type(expr->op, expr->type) ? NULL : "wrong result type";
    }
}

static const char *check_expr(const struct verifier *v, ir_ref ref)
{
    const struct ir_expr *expr = expr_at(v, ref);
    if (expr->op > IR_TIMER_REACHED || !is_value_type(expr->type))
        return "unknown operation or type";
    if (expr->depth == 0 || expr->depth > IR_MAX_EXPR_DEPTH)
        return "depth out of range";

    ir_ref operands[IR_MAX_OPERANDS];
    uint32_t count = ir_operands(operands, expr);
    for (uint32_t i = 0; i < count; i++) {
        if (operands[i] >= ref)
            return "operand that does not come before its user";
        if (expr_at(v, operands[i])->type != operand_type(v, expr, i))
            return "wrong operand type";
        if (expr_at(v, operands[i])->depth >= expr->depth)
            return "depth below that of an operand";
    }
    return check_meaning(v, expr);
}

/* SCALAR_VOID if the function has no such register. */
static enum scalar_type register_type(const struct verifier *v, uint32_t reg)
{
    if (reg >= v->function->register_count)
        return SCALAR_VOID;
    return v->module->register_types.items[v->function->first_register + reg];
}

static bool has_known_registers(struct verifier *v, ir_ref ref)
{
    const struct ir_expr *expr = expr_at(v, ref);
    if (v->expr_marks[ref] == v->mark)
        return true;
    v->expr_marks[ref] = v->mark;
    if (expr->op == IR_REGISTER)
        return register_type(v, expr->reg) == expr->type;

    ir_ref operands[IR_MAX_OPERANDS];
    uint32_t count = ir_operands(operands, expr);
    for (uint32_t i = 0; i < count; i++)
        if (!has_known_registers(v, operands[i]))
            return false;
    return true;
}

static const char *check_any_value(struct verifier *v, ir_ref ref)
{
    if (ref >= v->module->exprs.count)
        return "unknown expression";
    return has_known_registers(v, ref) ? NULL : "read of an unknown or mistyped register";
}

static const char *check_value(struct verifier *v, ir_ref ref, enum scalar_type type)
{
    const char *flaw = check_any_value(v, ref);
    return flaw || expr_at(v, ref)->type == type ? flaw : "value of the wrong type";
}

static const char *check_integer(struct verifier *v, ir_ref ref)
{
    const char *flaw = check_any_value(v, ref);
    return flaw || scalar_is_integer(expr_at(v, ref)->type) ? flaw : "value of the wrong type";
}

static const char *check_register(const struct verifier *v, uint32_t reg, enum scalar_type type)
{
    bool matches = type != SCALAR_VOID && register_type(v, reg) == type;
    return matches ? NULL : "unknown or mistyped register";
}

static const char *check_label(const struct verifier *v, uint32_t label)
{
    bool placed = label < v->function->label_count && v->label_marks[label] == v->mark;
    return placed ? NULL : "jump to a label that is not placed";
}

static const char *check_store(struct verifier *v, ir_ref target, ir_ref value)
{
    const char *flaw = check_any_value(v, target);
    if (flaw || expr_at(v, target)->op != IR_LOAD)
        return flaw ? flaw : "target that is not a place";
    return check_value(v, value, expr_at(v, target)->type);
}

static const char *check_text_end(struct verifier *v, ir_ref hint)
{
    const char *flaw = check_value(v, hint, SCALAR_U8);
    if (flaw)
        return flaw;
    const struct ir_expr *end = expr_at(v, hint);
    bool is_element = end->op == IR_LOAD && end->place.index != IR_NONE && end->place.extent > 0;
    return is_element ? NULL : "end of a string that is not within one";
}

static const char *check_bytes(struct verifier *v, ir_ref place, ir_ref size)
{
    const char *flaw = check_value(v, place, SCALAR_U8);
    flaw = flaw ? flaw : check_value(v, size, SCALAR_U32);
    if (flaw || expr_at(v, place)->op != IR_LOAD)
        return flaw ? flaw : "bytes that are not at a place";
    const struct ir_expr *count = expr_at(v, size);
    return check_access(v, &expr_at(v, place)->place, count->op == IR_CONST ? count->bits : 0);
}

static const char *check_switch(struct verifier *v, const struct ir_stmt *stmt)
{
    const char *flaw = check_integer(v, stmt->a);
    if (flaw || !is_within(stmt->b, stmt->c, v->module->cases.count))
        return flaw ? flaw : "unknown cases";

    enum scalar_type type = expr_at(v, stmt->a)->type;
    wide_int unused = scalar_min(type);
    for (uint32_t i = 0; i < stmt->c && !flaw; i++) {
        const struct ir_case *entry = &v->module->cases.items[stmt->b + i];
        wide_int low = scalar_to_wide(type, entry->low);
        wide_int high = scalar_to_wide(type, entry->high);
        if (low < unused || high < low || high > scalar_max(type))
            return "cases out of order or outside their type";
        unused = high + 1;
        flaw = check_label(v, entry->label);
    }
    return flaw;
}

static const char *check_arguments(struct verifier *v, const struct ir_stmt *stmt,
                                   enum scalar_type result, const uint8_t *types, uint32_t count)
{
    if (!is_within(stmt->c, count, v->module->arguments.count))
        return "unknown arguments";
    const char *flaw = stmt->a == IR_NONE ? NULL : check_register(v, stmt->a, result);
    for (uint32_t i = 0; i < count && !flaw; i++)
        flaw = check_value(v, v->module->arguments.items[stmt->c + i], types[i]);
    return flaw;
}

static const char *check_call(struct verifier *v, const struct ir_stmt *stmt)
{
    if (stmt->b >= v->module->functions.count)
        return "unknown function";
    const struct ir_function *callee = &v->module->functions.items[stmt->b];
    const uint8_t *types =
        callee->parameter_count ? &v->module->register_types.items[callee->first_register] : NULL;
    return check_arguments(v, stmt, callee->result, types, callee->parameter_count);
}

static const char *check_routine(struct verifier *v, const struct ir_stmt *stmt)
{
    if (stmt->b >= ROUTINE_COUNT)
        return "unknown routine";
    const struct routine_info *info = &routine_info[stmt->b];
    return check_arguments(v, stmt, info->result, info->parameters, info->parameter_count);
}

static const char *first_flaw(const char *first, const char *second)
{
    return first ? first : second;
}

static const char *check_stmt(struct verifier *v, const struct ir_stmt *stmt)
{
    switch (stmt->op) {
    case IR_SET:
        if (register_type(v, stmt->a) == SCALAR_VOID)
            return "unknown or mistyped register";
        return check_value(v, stmt->b, register_type(v, stmt->a));
    case IR_STORE:
        return first_flaw(check_store(v, stmt->a, stmt->b),
                          stmt->c ? check_text_end(v, stmt->c) : NULL);
    case IR_COPY:
        return first_flaw(check_bytes(v, stmt->a, stmt->c), check_bytes(v, stmt->b, stmt->c));
    case IR_CLEAR:
        return check_bytes(v, stmt->a, stmt->b);
    case IR_LABEL:
        return NULL;
    case IR_JUMP:
        return check_label(v, stmt->a);
    case IR_JUMP_IF:
    case IR_JUMP_UNLESS:
        return first_flaw(check_label(v, stmt->a), check_value(v, stmt->b, SCALAR_BOOL));
    case IR_SWITCH:
        return check_switch(v, stmt);
    case IR_CALL:
        return check_call(v, stmt);
    case IR_ROUTINE:
        return check_routine(v, stmt);
    case IR_RETURN:
        if (stmt->a == IR_NONE)
            return v->function->result == SCALAR_VOID ? NULL : "return without a value";
        return check_value(v, stmt->a, v->function->result);
    case IR_CHECK:
        return first_flaw(check_value(v, stmt->a, SCALAR_BOOL),
                          stmt->b == IR_NONE ? NULL : check_integer(v, stmt->b));
    case IR_LOOP_FLOOR:
        return check_register(v, stmt->a, SCALAR_S64);
    case IR_TICK:
        return stmt->b == IR_NONE ? NULL : check_register(v, stmt->b, SCALAR_S64);
    default:
        return "unknown statement";
    }
}

static const char *check_signature(const struct ir_module *module,
                                   const struct ir_function *function)
{
    if (!is_within(function->first_stmt, function->stmt_count, module->stmts.count))
        return "unknown statements";
    if (!is_within(function->first_register, function->register_count,
                   module->register_types.count) ||
        function->parameter_count > function->register_count)
        return "unknown registers";
    if (function->label_count > MOST_LABELS)
        return "too many labels";
    if (function->result >= SCALAR_TYPE_COUNT)
        return "unknown result type";
    for (uint32_t i = 0; i < function->register_count; i++)
        if (!is_value_type(module->register_types.items[function->first_register + i]))
            return "register of an unknown type";
    if (function->stmt_count == 0 ||
        module->stmts.items[function->first_stmt + function->stmt_count - 1].op != IR_RETURN)
        return "no return at the end";
    return NULL;
}

static const char *place_label(struct verifier *v, const struct ir_stmt *stmt)
{
    if (stmt->op != IR_LABEL)
        return NULL;
    if (stmt->a >= v->function->label_count || v->label_marks[stmt->a] == v->mark)
        return "label that is unknown or placed twice";
    v->label_marks[stmt->a] = v->mark;
    return NULL;
}

static st_status check_stmts(struct verifier *v,
                             const char *(*check)(struct verifier *, const struct ir_stmt *),
                             st_error *error)
{
    for (uint32_t i = 0; i < v->function->stmt_count; i++) {
        const char *flaw = check(v, &v->module->stmts.items[v->function->first_stmt + i]);
        if (flaw)
            return error_set(error, ST_ERROR_FORMAT, "bad IR in function %u, statement %u: %s",
                             v->mark - 1, i, flaw);
    }
    return ST_OK;
}

static bool is_entry(const struct ir_module *module, uint32_t function)
{
    return function < module->functions.count &&
           module->functions.items[function].parameter_count == 0 &&
           module->functions.items[function].result == SCALAR_VOID;
}

static st_status check_tables(const struct verifier *v, st_error *error)
{
    const struct ir_module *module = v->module;
    if (module->image_size > INT32_MAX)
        return error_set(error, ST_ERROR_FORMAT, "bad IR: an image of 2 GiB or more");
    if (!is_entry(module, module->start) || !is_entry(module, module->scan))
        return error_set(error, ST_ERROR_FORMAT,
                         "bad IR: start and scan must be functions without parameters or result");
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const char *flaw = check_signature(module, &module->functions.items[i]);
        if (flaw)
            return error_set(error, ST_ERROR_FORMAT, "bad IR in function %u: %s", i, flaw);
    }
    for (ir_ref ref = 0; ref < module->exprs.count; ref++) {
        const char *flaw = check_expr(v, ref);
        if (flaw)
            return error_set(error, ST_ERROR_FORMAT, "bad IR in expression %u: %s", ref, flaw);
    }
    return ST_OK;
}

st_status ir_verify(const struct ir_module *module, st_error *error)
{
    struct verifier v = {.module = module};
    st_status status = check_tables(&v, error);
    if (status != ST_OK)
        return status;

    size_t most_labels = 0;
    for (uint32_t i = 0; i < module->functions.count; i++)
        if (module->functions.items[i].label_count > most_labels)
            most_labels = module->functions.items[i].label_count;
    v.expr_marks = calloc(module->exprs.count + most_labels + 1, sizeof *v.expr_marks);
    if (!v.expr_marks)
        return error_no_memory(error);
    v.label_marks = v.expr_marks + module->exprs.count;

    for (uint32_t i = 0; i < module->functions.count && status == ST_OK; i++) {
        v.function = &module->functions.items[i];
        v.mark = i + 1;
        status = check_stmts(&v, place_label, error);
        if (status == ST_OK)
            status = check_stmts(&v, check_stmt, error);
    }
    free(v.expr_marks);
    return status;
}
