/* Statements and bodies. */
#include "sema/checker.h"

struct loop {
    struct loop *outer;
    struct counting *counting;
};

/* A GOTO reaches the labels of its own block and of the blocks around it. */
struct label_scope {
    struct label_scope *outer;
    struct name_map labels;
};

struct stmt *stmt_new(struct checker *c, enum stmt_kind kind, st_span span, struct expr *value)
{
    struct stmt *stmt = ARENA_NEW(c->arena, struct stmt);
    stmt->kind = kind;
    stmt->span = span;
    stmt->value = value;
    return stmt;
}

struct stmt *stmt_assign(struct checker *c, struct expr *target, struct expr *value,
                         struct stmt *next)
{
    struct stmt *stmt = stmt_new(c, STMT_EVALUATE, target->span, expr_assign(c, target, value));
    stmt->next = next;
    return stmt;
}

struct diag_list *mute_if_repaired(struct checker *c, const st_node *node)
{
    struct diag_list *diags = c->diags;
    if (node->repaired)
        c->diags = NULL;
    return diags;
}

static struct expr *check_guard(struct checker *c, const st_node *node)
{
    struct diag_list *diags = mute_if_repaired(c, node);
    struct expr *condition = check_condition(c, node);
    c->diags = diags;
    return condition;
}

/* CODESYS 2 calls a program, an action or an instance by its name alone. To CODESYS 3, naming an
 * instance does nothing. */
static bool is_call_without_brackets(const struct checker *c, const struct expr *expr)
{
    const struct pou *pou = expr->kind == EXPR_SYMBOL && expr->symbol->kind == SYMBOL_POU
                                ? (const struct pou *)expr->symbol
                                : NULL;
    if (pou)
        return pou->kind == ST_NODE_PROGRAM || pou->kind == ST_NODE_ACTION;
    return type_is_block(expr->type) && expr_is_place(expr) &&
           strstr(c->source->text, "(* @END_DECLARATION");
}

static struct stmt *check_simple(struct checker *c, const st_node *node)
{
    struct diag_list *diags = mute_if_repaired(c, node);
    bool evaluates = node->kind == ST_NODE_EVALUATE;
    bool is_bare = evaluates && node->first->kind != ST_NODE_CALL;
    /* The parser has refused it already. */
    if (is_bare && !dialect_allows(c->dialect, EXTENSION_VALUE_STATEMENT))
        c->diags = NULL;
    struct expr *expr = check_expr(c, evaluates ? node->first : node, NULL);
    if (is_bare && is_call_without_brackets(c, expr)) {
        expr = call_target(c, expr->span, expr, NULL);
    } else if (is_bare) {
        expr = settle(c, as_value(c, expr), NULL);
        st_diag *diag = is_error(expr) || expr->has_effects
                            ? NULL
                            : report(c, DIAG_NO_EFFECT, expr->span, "this statement does nothing");
        if (type_is_block(expr->type))
            diag_help(diag, "a call needs brackets");
    }
    c->diags = diags;
    return stmt_new(c, STMT_EVALUATE, span_of(c, node), settle(c, expr, NULL));
}

static struct stmt *check_if(struct checker *c, const st_node *node)
{
    struct stmt *stmt = stmt_new(c, STMT_IF, span_of(c, node), NULL);
    struct branch **last = &stmt->branches;
    FOR_EACH_CHILD (child, node) {
        if (child->kind != ST_NODE_BRANCH) {
            stmt->body = check_block(c, child);
            continue;
        }
        struct branch *branch = *last = ARENA_NEW(c->arena, struct branch);
        branch->condition = check_guard(c, child->first);
        branch->body = check_block(c, child->first->next);
        last = &branch->next;
    }
    return stmt;
}

static struct stmt *check_loop_body(struct checker *c, const st_node *node,
                                    struct counting *counting)
{
    struct loop loop = {c->loop, counting};
    c->loop = &loop;
    struct stmt *body = check_block(c, node_child(node, ST_ROLE_BODY));
    c->loop = loop.outer;
    return body;
}

