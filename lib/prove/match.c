/* When two outputs match, by the rules of trace/sweep.c. For a pair of types that has no rule here
 * the answer is "never", which cannot lead to a wrong verdict, since the replay has the last word.
 */
#include <float.h>
#include <math.h>

#include "prove/model.h"

term model_load(struct store *store, const struct trie *memory, const st_var *var)
{
    struct system *s = store->system;
    if (!var->bit_mask)
        return memory_load(store, memory, var_shape(var)->scalar, var->offsets[0]);
    term byte = memory_load(store, memory, SCALAR_U8, var->offsets[0]);
    return term_convert(s, SCALAR_BOOL, term_binary_const(s, OP_AND, byte, var->bit_mask));
}

static term character_at(struct store *store, const struct trie *memory, const st_var *text,
                         uint32_t index)
{
    enum scalar_type type = var_shape(text)->scalar;
    return index < var_shape(text)->count
               ? memory_load(store, memory, type, text->offsets[0] + index * scalar_size(type))
               : term_const(store->system, type, 0);
}

/* A STRING and a WSTRING are sure to mean the same by a number only in ASCII. */
static term characters_match(struct system *s, term a, term b)
{
    enum { LAST_ASCII = 127 };
    if (term_type(s, a) == term_type(s, b))
        return term_binary(s, OP_EQ, a, b);
    return term_and(
        s, term_binary_const(s, OP_LE, a, LAST_ASCII),
        term_binary(s, OP_EQ, term_convert(s, SCALAR_U16, a), term_convert(s, SCALAR_U16, b)));
}

static term texts_match(struct store *const *stores, const struct trie *const *memories,
                        const st_var *vars)
{
    struct system *s = stores[0]->system;
    uint32_t counts[] = {var_shape(&vars[0])->count, var_shape(&vars[1])->count};
    term rest_matches = TERM_TRUE;
    for (uint32_t i = counts[counts[1] > counts[0]]; i-- > 0;) {
        term a = character_at(stores[0], memories[0], &vars[0], i);
        term b = character_at(stores[1], memories[1], &vars[1], i);
        rest_matches = term_and(s, characters_match(s, a, b),
                                term_or(s, term_binary_const(s, OP_EQ, a, 0), rest_matches));
    }
    return rest_matches;
}

/* Of two integers of any types. */
static term are_within(struct system *s, term a, term b, uint64_t distance)
{
    term fits = TERM_TRUE;
    enum scalar_type type = term_type(s, a);
    if (type != term_type(s, b)) {
        term values[] = {a, b};
        for (int i = 0; i < 2; i++)
            if (term_type(s, values[i]) == SCALAR_U64)
                fits = term_binary_const(s, OP_LE, values[i], INT64_MAX);
        type = SCALAR_S64;
        a = term_convert(s, type, a);
        b = term_convert(s, type, b);
    }
    if (distance == 0)
        return term_and(s, fits, term_binary(s, OP_EQ, a, b));
    term gap = term_binary(s, OP_SUB, term_binary(s, OP_MAX, a, b), term_binary(s, OP_MIN, a, b));
    gap = term_convert(s, scalar_raw_type(type), gap);
    return term_and(s, fits,
                    term_binary_const(s, OP_LE, term_convert(s, SCALAR_U64, gap), distance));
}

static term size_of(struct system *s, term x)
{
    return term_apply(s, OP_ABS, SCALAR_F64, x, TERM_NONE, TERM_NONE);
}

static term real(struct system *s, double value)
{
    return term_const(s, SCALAR_F64, scalar_from_double(SCALAR_F64, value));
}

/* The comparison works in long double, so rounding here must never bring two values closer. A gap
 * that equals the limit counts only if it is exact, and a limit that is worked out gets a margin.
 */
static term are_close(struct system *s, term a, term b, term larger,
                      const st_compare_options *options)
{
    static const double margin = 1 - 4 * DBL_EPSILON;
    term gap = term_binary(s, OP_SUB, a, b);
    if (options->relative > 0) {
        term share = term_binary(s, OP_MUL, larger, real(s, options->relative * margin));
        term limit = term_binary(s, OP_ADD, real(s, options->absolute * margin), share);
        return term_or(s, term_binary(s, OP_EQ, a, b),
                       term_binary(s, OP_LT, size_of(s, gap), limit));
    }
    term limit = real(s, options->absolute);
    term is_exact = term_and(s, term_binary(s, OP_EQ, term_binary(s, OP_SUB, a, gap), b),
                             term_binary(s, OP_EQ, term_binary(s, OP_ADD, b, gap), a));
    return term_or(s, term_binary(s, OP_LT, size_of(s, gap), limit),
                   term_and(s, is_exact, term_binary(s, OP_EQ, size_of(s, gap), limit)));
}

