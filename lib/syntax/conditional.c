/* Deciding which branch of a conditional pragma applies. */
#include "syntax/conditional.h"

#include "syntax/reader.h"

enum { DEEPEST_CONDITION = 32 };

struct definition {
    struct name value;
    bool holds; /* false after {undefine} */
};

/* One pragma, while it is read. */
struct directive {
    struct conditionals *state;
    struct parser *parser;
    struct reader reader;
    st_span span;

    uint32_t depth;
    const char *unsupported; /* the first part that cannot be decided */
    struct name unknown;     /* the first name that the text does not define */
};

static bool accept(struct directive *directive, const char *text)
{
    return reader_accept(&directive->reader, text);
}

static bool give_up(struct directive *directive, const char *what)
{
    if (!directive->unsupported)
        directive->unsupported = what;
    return false;
}

static void expect(struct directive *directive, const char *text)
{
    if (!accept(directive, text))
        give_up(directive, "this form of condition");
}

static bool describes_target(struct name name)
{
    static const char *const names[] = {"IsLittleEndian", "IsSimulationMode", "IsFPUSupported",
                                        "RegisterSize", "PackMode"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (name_is(name, names[i]))
            return true;
    return false;
}

/* Reads a name, and returns its definition or NULL. */
static const struct definition *read_defined(struct directive *directive)
{
    struct arena *scratch = &directive->parser->scratch;
    struct name name = reader_name(&directive->reader);
    if (name.length == 0 || (name.text[0] >= '0' && name.text[0] <= '9'))
        give_up(directive, "this form of condition");
    else if (accept(directive, ":"))
        give_up(directive, arena_printf(scratch, "'defined (%.*s: ...)'", NAME_ARGS(name)));
    else if (describes_target(name))
        give_up(directive, arena_printf(scratch, "a condition on '%.*s'", NAME_ARGS(name)));

    const struct definition *definition = name_map_get(&directive->state->definitions, name);
    if (!definition && !directive->unknown.text)
        directive->unknown = name;
    return definition && definition->holds ? definition : NULL;
}

static bool read_test(struct directive *directive)
{
    bool compares = accept(directive, "hasvalue");
    if (!compares && !accept(directive, "defined") && !accept(directive, "project_defined")) {
        struct reader ahead = directive->reader;
        struct name word = reader_name(&ahead);
        if (word.length == 0 || !reader_accept(&ahead, "("))
            return read_defined(directive);
        return give_up(directive,
                       arena_printf(&directive->parser->scratch, "'%.*s'", NAME_ARGS(word)));
    }
    expect(directive, "(");
    const struct definition *definition = read_defined(directive);
    bool holds = definition;
    if (compares) {
        expect(directive, ",");
        struct name value = reader_value(&directive->reader);
        holds = definition && name_same_bytes(definition->value, value);
    }
    expect(directive, ")");
    return holds;
}

static bool read_disjunction(struct directive *directive);

static bool read_operand(struct directive *directive)
{
    bool negated = false;
    while (accept(directive, "NOT") || accept(directive, "!"))
        negated = !negated;
    if (accept(directive, "TRUE") || accept(directive, "1"))
        return !negated;
    if (accept(directive, "FALSE") || accept(directive, "0"))
        return negated;
    if (!accept(directive, "("))
        return read_test(directive) != negated;

    _Static_assert(DEEPEST_CONDITION == 32, "the message names it");
    if (directive->depth == DEEPEST_CONDITION)
        return give_up(directive, "a condition nested more than 32 deep");
    directive->depth++;
    bool holds = read_disjunction(directive);
    directive->depth--;
    expect(directive, ")");
    return holds != negated;
}

static bool read_conjunction(struct directive *directive)
{
    bool holds = read_operand(directive);
    while (accept(directive, "AND") || accept(directive, "&&"))
        holds &= read_operand(directive);
    return holds;
}

static bool read_disjunction(struct directive *directive)
{
    bool holds = read_conjunction(directive);
    while (accept(directive, "OR") || accept(directive, "||"))
        holds |= read_conjunction(directive);
    return holds;
}

static void complain(const struct directive *directive, enum diag_code code, const char *message,
                     const char *help)
{
    parser_complain(directive->parser, code, directive->span.start, directive->span.end, message,
                    help);
}

/* A branch that cannot be decided is read, so that what it declares is known. */
static bool decide(struct directive *directive, bool wanted)
{
    struct arena *scratch = &directive->parser->scratch;
    bool holds = read_disjunction(directive);
    expect(directive, "}");
    if (directive->unsupported) {
        complain(directive, DIAG_UNSUPPORTED_SYNTAX,
                 arena_printf(scratch, "%s is not supported in conditional compilation",
                              directive->unsupported),
                 "keep the branch that applies, and delete the others with their pragmas");
        return true;
    }
    if (directive->unknown.text)
        VEC_PUSH(scratch, &directive->parser->findings,
                 {.code = DIAG_ASSUMED_UNDEFINED,
                  .span = directive->span,
                  .message = arena_printf(scratch, "'%.*s' is taken to be undefined",
                                          NAME_ARGS(directive->unknown)),
                  .help = "if the project's compiler settings define it, add a {define} pragma"});
    return holds == wanted;
}

static void open_conditional(struct directive *directive, bool wanted)
{
    struct conditionals *state = directive->state;
    bool applies = !state->skipping && decide(directive, wanted);
    VEC_PUSH(&directive->parser->scratch, &state->open,
             {.opener = directive->span,
              .outer_skipped = state->skipping,
              .taken = applies || state->skipping});
    state->skipping = !applies;
}

/* The one that the pragma belongs to, or NULL after an error. */
static struct conditional *innermost(struct directive *directive)
{
    struct conditionals *state = directive->state;
    if (state->open.count > 0)
        return &state->open.items[state->open.count - 1];
    complain(directive, DIAG_UNEXPECTED_TOKEN, "this pragma has no {IF} before it", NULL);
    return NULL;
}

static void start_branch(struct directive *directive, bool is_else)
{
    struct conditional *conditional = innermost(directive);
    if (!conditional)
        return;
    if (conditional->has_else)
        complain(directive, DIAG_UNEXPECTED_TOKEN, "no branch can follow {ELSE}", NULL);
    bool applies = !conditional->taken && (is_else || decide(directive, true));
    conditional->has_else = is_else;
    conditional->taken |= applies;
    directive->state->skipping = !applies;
}

static void close_conditional(struct directive *directive)
{
    const struct conditional *conditional = innermost(directive);
    if (!conditional)
        return;
    directive->state->skipping = conditional->outer_skipped;
    directive->state->open.count--;
}

static void define(struct directive *directive, bool holds)
{
    struct arena *scratch = &directive->parser->scratch;
    struct name name = reader_name(&directive->reader);
    if (directive->state->skipping || name.length == 0)
        return;
    struct definition *definition = name_map_get(&directive->state->definitions, name);
    if (!definition) {
        definition = ARENA_NEW(scratch, struct definition);
        name_map_add(scratch, &directive->state->definitions, name, definition);
    }
    accept(directive, ":=");
    *definition = (struct definition){reader_value(&directive->reader), holds};
}

void conditionals_read(struct conditionals *state, struct parser *parser, uint32_t start,
                       uint32_t end)
{
    const char *text = parser->source->text;
    struct directive directive = {.state = state,
                                  .parser = parser,
                                  .reader = {text + start + 1, text + end},
                                  .span = parser_span(parser, start, end)};
    accept(&directive, "#");
    struct name word = reader_name(&directive.reader);
    if (name_is(word, "IF") || name_is(word, "ifdef") || name_is(word, "ifndef"))
        open_conditional(&directive, !name_is(word, "ifndef"));
    else if (name_is(word, "ELSIF") || name_is(word, "elif") || name_is(word, "ELSE"))
        start_branch(&directive, name_is(word, "ELSE"));
    else if (name_is(word, "END_IF") || name_is(word, "endif"))
        close_conditional(&directive);
    else if (name_is(word, "define") || name_is(word, "undefine") || name_is(word, "undef"))
        define(&directive, name_is(word, "define"));
}

void conditionals_forget(struct conditionals *state)
{
    state->definitions = (struct name_map){0};
}

void conditionals_close(struct conditionals *state, struct parser *parser)
{
    if (state->open.count > 0)
        parser_complain(parser, DIAG_UNCLOSED, state->open.items[0].opener.start,
                        state->open.items[0].opener.end, "this pragma has no {END_IF}", NULL);
    state->open.count = 0;
    state->skipping = false;
}