static struct stmt *check_loop(struct checker *c, const st_node *node, enum stmt_kind kind)
{
    struct stmt *stmt =
        stmt_new(c, kind, span_of(c, node), check_guard(c, node_child(node, ST_ROLE_CONDITION)));
    stmt->body = check_loop_body(c, node, NULL);
    return stmt;
}

void note_counter_write(struct checker *c, const struct expr *place)
{
    for (struct loop *loop = c->loop; loop; loop = loop->outer) {
        const struct expr *counter = loop->counting ? loop->counting->counter : NULL;
        if (counter && counter->kind == EXPR_VARIABLE && counter->variable == place->variable) {
            loop->counting->is_disturbed = true;
            require_extension(c, EXTENSION_COUNTER_WRITE, place->span);
            return;
        }
    }
}

static struct expr *check_counter(struct checker *c, const st_node *node)
{
    struct expr *counter = check_expr(c, node, NULL);
    if (!require_writable(c, counter))
        return expr_error(c, counter->span);
    if (!type_is_whole(counter->type) && counter->type->kind != TYPE_ENUM)
        return reject(c, DIAG_TYPE_MISMATCH, counter->span,
                      "the counter of a FOR must be an integer, not %s", describe(c, counter));
    if (counter->type->kind != TYPE_INTEGER)
        require_extension(c, EXTENSION_LOOSE_ARITHMETIC, counter->span);
    if (counter->has_effects)
        return reject(c, DIAG_NOT_A_VARIABLE, counter->span, "the counter cannot contain a call");
    return counter;
}

/* An unsigned counter may count down, so its step may be signed. */
static struct expr *check_step(struct checker *c, const st_node *node, const struct type *type)
{
    struct expr *step = check_value(c, node, type);
    wide_int constant = 1;
    bool is_constant = expr_whole_value(&constant, step);
    if (is_constant && constant == 0)
        return reject(c, DIAG_OUT_OF_RANGE, step->span, "with a step of 0 the loop never ends");
    bool counts_down = is_constant ? constant < 0 : scalar_is_signed(step->type->scalar);
    if (counts_down && type_is_whole(type))
        type = type_of_scalar(scalar_integer_type(type->size, true));
    return convert(c, step, type);
}

static void warn_if_endless(struct checker *c, const struct counting *counting)
{
    wide_int end = 0;
    wide_int step = 0;
    enum scalar_type scalar = counting->counter->type->scalar;
    if (counting->wraps && !counting->is_disturbed && expr_whole_value(&end, counting->end) &&
        expr_whole_value(&step, counting->step) &&
        end == (step > 0 ? scalar_max(scalar) : scalar_min(scalar)))
        diag_help(report(c, DIAG_ENDLESS_LOOP, counting->end->span,
                         "the counter wraps before it passes %s, so only EXIT ends this loop",
                         whole_text(c, end)),
                  "give the counter a wider type");
}

static struct stmt *check_for(struct checker *c, const st_node *node)
{
    struct stmt *stmt = stmt_new(c, STMT_FOR, span_of(c, node), NULL);
    struct counting *counting = stmt->counting = ARENA_NEW(c->arena, struct counting);
    const st_node *step = node_child(node, ST_ROLE_STEP);
    const st_node *body = node_child(node, ST_ROLE_BODY);
    struct diag_list *diags = c->diags;
    if (node->repaired && !(body && body->repaired))
        c->diags = NULL;

    counting->counter = check_counter(c, node->first);
    const struct type *own = counting->counter->type;
    const struct type *type = own->kind == TYPE_ENUM ? own->enumeration->base : type_plain(own);
    counting->start = check_as(c, node_child(node, ST_ROLE_LEFT), own);
    counting->end = check_as(c, node_child(node, ST_ROLE_RIGHT), type);
    counting->step = step ? check_step(c, step, type) : expr_constant(c, type, stmt->span, 1);
    counting->rereads = c->dialect->for_rereads_bounds;
    counting->wraps = c->dialect->for_wraps;

