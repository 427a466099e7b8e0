#include "sema/judge.h"

#include "sema/checker.h"
#include "syntax/implication.h"

struct variable *sema_new_static(struct sema *sema, struct arena *arena, struct pou *owner,
                                 struct symbol symbol, const struct type *type)
{
    struct record *record = &owner->record;
    symbol.kind = SYMBOL_VARIABLE;
    struct variable *variable = ARENA_NEW(arena, struct variable);
    *variable = (struct variable){.symbol = symbol,
                                  .owner = record,
                                  .id = sema->variable_count++,
                                  .type_state = RESOLVED,
                                  .initial_state = RESOLVED,
                                  .type = type,
                                  .section = ST_TAG_VAR,
                                  .storage = STORAGE_STATIC};
    if (type_is_block(type))
        variable->initial = type->record->construction;
    VEC_PUSH(arena, &record->variables, variable);
    return variable;
}

struct pou *sema_new_judge(struct arena *arena, struct pou *entry)
{
    struct pou *judge = ARENA_NEW(arena, struct pou);
    judge->kind = ST_NODE_CONFIGURATION;
    judge->judged = entry;
    judge->scope = (struct scope){.parent = &entry->scope,
                                  .file = entry->scope.file,
                                  .package = entry->scope.package,
                                  .pou = judge};
    judge->record = (struct record){.pou = judge, .type = entry->record.type};
    return judge;
}

bool sema_judge_knows(struct sema *sema, struct pou *judge, struct name name)
{
    struct checker c = checker_in(sema, &judge->scope);
    const struct symbol *symbol = lookup_declared(&c, name, WANT_VALUE);
    return symbol && symbol->kind == SYMBOL_VARIABLE;
}

void snippet_parse(struct snippet *s, struct sema *sema, struct arena *arena,
                   const struct scope *home, const char *before, const char *text,
                   const char *after)
{
    const char *whole = arena_printf(arena, "%s%s\n%s END_PROGRAM", before, text, after);
    struct source *source = source_built_in(arena, home->file->source->dialect, "condition", whole);
    struct syntax *file = ARENA_NEW(arena, struct syntax);
    s->diags = (struct diag_list){.arena = arena};
    s->end = (uint32_t)(strlen(before) + strlen(text));
    syntax_parse(file, arena, source, &s->diags);

    struct scope *scope = ARENA_NEW(arena, struct scope);
    *scope = *home;
    scope->file = file;
    s->c = checker_in(sema, scope);
    s->c.arena = arena;
    s->c.is_snippet = true;
    s->c.diags = &s->diags;
    s->c.sees_everything = is_judging(&s->c);
    s->c.user = s->c.sees_everything ? home->pou : NULL;
    const st_node *body = s->diags.error_count || file->root->first->next
                              ? NULL
                              : node_child(file->root->first, ST_ROLE_BODY);
    s->node = body && body->first && !body->first->next ? body : NULL;
}

/* NULL if there is none. */
static const char *problem_of(const struct snippet *s)
{
    for (uint32_t i = 0; i < s->diags.all.count; i++) {
        const st_diag *diag = s->diags.all.items[i];
        if (diag->severity != ST_SEVERITY_ERROR)
            continue;
        if (!s->node && diag->span.end >= s->end &&
            (strstr(diag->message, "THEN") || strstr(diag->message, "END_")))
            return "it is incomplete";
        if (!s->node && strstr(diag->message, "THEN"))
            break;

        return diag->help ? arena_printf(s->c.arena, "%s; %s", diag->message, diag->help)
                          : diag->message;
    }
    if (!s->node)
        return "it is not one expression";
    return s->c.has_failed
               ? arena_printf(s->c.arena,
                              "'%.*s' is not declared, or needs something that is missing",
                              NAME_ARGS(text_at(&s->c, s->c.failure)))
               : NULL;
}

/* A getter is taken at its word. */
bool expr_changes_state(const struct expr *expr)
{
    bool changes = expr->kind == EXPR_ASSIGN;
    if (expr->kind == EXPR_CALL) {
        const struct call *call = expr->call;
        const struct pou *callee = call->dispatcher ? call->dispatcher : call->callee;
        changes = call->output_count > 0 || !pou_is_routine(call->callee) ||
                  (callee->writes_outside && call->callee->kind != ST_NODE_GETTER) ||
                  (call->instance && expr_changes_state(call->instance));
        for (uint32_t i = 0; i < call->input_count; i++)
            changes |= expr_changes_state(call->inputs[i].value);
    }
    for (uint32_t i = 0; expr->has_effects && i < expr->count; i++)
        changes |= expr_changes_state(expr->operands[i]);
    return changes;
}

/* What is missing fails only the tests that get to the condition. */
static struct expr *missing_condition(struct checker *c)
{
    struct expr *parts[] = {expr_fault(c, FAILURE_MISSING_BODY, c->failure, describe_failure(c)),
                            expr_constant(c, &type_bool, c->failure, false)};
    return expr_new(c, EXPR_SEQUENCE, &type_bool, c->failure, COUNT_OF(parts), parts);
}

struct expr *sema_condition(struct sema *sema, struct arena *arena, struct pou *home,
                            struct history *history, const char **text, const char **problem)
{
    struct snippet s;
    *text = implications_as_calls(arena, home->scope.file->source->dialect, *text);
    if (!*text) {
        *problem = "--> needs a condition on each side";
        return NULL;
    }
    snippet_parse(&s, sema, arena, &home->scope, CONDITION_PREFIX, *text, "THEN END_IF;");
    s.c.history = history;
    s.c.user = home;
    const st_node *branch = s.node ? s.node->first->first : NULL;
    if (branch && (branch->next || branch->first->end > s.end || branch->first->next->first))
        s.node = NULL;
    struct expr *condition = s.node && branch ? check_condition(&s.c, branch->first) : NULL;
    if (condition && s.c.failed_variable && s.diags.error_count == 0) {
        *problem = NULL;
        return missing_condition(&s.c);
    }
    *problem = problem_of(&s);
    if (!*problem && condition && expr_changes_state(condition))
        *problem = "a condition cannot change anything";
    return *problem ? NULL : condition;
}

struct stmt *sema_statement(struct sema *sema, struct arena *arena, struct pou *judge,
                            const char *text, const char **problem)
{
    struct snippet s;
    snippet_parse(&s, sema, arena, &judge->scope, "PROGRAM p ", text, ";");
    bool is_simple = s.node && s.node->first->kind == ST_NODE_EVALUATE;
    struct expr *expr = is_simple ? check_expr(&s.c, s.node->first->first, NULL) : NULL;
    s.node = is_simple ? s.node : NULL;
    *problem = problem_of(&s);
    return *problem || !expr ? NULL : stmt_new(&s.c, STMT_EVALUATE, expr->span, expr);
}
