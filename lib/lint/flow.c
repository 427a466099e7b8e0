/* The one walk over the typed bodies. */
#include "lint/flow.h"

struct walker {
    struct flow *flow;
    struct body *body;
    struct region *region;
    const struct guard *guards;
    bool is_testing;
};

static void walk_expr(struct walker w, const struct expr *expr);
static void walk_block(struct walker w, const struct stmt *first);

static bool pou_is_linted(const struct pou *pou)
{
    return pou->node && !pou->is_built_in && !pou->is_copy && !pou->subject && !pou->made &&
           pou->kind != ST_NODE_CONFIGURATION;
}

/* Searches come in source order, so each goes on from where the last one passed that level. */
static const st_node *child_around(struct flow *flow, uint32_t level, const st_node *parent,
                                   st_span span)
{
    if (level == flow->trail.count)
        VEC_PUSH(flow->arena, &flow->trail, {0});
    struct trail_step *step = &flow->trail.items[level];
    bool goes_on = step->parent == parent && step->child->start < span.start;
    for (const st_node *child = goes_on ? step->child : parent->first; child; child = child->next) {
        if (child->start <= span.start && span.end <= child->end) {
            *step = (struct trail_step){parent, child};
            return child;
        }
    }
    if (!goes_on)
        return NULL;
    step->parent = NULL;
    return child_around(flow, level, parent, span);
}

const st_node *node_around(struct flow *flow, const st_node *node, st_span span)
{
    for (uint32_t level = 0;; level++) {
        bool is_exact =
            node->start == span.start && node->end == span.end && node->kind != ST_NODE_BLOCK;
        const st_node *child = is_exact ? NULL : child_around(flow, level, node, span);
        if (!child)
            return node;
        node = child;
    }
}

static void note_skipped_names(struct flow *flow, const struct source *source, const st_node *node)
{
    if (node->kind == ST_NODE_NAME)
        name_map_add(flow->arena, &flow->skipped_names, node_name(source, node), flow);
    FOR_EACH_CHILD (child, node)
        note_skipped_names(flow, source, child);
}

static void skip(struct walker w, const st_node *node, st_span span)
{
    VEC_PUSH(w.flow->arena, &w.flow->skipped, {w.body->pou, node, span});
    note_skipped_names(w.flow, w.body->pou->scope.file->source, node);
}

static struct point here(struct walker w)
{
    return (struct point){w.body, w.region, w.guards, w.flow->accesses.count};
}

static struct walker guarded(struct walker w, const struct expr *condition)
{
    struct guard *guard = ARENA_NEW(w.flow->arena, struct guard);
    *guard = (struct guard){condition, w.guards};
    w.guards = guard;
    return w;
}

static void note_operation(struct walker w, const struct expr *expr)
{
    VEC_PUSH(w.flow->arena, &w.body->operations, {here(w), expr});
}

static void index_access(struct flow *flow, const struct variable *variable,
                         const struct access *access)
{
    while (flow->by_variable.count <= variable->id)
        VEC_PUSH(flow->arena, &flow->by_variable, {0});
    VEC_PUSH(flow->arena, &flow->by_variable.items[variable->id], access);
}

/* Reads what finding the place takes. */
static void walk_path(struct walker w, const struct expr *place)
{
    if (place->kind == EXPR_VARIABLE)
        return;
    if (!place_holder(place)) {
        walk_expr(w, place->kind == EXPR_DEREF ? place->operands[0] : place);
        return;
    }
    walk_path(w, place->operands[0]);
    w.is_testing = false;
    for (uint32_t i = 1; i < place->count; i++)
        walk_expr(w, place->operands[i]);
    if (place->kind == EXPR_ELEMENT)
        note_operation(w, place);
}

static struct access *touch(struct walker w, enum access_kind kind, const struct expr *place)
{
    walk_path(w, place);
    struct access *access = ARENA_NEW(w.flow->arena, struct access);
    *access =
        (struct access){.site = here(w), .kind = kind, .place = place, .is_tested = w.is_testing};
    VEC_PUSH(w.flow->arena, &w.flow->accesses, access);
    for (const struct expr *part = place; part; part = place_holder(part))
        if (part->kind == EXPR_VARIABLE || part->kind == EXPR_FIELD)
            index_access(w.flow, part->variable, access);
    return access;
}