    struct diag_list *header_diags = c->diags;
    c->diags = diags;
    stmt->body = check_loop_body(c, node, counting);
    if (header_diags)
        warn_if_endless(c, counting);
    return stmt;
}

static void note_leaving(struct checker *c, bool every_loop)
{
    for (struct loop *loop = c->loop; loop; loop = every_loop ? loop->outer : NULL)
        if (loop->counting)
            loop->counting->leaves_early = true;
}

static struct stmt *check_loop_jump(struct checker *c, const st_node *node, enum stmt_kind kind)
{
    /* The parser may have lost the loop around it. */
    if (!c->loop && !c->scope->pou->node->repaired)
        report(c, DIAG_OUTSIDE_LOOP, span_of(c, node), "%s is not inside a loop",
               kind == STMT_EXIT ? "EXIT" : "CONTINUE");
    return stmt_new(c, kind, span_of(c, node), NULL);
}

static struct stmt *find_label(const struct checker *c, const st_node *name)
{
    for (const struct label_scope *scope = c->labels; scope; scope = scope->outer) {
        struct stmt *label = name_map_get(&scope->labels, name_at(c, name));
        if (label)
            return label;
    }
    return NULL;
}

static struct stmt *check_goto(struct checker *c, const st_node *node)
{
    struct stmt *stmt = stmt_new(c, STMT_GOTO, span_of(c, node), NULL);
    if (node->first->kind != ST_NODE_NAME)
        return NULL;
    stmt->target = find_label(c, node->first);
    if (stmt->target)
        return stmt;
    return stmt_new(c, STMT_EVALUATE, stmt->span,
                    reject(c, DIAG_UNDECLARED_NAME, span_of(c, node->first),
                           "there is no label '%.*s' in this block or one around it",
                           NAME_ARGS(name_at(c, node->first))));
}

static struct stmt *check_statement(struct checker *c, const st_node *node)
{
    switch (node->kind) {
    case ST_NODE_ASSIGN:
    case ST_NODE_EVALUATE:
        return check_simple(c, node);
    case ST_NODE_IF:
        return check_if(c, node);
    case ST_NODE_CASE:
        return check_case(c, node);
    case ST_NODE_FOR:
        return check_for(c, node);
    case ST_NODE_WHILE:
        return check_loop(c, node, STMT_WHILE);
    case ST_NODE_REPEAT:
        return check_loop(c, node, STMT_REPEAT);
    case ST_NODE_EXIT:
        note_leaving(c, false);
        return check_loop_jump(c, node, STMT_EXIT);
    case ST_NODE_CONTINUE:
        return check_loop_jump(c, node, STMT_CONTINUE);
    case ST_NODE_RETURN:
        note_leaving(c, true);
        return stmt_new(c, STMT_RETURN, span_of(c, node), NULL);
    case ST_NODE_GOTO:
        note_leaving(c, true);
        return check_goto(c, node);
    case ST_NODE_LABEL:
        return node->first->kind == ST_NODE_NAME ? find_label(c, node->first) : NULL;
    default:
        return NULL;
    }
}

/* A statement that needs something missing becomes a fault, so that the rest can still be run. */
static struct stmt *check_or_fail(struct checker *c, const st_node *node)
{
    bool outer_failed = c->has_failed;
    st_span outer_failure = c->failure;
    const struct variable *outer_variable = c->failed_variable;
    c->has_failed = false;
    struct stmt *stmt = check_statement(c, node);
    if (c->has_failed)
        stmt = stmt_new(c, STMT_EVALUATE, span_of(c, node),
                        expr_fault(c, FAILURE_MISSING_BODY, c->failure, describe_failure(c)));
    c->has_failed = outer_failed;
    c->failure = outer_failure;
    c->failed_variable = outer_variable;
    return stmt;
}

