#include "index/index.h"

/* The tokens before the place, but for comments and pragmas. */
struct before {
    struct arena *arena;
    const char *text;
    VEC(st_token) tokens;
    bool declares; /* they end in a section of variables or of types */
};

/* A number that has wrapped below zero is no token, and has no text. */
static struct name text_of(const struct before *b, uint32_t number)
{
    if (number >= b->tokens.count)
        return name_of("");
    st_span span = b->tokens.items[number].span;
    return name_make(b->text + span.start, span.end - span.start);
}

static bool is(const struct before *b, uint32_t number, const char *spelling)
{
    return name_is(text_of(b, number), spelling);
}

static bool is_name(const struct before *b, uint32_t number)
{
    return number < b->tokens.count && (b->tokens.items[number].kind == ST_TOKEN_NAME ||
                                        is(b, number, "THIS") || is(b, number, "SUPER"));
}

static int nesting(const struct before *b, uint32_t number)
{
    return is(b, number, ")") || is(b, number, "]") ? 1
                                                    : -(is(b, number, "(") || is(b, number, "["));
}

/* The first token of a chain such as a.b[i]^ that ends before token `end`. Without one, `end`. */
static uint32_t chain_start(const struct before *b, uint32_t end)
{
    uint32_t at = end - 1;
    for (int depth = 0; at < end; at--) {
        depth += nesting(b, at);
        if (depth < 0 || is(b, at, ";") ||
            (depth == 0 && !nesting(b, at) && !is_name(b, at) && !is(b, at, "^") &&
             !is(b, at, ".")))
            return end;
        if (depth == 0 && is_name(b, at) && !is(b, at - 1, "."))
            return at;
    }
    return end;
}

/* NULL if there is none. */
static const char *chain_before(const struct before *b, uint32_t end)
{
    uint32_t at = chain_start(b, end);
    const char *chain = at < end ? "" : NULL;
    for (; at < end; at++)
        chain = arena_printf(b->arena, "%s %.*s", chain, NAME_ARGS(text_of(b, at)));
    return chain;
}

static struct name unadorned(struct name name)
{
    uint32_t start = (uint32_t)strspn(name.text, "#\"");
    start = start < name.length ? start : name.length;
    uint32_t end = name.length - (name.length > start && name.text[name.length - 1] == '"');
    return name_make(name.text + start, end - start);
}

static void note_argument(struct text_place *place, const struct before *b, uint32_t first)
{
    if (!is_name(b, first) || (!is(b, first + 1, ":=") && !is(b, first + 1, "=>")))
        return;
    VEC_PUSH(b->arena, &place->given, unadorned(text_of(b, first)));
    if (place->argument == 0)
        place->argument_name = unadorned(text_of(b, first));
}

static bool starts_type(const struct before *b, uint32_t number)
{
    return b->declares && (is(b, number - 1, ":") || is(b, number - 1, "OF"));
}

/* The type that a declaration names before token `end`, without its arguments; or NULL. */
static const char *type_before(const struct before *b, uint32_t end)
{
    uint32_t start = chain_start(b, end);
    uint32_t after = start;
    while (after < end && !nesting(b, after))
        after++;
    return starts_type(b, start) ? chain_before(b, after) : NULL;
}

/* Whether the bracket at `open` starts a structure's initial value, also within an array's. */
static bool find_initialised(struct text_place *place, const struct before *b, uint32_t open)
{
    VEC(struct name) outward = {0};
    int depth = 0;
    for (uint32_t at = open; b->declares && !place->initialised && at-- > 0;) {
        depth += nesting(b, at);
        if (depth <= 0 && is(b, at, "["))
            depth = 0;
        if (depth != 0 || !is(b, at, ":=") || (place->initialised = type_before(b, at)))
            continue;
        VEC_PUSH(b->arena, &outward, unadorned(text_of(b, at - 1)));
        depth = 1; /* skips the members before it, and their opening bracket */
    }
    while (place->initialised && outward.count > 0)
        VEC_PUSH(b->arena, &place->part, outward.items[--outward.count]);
    return place->initialised != NULL;
}

static bool find_callee(struct text_place *place, const struct before *b, uint32_t open)
{
    uint32_t start = chain_start(b, open);
    place->constructs =
        starts_type(b, start) || (is(b, start - 1, "(") && is(b, start - 2, "__NEW"));
    place->callee = chain_before(b, open);
    return place->callee != NULL;
}

