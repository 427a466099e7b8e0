/* The IR listing. Expressions are written as nested calls such as add.s32(r1, 4), and places as
 * s32[r0 + 8]. */
#include "ir/print.h"

#include "base/literal.h"
#include "ir/operands.h"
#include "ir/statements.h"

struct printer {
    struct arena *arena;
    const struct program *program;
    const struct ir_module *module;
    const struct ir_function *function;
    VEC(char) text;
};

static void put_bytes(struct printer *p, const char *bytes, size_t length)
{
    VEC_RESERVE(p->arena, &p->text, p->text.count + length + 1);
    memcpy(p->text.items + p->text.count, bytes, length);
    p->text.count += (uint32_t)length;
    p->text.items[p->text.count] = '\0';
}

static void put(struct printer *p, const char *text)
{
    put_bytes(p, text, strlen(text));
}

static void put_lower(struct printer *p, const char *text)
{
    for (; *text; text++)
        put_bytes(p, &(char){*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text}, 1);
}

static void put_number(struct printer *p, const char *prefix, wide_int number)
{
    char digits[LITERAL_SIZE];
    literal_write_integer(digits, number);
    put(p, prefix);
    put(p, digits);
}

static void put_constant(struct printer *p, enum scalar_type type, uint64_t bits)
{
    char digits[LITERAL_SIZE];
    if (type == SCALAR_BOOL)
        put(p, bits ? "true" : "false");
    else if (scalar_is_float(type))
        put_bytes(p, digits, literal_write_real(digits, type, scalar_to_double(type, bits)));
    else
        put_number(p, "", scalar_to_wide(type, bits));
}

static void put_expr(struct printer *p, const char *prefix, ir_ref ref);

static void put_list(struct printer *p, const ir_ref *refs, uint32_t count)
{
    put(p, "(");
    for (uint32_t i = 0; i < count; i++)
        put_expr(p, i ? ", " : "", refs[i]);
    put(p, ")");
}

static void put_place(struct printer *p, const char *prefix, ir_ref load)
{
    const struct ir_place *place = &p->module->exprs.items[load].place;
    put(p, prefix);
    put(p, "[");
    if (place->base != IR_NONE)
        put_expr(p, "", place->base);
    put_number(p, place->base != IR_NONE ? " + " : "", place->offset);
    if (place->index != IR_NONE)
        put_expr(p, " + ", place->index);
    if (place->extent)
        put_number(p, " within ", place->extent);
    put(p, "]");
}

static void put_operation(struct printer *p, const struct ir_expr *expr)
{
    static const char *const clock_names[] = {"clock", "timer_start", "timer_elapsed",
                                              "timer_reached"};
    if (expr->op >= IR_CLOCK) {
        put(p, clock_names[expr->op - IR_CLOCK]);
    } else {
        const struct ir_expr *first = &p->module->exprs.items[expr->operands[0]];
        put_lower(p, scalar_op_name(expr->op));
        put(p, ".");
        put(p, scalar_type_name(scalar_op_compares(expr->op) ? first->type : expr->type));
    }
    ir_ref operands[IR_MAX_OPERANDS];
    put_list(p, operands, ir_operands(operands, expr));
}

static void put_expr(struct printer *p, const char *prefix, ir_ref ref)
{
    const struct ir_expr *expr = &p->module->exprs.items[ref];
    put(p, prefix);
    if (expr->op == IR_CONST)
        put_constant(p, expr->type, expr->bits);
    else if (expr->op == IR_REGISTER)
        put_number(p, "r", expr->reg);
    else if (expr->op == IR_LOAD)
        put_place(p, scalar_type_name(expr->type), ref);
    else
        put_operation(p, expr);
}

static void put_register(struct printer *p, uint32_t reg)
{
    put_number(p, "r", reg);
    put(p, ": ");
    put(p, scalar_type_name(p->module->register_types.items[p->function->first_register + reg]));
}

static void put_target(struct printer *p, uint32_t reg)
{
    if (reg == IR_NONE)
        return;
    put_register(p, reg);
    put(p, " = ");
}

static void put_function_name(struct printer *p, uint32_t function)
{
    const char **names = p->program->function_names;
    if (names && names[function])
        put(p, names[function]);
    put_number(p, "@", function);
}

static void put_call(struct printer *p, const struct ir_stmt *stmt)
{
    uint32_t count = ir_argument_count(p->module, stmt);
    put_target(p, stmt->a);
    if (stmt->op == IR_CALL) {
        put(p, "call ");
        put_function_name(p, stmt->b);
    } else {
        put(p, "routine ");
        put_lower(p, routine_info[stmt->b].name);
    }
    put_list(p, count ? &p->module->arguments.items[stmt->c] : NULL, count);
}

