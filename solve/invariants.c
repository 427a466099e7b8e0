/* Finding the strongest invariant of the form "this predicate implies that one" (Houdini). At first
 * every implication is a candidate. A state that can follow from the candidates strikes out those
 * that it breaks, until none does. Z3 finds such a state, and simulating on from it finds many
 * more. */
#include "base/random.h"
#include "solve.h"

enum { WALKS = 8, FIRST_WALKS = 200, WALK_LENGTH = 40 };

struct finder {
    struct job *job;
    struct terms predicates;
    uint32_t literal_count, width; /* in words, of a set of literals */
    uint64_t *implied;             /* for each literal, those that have held whenever it has */
    uint64_t *truths, *values, *next, *start;
    uint64_t seed;
};

static uint64_t *implied_by(const struct finder *f, uint32_t literal)
{
    return f->implied + (size_t)literal * f->width;
}

static bool implies(const struct finder *f, uint32_t premise, uint32_t conclusion)
{
    return implied_by(f, premise)[conclusion / 64] >> conclusion % 64 & 1;
}

static void strike_out(struct finder *f)
{
    memset(f->truths, 0, f->width * sizeof *f->truths);
    for (uint32_t i = 0; i < f->predicates.all.count; i++) {
        uint32_t literal = 2 * i + !f->values[f->predicates.all.items[i]];
        f->truths[literal / 64] |= UINT64_C(1) << literal % 64;
    }
    for (uint32_t i = 0; i < f->predicates.all.count; i++) {
        uint64_t *implied = implied_by(f, 2 * i + !f->values[f->predicates.all.items[i]]);
        for (uint32_t word = 0; word < f->width; word++)
            implied[word] &= f->truths[word];
    }
}

/* Near one of the system's constants, if a term that is drawn is one. */
static void vary_input(struct finder *f, term input)
{
    const struct system *s = &f->job->system;
    const struct term_node *node = term_at(s, input);
    const struct term_node *drawn =
        term_at(s, TERM_FALSE + random_below(&f->seed, s->nodes.count - 1));
    if (node->type == SCALAR_BOOL) {
        f->values[input] = !f->values[input];
        return;
    }
    for (int i = 0; i < 8 && drawn->op != TERM_CONST; i++)
        drawn = term_at(s, TERM_FALSE + random_below(&f->seed, s->nodes.count - 1));
    uint64_t bits = scalar_apply(OP_CONVERT, node->type, drawn->type, drawn->bits, 0, 0);
    wide_int value = scalar_to_wide(node->type, bits) + random_below(&f->seed, 3) - 1;
    if (scalar_is_float(node->type))
        f->values[input] = bits;
    else if (value >= node->low && value <= node->high)
        f->values[input] = (uint64_t)value;
}

static void take_step(struct finder *f)
{
    const struct system *s = &f->job->system;
    for (uint32_t i = 0; i < s->vars.count; i++)
        f->next[i] = f->values[s->vars.items[i].next];
    for (uint32_t i = 0; i < s->vars.count; i++) {
        const struct system_var *var = &s->vars.items[i];
        if (var_persists(var))
            f->values[var->self] =
                f->next[i] + (var->kind == VAR_CLOCK && (int64_t)f->next[i] < f->job->caps[i]);
        else if (var->kind == VAR_INPUT && random_below(&f->seed, 4) == 0)
            vary_input(f, var->self);
    }
}

static void walk_on(struct finder *f, uint32_t walks)
{
    const struct system *s = &f->job->system;
    for (uint32_t walk = 0; walk < walks; walk++) {
        for (uint32_t i = 0; i < s->vars.count; i++)
            f->values[s->vars.items[i].self] = f->start[i];
        for (uint32_t scan = 0; scan < WALK_LENGTH; scan++) {
            system_evaluate(f->values, s);
            strike_out(f);
            if (!f->values[s->roots.allowed] || f->values[s->roots.bad] ||
                f->values[s->roots.doubt])
                break;
            take_step(f);
        }
    }
}

/* The first literal that is equivalent to this one. */
static uint32_t leader_of(const struct finder *f, uint32_t literal)
{
    uint32_t leader = 0;
    while (!implies(f, literal, leader) || !implies(f, leader, literal))
        leader++;
    return leader;
}

