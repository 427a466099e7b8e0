#include "sema/assertions.h"

#include "sema/checker.h"
#include "sema/judge.h"

static void check_assertion(struct sema *sema, struct arena *arena, struct assertion *assertion)
{
    const struct assertion_comment *comment = assertion->comment;
    if (!assertion->pou || !comment->block)
        assertion->problem = "it must stand between the statements of a body";
    else if (!*comment->condition)
        assertion->problem = "it has no condition";
    if (assertion->problem)
        return;
    const char *text = comment->condition;
    struct expr *holds =
        sema_condition(sema, arena, assertion->pou, NULL, &text, &assertion->problem);
    if (!holds)
        return;
    struct checker c = checker_in(sema, &assertion->pou->scope);
    c.arena = arena;
    struct expr *check = expr_new(&c, EXPR_FAULT, &type_void, comment->span, 1, &holds);
    check->op = FAILURE_ASSERTION;
    check->has_effects = true;
    check->message = arena_printf(arena, "%s%s'%s' is false", comment->name,
                                  *comment->name ? ": " : "", comment->condition);
    assertion->check = check;
}

static struct assertion *add(struct assertions *assertions, struct arena *arena,
                             const struct assertion_comment *comment, struct pou *pou)
{
    struct assertion *assertion = ARENA_NEW(arena, struct assertion);
    *assertion = (struct assertion){.comment = comment, .pou = pou};
    VEC_PUSH(arena, &assertions->all, assertion);
    return assertion;
}

static bool can_run(const struct pou *pou)
{
    return pou->node && (pou->owner ? pou->owner : pou)->kind != ST_NODE_INTERFACE;
}

/* The copies of a PROGRAM share its comments. */
static void add_from_file(struct assertions *assertions, struct sema *sema, struct arena *arena,
                          const struct syntax *file)
{
    assertion_comments comments = syntax_assertions(arena, file);
    if (comments.count == 0)
        return;
    bool *is_claimed = ARENA_ARRAY(arena, bool, comments.count);
    for (uint32_t i = 0; i < sema->pous.count; i++) {
        struct pou *pou = sema->pous.items[i];
        struct assertion **last = &pou->assertions;
        for (uint32_t j = 0; pou->scope.file == file && can_run(pou) && j < comments.count; j++) {
            if (comments.items[j].pou != pou->node)
                continue;
            is_claimed[j] = true;
            *last = add(assertions, arena, &comments.items[j], pou);
            last = &(*last)->next;
        }
    }
    for (uint32_t i = 0; i < comments.count; i++)
        if (!is_claimed[i])
            add(assertions, arena, &comments.items[i], NULL);
}

struct assertions sema_add_assertions(struct sema *sema, struct arena *arena)
{
    struct assertions assertions = {0};
    for (uint32_t i = 0; i < sema->file_count; i++)
        if (sema->files[i])
            add_from_file(&assertions, sema, arena, sema->files[i]);
    if (assertions.all.count == 0)
        return assertions;

    for (uint32_t i = 0; i < sema->pous.count; i++) {
        const struct pou *pou = sema->pous.items[i];
        VEC_PUSH(arena, &assertions.before,
                 {pou->uses.count, pou->marks, pou->lent_size, pou->lends_texts,
                  pou->writes_outside, pou->is_recursive});
    }
    uint32_t binding_count = sema->bindings.count;
    for (uint32_t i = 0; i < assertions.all.count; i++)
        check_assertion(sema, arena, assertions.all.items[i]);
    sema_check_additions(sema);
    sema->bindings.count = binding_count;

    for (uint32_t i = 0; i < sema->pous.count; i++)
        sema->pous.items[i]->marks = (struct graph_marks){0};
    analyze_calls(sema, 0);
    assertions.nest_too_deep = sema->went_too_deep;
    sema->went_too_deep = false;
    return assertions;
}

void sema_remove_assertions(struct sema *sema, const struct assertions *assertions)
{
    for (uint32_t i = 0; i < assertions->before.count; i++) {
        const struct pou_before *before = &assertions->before.items[i];
        struct pou *pou = sema->pous.items[i];
        pou->assertions = NULL;
        pou->uses.count = before->use_count;
        pou->marks = before->marks;
        pou->lent_size = before->lent_size;
        pou->lends_texts = before->lends_texts;
        pou->writes_outside = before->writes_outside;
        pou->is_recursive = before->is_recursive;
    }
}

struct stmt **append_assertions(struct checker *c, struct stmt **last, const st_node *block,
                                const st_node *after)
{
    for (const struct assertion *one = c->assertions; one; one = one->next) {
        if (one->comment->block != block || one->comment->after != after)
            continue;
        *last = stmt_new(c, STMT_EVALUATE, one->comment->span, one->check);
        last = &(*last)->next;
    }
    return last;
}