static void put_switch(struct printer *p, const struct ir_stmt *stmt)
{
    enum scalar_type type = p->module->exprs.items[stmt->a].type;
    put_expr(p, "switch ", stmt->a);
    for (uint32_t i = 0; i < stmt->c; i++) {
        const struct ir_case *entry = &p->module->cases.items[stmt->b + i];
        put_number(p, "\n        ", scalar_to_wide(type, entry->low));
        if (entry->high != entry->low)
            put_number(p, "..", scalar_to_wide(type, entry->high));
        put_number(p, " -> L", entry->label);
    }
}

static void put_site(struct printer *p, uint32_t index)
{
    static const char *const kinds[] = {
        [SITE_CALL] = "call",   [SITE_DIVISION] = "division", [SITE_INDEX] = "index",
        [SITE_RANGE] = "range", [SITE_SELECTOR] = "selector", [SITE_POINTER] = "pointer",
        [SITE_STACK] = "stack", [SITE_RUNAWAY] = "runaway",
    };
    if (index >= p->program->sites.count)
        return;
    const struct site *site = &p->program->sites.items[index];
    put(p, "  ; ");
    put(p, site->kind < COUNT_OF(kinds) && kinds[site->kind] ? kinds[site->kind] : "site");
    if (!site->file)
        return;
    put(p, " at ");
    put(p, arena_utf8(p->arena, site->file, strlen(site->file)));
    put_number(p, ":", site->line);
}

static void put_stmt(struct printer *p, const struct ir_stmt *stmt)
{
    switch (stmt->op) {
    case IR_SET:
        put_target(p, stmt->a);
        put_expr(p, "", stmt->b);
        break;
    case IR_STORE:
        put_expr(p, "", stmt->a);
        put_expr(p, " = ", stmt->b);
        break;
    case IR_COPY:
        put_place(p, "copy ", stmt->a);
        put_place(p, " from ", stmt->b);
        put_expr(p, " size ", stmt->c);
        break;
    case IR_CLEAR:
        put_place(p, "clear ", stmt->a);
        put_expr(p, " size ", stmt->b);
        break;
    case IR_LABEL:
        put_number(p, "L", stmt->a);
        put(p, ":");
        break;
    case IR_JUMP:
        put_number(p, "jump L", stmt->a);
        break;
    case IR_JUMP_IF:
    case IR_JUMP_UNLESS:
        put_number(p, "jump L", stmt->a);
        put_expr(p, stmt->op == IR_JUMP_IF ? " if " : " unless ", stmt->b);
        break;
    case IR_SWITCH:
        put_switch(p, stmt);
        break;
    case IR_CALL:
    case IR_ROUTINE:
        put_call(p, stmt);
        break;
    case IR_RETURN:
        put(p, "return");
        if (stmt->a != IR_NONE)
            put_expr(p, " ", stmt->a);
        break;
    case IR_CHECK:
        put_expr(p, "check ", stmt->a);
        if (stmt->b != IR_NONE)
            put_expr(p, " value ", stmt->b);
        break;
    case IR_LOOP_FLOOR:
        put_target(p, stmt->a);
        put(p, "loop_floor");
        break;
    default:
        put_number(p, "tick ", stmt->a);
        if (stmt->b != IR_NONE)
            put_number(p, " floor r", stmt->b);
        break;
    }
}

static void put_function(struct printer *p, uint32_t index)
{
    const struct ir_function *function = p->function = &p->module->functions.items[index];
    put(p, "\nfunction ");
    put_function_name(p, index);
    put(p, "(");
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        put(p, i ? ", " : "");
        put_register(p, i);
    }
    put(p, ")");
    if (function->result != SCALAR_VOID) {
        put(p, ": ");
        put(p, scalar_type_name(function->result));
    }

    for (uint32_t i = 0; i < function->stmt_count; i++) {
        const struct ir_stmt *stmt = &p->module->stmts.items[function->first_stmt + i];
        put(p, stmt->op == IR_LABEL ? "\n  " : "\n    ");
        put_stmt(p, stmt);
        if (stmt->op == IR_CHECK || stmt->op == IR_TICK || stmt->op == IR_CALL)
            put_site(p, stmt->site);
    }
    put(p, "\n");
}

char *ir_print(struct arena *arena, const struct program *program)
{
    struct printer p = {.arena = arena, .program = program, .module = &program->module};
    put_number(&p, "image ", p.module->image_size);
    put_number(&p, " bytes, state ", program->state_size);
    put(&p, p.module->canonical_stores ? " bytes, canonical stores\nstart " : " bytes\nstart ");
    put_function_name(&p, p.module->start);
    put(&p, "\nscan ");
    put_function_name(&p, p.module->scan);
    put(&p, "\n");
    for (uint32_t i = 0; i < p.module->functions.count; i++)
        put_function(&p, i);
    return p.text.items;
}