static void walk_test(struct walker w, const struct expr *condition)
{
    w.is_testing = true;
    walk_expr(w, condition);
}

static void walk_call(struct walker w, const struct expr *expr)
{
    const struct call *call = expr->call;
    walk_expr(w, call->enable);
    if (call->enable)
        w = guarded(w, call->enable);
    for (uint32_t i = 0; i < call->input_count; i++) {
        const struct argument *input = &call->inputs[i];
        if (input->parameter->by_reference && !input->parameter->is_constant &&
            expr_is_place(input->value))
            touch(w, ACCESS_LEND, input->value)->call = call;
        else
            walk_expr(w, input->value);
    }
    if (call->instance)
        touch(w, ACCESS_CALL, call->instance)->call = call;
    note_operation(w, expr);
    if (call->callee->kind == ST_NODE_METHOD)
        VEC_PUSH(w.flow->arena, &w.flow->method_calls, {here(w), expr});
    for (uint32_t i = 0; i < call->output_count; i++) {
        uint32_t before = w.flow->accesses.count;
        walk_expr(w, call->outputs[i].value);
        for (; before < w.flow->accesses.count; before++)
            ((struct access *)w.flow->accesses.items[before])->call = call;
    }
    walk_expr(w, call->eno);
}

static void walk_initial(struct walker w, const struct initial *initial)
{
    if (!initial)
        return;
    walk_expr(w, initial->value);
    FOR_EACH (part, initial->parts)
        walk_initial(w, part.initial);
}

static void walk_operands(struct walker w, const struct expr *expr)
{
    bool chooses = expr->kind == EXPR_CHOICE || expr->kind == EXPR_ENABLED ||
                   (expr->kind == EXPR_OP && expr->op == OP_SELECT);
    w.is_testing |= expr->kind == EXPR_OP && expr->op >= OP_EQ && expr->op <= OP_GE;
    for (uint32_t i = 0; i < expr->count; i++)
        walk_expr(chooses && i > 0 ? guarded(w, expr->operands[0]) : w, expr->operands[i]);
    if (expr->kind == EXPR_OP)
        note_operation(w, expr);
}

static void walk_expr(struct walker w, const struct expr *expr)
{
    if (!expr)
        return;
    if (expr->kind >= EXPR_VARIABLE && expr->kind <= EXPR_DEREF) {
        touch(w, ACCESS_READ, expr);
    } else if (expr->kind == EXPR_ASSIGN) {
        walk_expr(w, expr->operands[1]);
        if (expr->reads_target)
            touch(w, ACCESS_READ, expr->operands[0]);
        touch(w, ACCESS_WRITE, expr->operands[0])->value = expr->operands[1];
    } else if (expr->kind == EXPR_ADDRESS) {
        touch(w, ACCESS_LEND, expr->operands[0]);
    } else if (expr->kind == EXPR_COMPOSE) {
        walk_initial(w, expr->initial);
        if (expr->count > 0 && expr->operands[0])
            touch(w, ACCESS_WRITE, expr->operands[0]);
    } else if (expr->kind == EXPR_CALL) {
        walk_call(w, expr);
    } else if (expr->kind != EXPR_BOUND) {
        walk_operands(w, expr);
    }
}

static struct region *new_arms(struct walker w, const struct stmt *owner, uint32_t count)
{
    struct region *arms = ARENA_ARRAY(w.flow->arena, struct region, count);
    for (uint32_t i = 0; i < count; i++)
        arms[i] = (struct region){w.region, owner, arms, count, w.region->depth + 1, false, 0};
    if (arms->depth > w.body->nesting)
        w.body->nesting = arms->depth;
    return arms;
}

static void walk_arm(struct walker w, struct region *arm, const struct stmt *first)
{
    w.region = arm;
    walk_block(w, first);
}

/* Returns the guards of what follows, which an arm that leaves adds to. */
static const struct guard *walk_choice(struct walker w, const struct stmt *stmt)
{
    uint32_t count = 0;
    for (const struct branch *branch = stmt->branches; branch; branch = branch->next)
        count++;
    w.body->decisions += count;
    struct region *arm = new_arms(w, stmt, count + 1);
    const struct guard *after = w.guards;
    if (stmt->kind == STMT_CASE) {
        walk_test(w, stmt->value);
        w = guarded(w, stmt->value);
        VEC_PUSH(w.flow->arena, &w.body->cases, arm);
    }
    for (const struct branch *branch = stmt->branches; branch; branch = branch->next, arm++) {
        if (stmt->kind == STMT_IF) {
            walk_test(w, branch->condition);
            w = guarded(w, branch->condition);
        }
        walk_arm(w, arm, branch->body);
        if (arm->leaves)
            after = w.guards;
    }
    walk_arm(w, arm, stmt->body);
    return arm->leaves ? w.guards : after;
}