/* Those that do not follow from the others. */
static struct invariant list_candidates(const struct finder *f, uint32_t *leaders, uint64_t *direct)
{
    struct invariant invariant = {.predicates = f->predicates};
    struct arena *arena = f->job->arena;
    for (uint32_t a = 0; a < f->literal_count; a++) {
        bool is_fixed = implies(f, a, a ^ 1) || implies(f, a ^ 1, a);
        leaders[a] = is_fixed ? UINT32_MAX : leader_of(f, a);
        if (implies(f, a, a ^ 1) || (!is_fixed && leaders[a] != a))
            VEC_PUSH(arena, &invariant.implications, {a, is_fixed ? a ^ 1 : leaders[a]});
    }
    for (uint32_t a = 0; a < f->literal_count; a++) {
        if (leaders[a] != a)
            continue;
        memcpy(direct, implied_by(f, a), f->width * sizeof *direct);
        for (uint32_t b = 0; b < f->literal_count; b++)
            for (uint32_t word = 0;
                 leaders[b] == b && b != a && implies(f, a, b) && word < f->width; word++)
                direct[word] &=
                    ~implied_by(f, b)[word] | (word == b / 64 ? UINT64_C(1) << b % 64 : 0);

        /* The contrapositive says the same. */
        for (uint32_t b = 0; b < (a & ~1U); b++)
            if (leaders[b] == b && direct[b / 64] >> b % 64 & 1)
                VEC_PUSH(arena, &invariant.implications, {a, b});
    }
    return invariant;
}

Z3_ast invariant_in(const struct job *job, const struct invariant *invariant, const Z3_ast *terms)
{
    Z3_context z = job->z;
    Z3_ast *clauses = ARENA_ARRAY(job->arena, Z3_ast, invariant->implications.count + 1);
    for (uint32_t i = 0; i < invariant->implications.count; i++) {
        uint32_t literals[] = {invariant->implications.items[i].premise ^ 1,
                               invariant->implications.items[i].conclusion};
        Z3_ast parts[2];
        for (int j = 0; j < 2; j++) {
            parts[j] = terms[invariant->predicates.all.items[literals[j] / 2]];
            parts[j] = literals[j] & 1 ? Z3_mk_not(z, parts[j]) : parts[j];
        }
        clauses[i] = either(z, parts[0], parts[1]);
    }
    clauses[invariant->implications.count] = Z3_mk_true(z);
    return Z3_mk_and(z, invariant->implications.count + 1, clauses);
}

struct invariant find_invariant(struct job *job, struct terms predicates)
{
    const struct system *s = &job->system;
    struct arena *arena = job->arena;
    uint32_t count = 2 * predicates.all.count;
    uint32_t width = count / 64 + 1;
    struct finder f = {.job = job,
                       .predicates = predicates,
                       .literal_count = count,
                       .width = width,
                       .implied = ARENA_ARRAY(arena, uint64_t, (size_t)count * width),
                       .truths = ARENA_ARRAY(arena, uint64_t, width),
                       .values = ARENA_ARRAY(arena, uint64_t, s->nodes.count),
                       .next = ARENA_ARRAY(arena, uint64_t, s->vars.count),
                       .start = ARENA_ARRAY(arena, uint64_t, s->vars.count)};
    memset(f.implied, UINT8_MAX, sizeof(uint64_t) * count * width);
    for (uint32_t i = 0; i < s->vars.count; i++)
        f.start[i] = s->vars.items[i].initial;
    walk_on(&f, FIRST_WALKS);

    struct unrolling u = unrolling_new(job, true);
    const Z3_ast *before = unroll(&u);
    const Z3_ast *after = unroll(&u);
    require(&u, both(job->z, before[s->roots.allowed], Z3_mk_not(job->z, scan_fails(&u, before))));
    uint32_t *leaders = ARENA_ARRAY(arena, uint32_t, count);
    uint64_t *direct = ARENA_ARRAY(arena, uint64_t, width);
    for (;;) {
        struct invariant invariant = list_candidates(&f, leaders, direct);
        Z3_model model =
            find_model(&u, both(job->z, invariant_in(job, &invariant, before),
                                Z3_mk_not(job->z, invariant_in(job, &invariant, after))));
        if (!model)
            return invariant;

        /* With unknown functions, the model's own view of the predicates is the one that is sure to
         * strike something out. */
        for (uint32_t i = 0; i < predicates.all.count; i++)
            f.values[predicates.all.items[i]] =
                decode_value(job->z, model, SCALAR_BOOL, after[predicates.all.items[i]]);
        strike_out(&f);
        for (uint32_t i = 0; i < s->vars.count; i++)
            f.start[i] = decode_value(job->z, model, term_type(s, s->vars.items[i].self),
                                      after[s->vars.items[i].self]);
        Z3_model_dec_ref(job->z, model);
        walk_on(&f, WALKS);
    }
}