static void declare_labels(struct checker *c, struct label_scope *scope, const st_node *block)
{
    FOR_EACH_CHILD (node, block) {
        if (node->kind != ST_NODE_LABEL || node->first->kind != ST_NODE_NAME)
            continue;
        struct stmt *label = stmt_new(c, STMT_LABEL, span_of(c, node), NULL);
        if (name_map_add(c->arena, &scope->labels, name_at(c, node->first), label))
            report(c, DIAG_DUPLICATE_NAME, span_of(c, node->first), "the label '%.*s' stands twice",
                   NAME_ARGS(name_at(c, node->first)));
    }
}

struct stmt *check_block(struct checker *c, const st_node *block)
{
    if (!block)
        return NULL;
    struct label_scope scope = {.outer = c->labels};
    declare_labels(c, &scope, block);
    c->labels = &scope;

    struct stmt *first = NULL;
    struct stmt **last = c->assertions ? append_assertions(c, &first, block, NULL) : &first;
    FOR_EACH_CHILD (node, block) {
        struct stmt *stmt = check_or_fail(c, node);
        if (stmt) {
            stmt->is_written = true;
            *last = stmt;
            last = &stmt->next;
            *last = NULL;
        }
        if (c->assertions)
            last = append_assertions(c, last, block, node);
    }
    c->labels = scope.outer;
    return first;
}

static struct stmt **append_assignment(struct checker *c, struct stmt **last,
                                       struct variable *target, struct expr *value)
{
    *last = stmt_assign(c, expr_variable(c, target->symbol.span, target), value, NULL);
    return &(*last)->next;
}

/* What R_TRIG and F_TRIG do, ahead of the body. */
static struct stmt **detect_edge(struct checker *c, struct stmt **last, struct variable *input)
{
    const struct edge *edge = input->edge;
    st_span span = input->symbol.span;
    struct expr *level = expr_variable(c, span, input);
    struct expr *was_active = expr_variable(c, span, edge->memory);
    struct expr *is_active = edge->rising ? level : expr_op(c, OP_NOT, &type_bool, level, NULL);
    struct expr *pulse =
        expr_op(c, OP_AND, &type_bool, is_active, expr_op(c, OP_NOT, &type_bool, was_active, NULL));
    return append_assignment(c, append_assignment(c, last, edge->value, pulse), edge->memory,
                             is_active);
}

static struct stmt **reset_temporary(struct checker *c, struct stmt **last,
                                     struct variable *variable)
{
    struct expr *place = expr_variable(c, variable->symbol.span, variable);
    note_made(c, variable->type, place->span);
    if (variable->initial && variable->initial->is_computed)
        note_use(c, initial_user(c->sema, variable), place->span, true);
    *last = stmt_new(c, STMT_EVALUATE, place->span, expr_apply(c, place, variable->initial, true));
    return &(*last)->next;
}

struct stmt *check_body(struct checker *c, struct pou *pou)
{
    node_prefetch_parts(c->source, pou->node, true);
    struct stmt *first = NULL;
    struct stmt **last = &first;
    for (uint32_t i = 0; i < pou->record.variables.count; i++) {
        struct variable *variable = pou->record.variables.items[i];
        if (variable->section == ST_TAG_VAR_TEMP && variable->storage != STORAGE_LOCAL &&
            !variable->is_constant)
            last = reset_temporary(c, last, variable);
        if (variable->edge && variable->type->kind == TYPE_BOOL)
            last = detect_edge(c, last, variable);
    }
    const st_node *body = node_child(pou->node, ST_ROLE_BODY);
    const char *name = pou->record.type->name;
    const char *lack =
        pou->is_signature
            ? arena_printf(c->arena, "%s is known only by its signature, and has no stand-in", name)
        : body && body->tag
            ? arena_printf(c->arena, "the body of %s is in %s, which libst does not run", name,
                           st_tag_spelling(body->tag))
            : NULL;
    *last = lack ? stmt_new(c, STMT_EVALUATE, pou->symbol.span,
                            expr_fault(c, FAILURE_MISSING_BODY, pou->symbol.span, lack))
                 : with_start_information(c, pou, check_block(c, body));
    return first;
}