static void walk_loop(struct walker w, const struct stmt *stmt)
{
    struct region *inside = new_arms(w, stmt, 1);
    w.body->decisions++;
    if (stmt->kind == STMT_FOR) {
        walk_expr(w, stmt->counting->start);
        walk_expr(w, stmt->counting->end);
        walk_expr(w, stmt->counting->step);
        touch(w, ACCESS_WRITE, stmt->counting->counter)->counting = stmt->counting;
    }
    w.region = inside;
    if (stmt->kind == STMT_WHILE) {
        walk_test(w, stmt->value);
        w = guarded(w, stmt->value);
    }
    walk_arm(w, inside, stmt->body);
    if (stmt->kind == STMT_REPEAT)
        walk_test(w, stmt->value);
}

static bool has_failed(const struct expr *value)
{
    return value->kind == EXPR_FAULT || value->kind == EXPR_ERROR;
}

static void walk_block(struct walker w, const struct stmt *first)
{
    for (const struct stmt *stmt = first; stmt; stmt = stmt->next) {
        if (!stmt->is_written)
            continue;
        w.body->statements++;
        w.region->leaves = stmt->kind >= STMT_EXIT && stmt->kind <= STMT_GOTO;
        if (stmt->kind == STMT_EVALUATE && has_failed(stmt->value))
            skip(w, node_around(w.flow, w.body->pou->node, stmt->span), stmt->span);
        else if (stmt->kind == STMT_EVALUATE)
            walk_expr(w, stmt->value);
        else if (stmt->kind == STMT_IF || stmt->kind == STMT_CASE)
            w.guards = walk_choice(w, stmt);
        else if (stmt->kind <= STMT_REPEAT)
            walk_loop(w, stmt);
    }
}

static void add_body(struct flow *flow, struct pou *pou)
{
    struct body *body = ARENA_NEW(flow->arena, struct body);
    struct walker w = {.flow = flow, .body = body, .region = &body->region};
    const st_node *code = node_child(pou->node, ST_ROLE_BODY);
    body->pou = pou;
    VEC_PUSH(flow->arena, &flow->bodies, body);
    if (code && code->tag) {
        VEC_PUSH(flow->arena, &flow->skipped, {pou, NULL, pou->symbol.span});
        VEC_PUSH(flow->arena, &flow->unread, pou);
    } else if (pou->node->repaired) {
        skip(w, pou->node, (st_span){pou->symbol.span.file, pou->node->start, pou->node->end});
    } else if (code) {
        walk_block(w, sema_body(flow->sema, flow->arena, pou));
    }
}

static void add_variable(struct flow *flow, struct variable *variable)
{
    if (!variable->scope || !variable->node || variable->is_hidden || variable->global ||
        !variable->type || variable->symbol.span.file == SOURCE_BUILT_IN)
        return;
    VEC_PUSH(flow->arena, &flow->variables, variable);

    /* An initial value can take another variable's address, or hand it to FB_init. */
    if (!variable->initial || !variable->initial->is_computed)
        return;
    FOR_EACH_CHILD (child, variable->node)
        if (child->role != ST_ROLE_NAME)
            note_skipped_names(flow, variable->scope->file->source, child);
}

void flow_build(struct flow *flow)
{
    const struct sema *sema = flow->sema;
    FOR_EACH (variable, sema->globals)
        if (!variable->owner)
            add_variable(flow, variable);
    FOR_EACH (location, sema->locations)
        VEC_PUSH(flow->arena, &flow->variables, location->variable);
    FOR_EACH (record, sema->records)
        if (!record->pou)
            FOR_EACH (variable, record->variables)
                add_variable(flow, variable);
    FOR_EACH (pou, sema->pous) {
        if (!pou_is_linted(pou))
            continue;
        FOR_EACH (variable, pou->record.variables)
            add_variable(flow, variable);
        add_body(flow, pou);
    }
}