static term numbers_match(struct system *s, term a, term b, const st_compare_options *options)
{
    enum scalar_type types[] = {term_type(s, a), term_type(s, b)};
    term match = TERM_FALSE;
    if (!scalar_is_float(types[0]) && !scalar_is_float(types[1])) {
        match = are_within(s, a, b, (uint64_t)fmin(options->absolute, (double)INT64_MAX));
        if (options->relative == 0)
            return match;
    } else if (scalar_is_float(types[0]) && scalar_is_float(types[1]) && types[0] != types[1]) {
        term narrow[] = {term_convert(s, SCALAR_F32, a), term_convert(s, SCALAR_F32, b)};
        term is_finite = term_binary(s, OP_LT, size_of(s, term_convert(s, SCALAR_F64, narrow[0])),
                                     real(s, INFINITY));
        return term_or(
            s, term_and(s, is_finite, numbers_match(s, narrow[0], narrow[1], options)),
            term_same(s, term_convert(s, SCALAR_F64, a), term_convert(s, SCALAR_F64, b)));
    } else if (types[0] == types[1]) {
        match = term_same(s, a, b);
    }
    for (int i = 0; i < 2; i++)
        if (!scalar_is_float(types[i]) && scalar_size(types[i]) == scalar_size(SCALAR_F64))
            return match;
    a = term_convert(s, SCALAR_F64, a);
    b = term_convert(s, SCALAR_F64, b);
    if (options->absolute == 0 && options->relative == 0)
        return types[0] == types[1] ? match : term_binary(s, OP_EQ, a, b);

    term larger = term_binary(s, OP_MAX, size_of(s, a), size_of(s, b));
    term is_close = are_close(s, a, b, larger, options);
    return term_or(s, match,
                   term_and(s, term_binary(s, OP_LT, larger, real(s, INFINITY)), is_close));
}

static const struct shape_enumerator *named_by(const struct shape *shape, uint64_t bits)
{
    for (uint32_t i = 0; i < shape->count; i++)
        if (shape->enumerators[i].bits == bits)
            return &shape->enumerators[i];
    return NULL;
}

/* Values that have names match by name, and the others by number. */
static term enumerators_match(struct system *s, const term *values,
                              const struct shape *const *shapes)
{
    term same_number = are_within(s, values[0], values[1], 0);
    if (shapes_are_alike(shapes[0], shapes[1]))
        return same_number;
    term is_named = TERM_FALSE;
    term match = TERM_FALSE;
    for (int side = 0; side < MOST_SIDES; side++)
        for (uint32_t i = 0; i < shapes[side]->count; i++)
            is_named = term_or(
                s, is_named,
                term_binary_const(s, OP_EQ, values[side], shapes[side]->enumerators[i].bits));
    for (uint32_t i = 0; i < shapes[0]->count; i++) {
        const struct shape_enumerator *a = &shapes[0]->enumerators[i];
        for (uint32_t j = 0; a == named_by(shapes[0], a->bits) && j < shapes[1]->count; j++) {
            const struct shape_enumerator *b = &shapes[1]->enumerators[j];
            if (name_equal(a->name, b->name) && b == named_by(shapes[1], b->bits))
                match = term_or(s, match,
                                term_and(s, term_binary_const(s, OP_EQ, values[0], a->bits),
                                         term_binary_const(s, OP_EQ, values[1], b->bits)));
        }
    }
    return term_select(s, is_named, match, same_number);
}

static bool is_number(const struct shape *shape)
{
    return shape->kind == SHAPE_INTEGER || shape->kind == SHAPE_REAL;
}

/* Against a number, these are numbers that no tolerance applies to. */
static bool is_discrete(const struct shape *shape)
{
    return shape->kind == SHAPE_BOOL || shape->kind == SHAPE_ENUM;
}

term model_match(struct store *const *stores, const struct trie *const *memories,
                 const struct output *output, const st_compare_options *options)
{
    struct system *s = stores[0]->system;
    const st_var *vars = output->vars;
    if (!vars[0].sim || !vars[1].sim || vars[0].references || vars[1].references)
        return TERM_FALSE;
    const struct shape *shapes[] = {var_shape(&vars[0]), var_shape(&vars[1])};
    bool are_alike = shapes[0]->kind == shapes[1]->kind && shapes[0]->scalar == shapes[1]->scalar;
    if (shapes[0]->kind == SHAPE_STRING || shapes[1]->kind == SHAPE_STRING)
        return shapes[0]->kind == shapes[1]->kind ? texts_match(stores, memories, vars)
                                                  : TERM_FALSE;

    term values[] = {model_load(stores[0], memories[0], &vars[0]),
                     model_load(stores[1], memories[1], &vars[1])};
    if (is_number(shapes[0]) && is_number(shapes[1]))
        return numbers_match(s, values[0], values[1], options);
    if (shapes[0]->kind == SHAPE_ENUM && shapes[1]->kind == SHAPE_ENUM)
        return enumerators_match(s, values, shapes);
    if (!are_alike && (is_number(shapes[0]) || is_discrete(shapes[0])) &&
        (is_number(shapes[1]) || is_discrete(shapes[1])))
        return numbers_match(s, values[0], values[1], &(st_compare_options){0});
    if (shapes[0]->kind == SHAPE_TIME)
        return are_alike && shapes[0]->time_type == shapes[1]->time_type
                   ? are_within(s, values[0], values[1],
                                (uint64_t)(options->time_tolerance /
                                           time_types[shapes[0]->time_type].unit))
                   : TERM_FALSE;
    return are_alike ? term_same(s, values[0], values[1]) : TERM_FALSE;
}