static void find_call(struct text_place *place, const struct before *b)
{
    int depth = 0;
    for (uint32_t at = b->tokens.count; at-- > 0 && !is(b, at, ";");) {
        depth += nesting(b, at);
        if (depth < 0 || (depth == 0 && is(b, at, ",")))
            note_argument(place, b, at + 1);
        place->argument += depth == 0 && is(b, at, ",");
        if (depth >= 0)
            continue;
        if (is(b, at, "(") && (find_callee(place, b, at) || find_initialised(place, b, at)))
            return;

        /* Those were the brackets of an index or of a part of an expression. */
        place->starts_argument = false;
        depth = 0;
        place->argument = place->given.count = 0;
        place->argument_name = (struct name){0};
    }
}

static const struct scope *scope_at(const struct index_unit *unit, uint32_t offset)
{
    const struct pou *found = NULL;
    for (uint32_t i = 0; i < unit->bodies.count; i++) {
        const struct pou *pou = unit->bodies.items[i];
        if (pou->node->start <= offset && offset <= pou->node->end &&
            (!found || pou->node->start >= found->node->start))
            found = pou;
    }
    if (found)
        return &found->scope;

    /* Outside all POUs, the nearest declaration is likeliest to share the namespace. */
    const struct scope *scope = NULL;
    uint32_t least = UINT32_MAX;
    for (uint32_t i = 0; i < unit->declared.count; i++) {
        const struct symbol *symbol = unit->declared.items[i].symbol;
        uint32_t start = symbol->span.start;
        uint32_t distance = start > offset ? start - offset : offset - start;
        if (symbol->kind == SYMBOL_NAMESPACE || distance >= least)
            continue;
        least = distance;
        scope = symbol->kind == SYMBOL_POU    ? ((const struct pou *)symbol)->scope.parent
                : symbol->kind == SYMBOL_TYPE ? ((const struct named_type *)symbol)->scope
                                              : ((const struct variable *)symbol)->scope;
    }
    return scope;
}

static bool hides(const struct before *b, st_token token, st_span located, uint32_t offset)
{
    bool runs_on = token.kind == ST_TOKEN_TEXT || token.kind == ST_TOKEN_NUMBER ||
                   (token.kind == ST_TOKEN_COMMENT && b->text[token.span.start + 1] == '/');
    bool is_text = token.kind == ST_TOKEN_COMMENT || token.kind == ST_TOKEN_PRAGMA ||
                   token.kind == ST_TOKEN_STRING;
    return (is_text && offset < located.end) || (runs_on && offset <= located.end);
}

/* As in Mode. and Mode#, but not as before an SCL local. */
static bool qualifies(const struct before *b, uint32_t number)
{
    return is(b, number, ".") ||
           (is(b, number, "#") && is_name(b, number - 1) &&
            b->tokens.items[number - 1].span.end == b->tokens.items[number].span.start);
}

static void note_section(struct before *b, st_token keyword)
{
    struct name word =
        name_make(b->text + keyword.span.start, keyword.span.end - keyword.span.start);
    if (name_is(word, "VAR") || sema_offer_fits(word, name_of("VAR_")) || name_is(word, "TYPE"))
        b->declares = true;
    else if (name_is(word, "END_VAR") || name_is(word, "END_TYPE"))
        b->declares = false;
}

struct text_place place_at(st_index *index, uint32_t file, uint32_t offset)
{
    struct index_unit *unit = &index->files[file];
    const struct source *source = unit->syntax->source;
    if (unit->tokens.all.count == 0 && !token_list_make(&unit->tokens, &index->arena, unit->syntax))
        longjmp(*index->arena.escape, 1);

    struct text_place place = {.prefix = name_of("")};
    struct before b = {.arena = &index->arena, .text = source->text};
    uint32_t reached = 0;
    for (uint32_t i = 0; i < unit->tokens.all.count; i++) {
        st_token token = unit->tokens.all.items[i];
        st_span located = source_locate(source, token.span);
        if (located.start >= offset)
            continue;
        if (hides(&b, token, located, offset))
            return place;
        reached = token.span.start;
        bool is_word = token.kind == ST_TOKEN_NAME || token.kind == ST_TOKEN_KEYWORD;
        if (is_word && offset <= located.end)
            place.prefix = unadorned(name_make(b.text + located.start, offset - located.start));
        else if (token.kind != ST_TOKEN_COMMENT && token.kind != ST_TOKEN_PRAGMA)
            VEC_PUSH(b.arena, &b.tokens, token);
        if (token.kind == ST_TOKEN_KEYWORD && offset > located.end)
            note_section(&b, token);
        if (is(&b, b.tokens.count - 1, ";"))
            b.tokens.count = 0;
    }

    uint32_t last = b.tokens.count - 1;
    if (qualifies(&b, last) && !(place.qualifier = chain_before(&b, last)))
        return place;
    place.takes_name = true;
    place.scope = scope_at(unit, reached);
    place.starts_argument = is(&b, last, "(") || is(&b, last, ",");
    find_call(&place, &b);
    return place;
}
