/* libFuzzer's mutator for ST. Changed bytes seldom get past the parser, so most changes here move
 * whole nodes of the syntax tree, or put in a name or a literal that means something. */
#include "splice.h"

static const char *const types[] = {
#define ELEMENTARY_TYPE(id, name, ...) name,
#include "sema/elementary_types.def"
#define TIME_TYPE(id, name, ...) name,
#include "base/time_types.def"
    "STRING",
    "WSTRING",
};

static const struct function {
    const char *name, *parameters;
} functions[] = {
#define BUILTIN(name, parameters, ...) {name, parameters},
#include "sema/builtins.def"
};

static const char *const literals[] = {
    "0",
    "1",
    "-1",
    "2",
    "7",
    "8",
    "31",
    "32",
    "64",
    "255",
    "256",
    "-128",
    "32767",
    "65536",
    "2147483647",
    "-2147483648",
    "4294967295",
    "9223372036854775807",
    "16#FFFFFFFFFFFFFFFF",
    "0.0",
    "-0.0",
    "0.5",
    "1.0E38",
    "1.0E308",
    "1.0E-45",
    "TRUE",
    "FALSE",
    "NULL",
    "''",
    "'a'",
    "'$00'",
    "'ä€😀'",
    "\"\"",
    "\"w\"",
    "T#0s",
    "T#10ms",
    "T#-1s",
    "T#49d",
    "LT#1ns",
    "D#1970-01-01",
    "D#2106-02-07",
    "TOD#23:59:59.999",
    "DT#2038-01-19-03:14:08",
    "%IX0.1",
    "%QW2",
    "%MD4",
    "THIS^",
};

static const char *const operators[] = {
    "+", "-", "*", "/", "MOD", "**", "=", "<>", "<", ">=", "AND", "OR", "XOR", "AND_THEN",
};

/* `$` stands for the node itself, and `@` for an expression near it. */
static const char *const expression_forms[] = {
    "-$",  "NOT $", "($)",    "$^",     "$[@]",     "$.0", "$.%B1",  "$.@",
    "$()", "$(@)",  "ADR($)", "REF($)", "(@ := $)", "[$]", "[$, @]", "[@($)]",
};
static const char *const statement_forms[] = {
    "IF @ THEN $; END_IF",
    "FOR @ := @ TO @ DO $; END_FOR",
    "FOR @ := @ TO @ BY @ DO $; END_FOR",
    "WHILE @ DO $; END_WHILE",
    "REPEAT $; UNTIL @ END_REPEAT",
    "CASE @ OF @: $; END_CASE",
    "CASE @ OF @..@: ; ELSE $; END_CASE",
    "$; @ := @",
    "$; @ REF= @",
    "$; @ ?= @",
    "$; @ S= @",
    "$; @ += @",
    "$; @()",
    "$; EXIT",
    "$; CONTINUE",
    "$; RETURN",
    "$; $",
};
static const char *const type_forms[] = {
    "ARRAY[0..1] OF $", "ARRAY[@..@] OF $", "ARRAY[*] OF $",
    "POINTER TO $",     "REF_TO $",         "REFERENCE TO $",
    "$(@..@)",          "STRING[@]",        "STRUCT a : $; END_STRUCT",
    "$ := @",           "(a, b := @) $",
};
static const char *const sections[] = {
    "VAR",      "VAR_INPUT",    "VAR_OUTPUT", "VAR_IN_OUT",   "VAR_TEMP",   "VAR_STAT",
    "VAR_INST", "VAR_EXTERNAL", "VAR_GLOBAL", "VAR CONSTANT", "VAR RETAIN",
};

enum sort { SORT_EXPRESSION, SORT_STATEMENT, SORT_TYPE, SORT_SECTION, SORT_OTHER };

struct piece {
    enum sort sort;
    st_node_kind kind;
    st_role role;
    st_span span;
};

struct source {
    const char *text;
    GArray *pieces; /* in source order */
    uint64_t *random;
};

static enum sort sort_of(st_node_kind kind, st_role role)
{
    if (role == ST_ROLE_TYPE)
        return SORT_TYPE;
    if (kind == ST_NODE_VAR_BLOCK)
        return SORT_SECTION;
    if (kind >= ST_NODE_ASSIGN && kind <= ST_NODE_LABEL && role == ST_ROLE_ITEM &&
        kind != ST_NODE_BRANCH && kind != ST_NODE_CASE_ARM)
        return SORT_STATEMENT;
    bool is_expression = kind >= ST_NODE_NAME && kind <= ST_NODE_CALL && role != ST_ROLE_NAME &&
                         role != ST_ROLE_BASE && role != ST_ROLE_INTERFACE;
    return is_expression ? SORT_EXPRESSION : SORT_OTHER;
}

static st_walk collect(const st_node *node, size_t depth, void *pieces)
{
    struct piece piece = {
        .kind = st_node_get_kind(node), .role = st_node_role(node), .span = st_node_span(node)};
    piece.sort = sort_of(piece.kind, piece.role);
    if (depth > 0 && piece.span.start <= piece.span.end)
        g_array_append_val((GArray *)pieces, piece);
    return ST_WALK_CONTINUE;
}

/* One grammar takes every dialect, and XML gives the ST that lies loose in it. */
static struct source source_of(const uint8_t *data, size_t size, uint64_t *random)
{
    struct source source = {(const char *)data, g_array_new(false, false, sizeof(struct piece)),
                            random};
    bool is_scl = memmem(data, MIN(size, MAX_PART_NAME), ".scl", strlen(".scl")) != NULL;
    st_tree *tree = NULL;
    REQUIRE_OK(st_tree_parse(&tree, is_scl ? "a.scl" : "a.st", source.text, size, ST_DIALECT_AUTO));
    st_node_walk(st_tree_root(tree), collect, source.pieces);
    st_tree_free(tree);
    for (guint i = source.pieces->len; i-- > 0;)
        if (g_array_index(source.pieces, struct piece, i).span.end > size)
            g_array_remove_index(source.pieces, i);
    return source;
}

static const struct piece *any_piece(const struct source *source)
{
    return &g_array_index(source->pieces, struct piece,
                          random_below(source->random, source->pieces->len));
}

/* One that could stand in for `like`. Near `place`, it likelier names what is in scope there. */
static const struct piece *similar(const struct source *source, const struct piece *like,
                                   const struct piece *place)
{
    enum { ATTEMPTS = 200, REACH = 60 };
    const struct piece *first = &g_array_index(source->pieces, struct piece, 0), *found = NULL;
    for (int i = 0; i < ATTEMPTS; i++) {
        found = any_piece(source);
        if (place && i < ATTEMPTS / 2) {
            ptrdiff_t at =
                place - first + (ptrdiff_t)random_below(source->random, REACH) - REACH / 2;
            found = first + CLAMP(at, 0, (ptrdiff_t)source->pieces->len - 1);
        }
        if (found != like && found->sort == like->sort &&
            (like->sort != SORT_OTHER || found->kind == like->kind))
            break;
    }
    return found;
}

static void append_piece(GString *out, const struct source *source, const struct piece *piece)
{
    g_string_append_len(out, source->text + piece->span.start, piece->span.end - piece->span.start);
}

static void append_form(GString *out, const struct source *source, const struct piece *piece,
                        const char *form)
{
    static const struct piece expression = {.sort = SORT_EXPRESSION};
    for (; *form; form++) {
        if (*form == '$')
            append_piece(out, source, piece);
        else if (*form != '@')
            g_string_append_c(out, *form);
        else if (random_below(source->random, 4) == 0)
            g_string_append(out, PICK(source->random, literals));
        else
            append_piece(out, source, similar(source, &expression, piece));
    }
}

static void append_call(GString *out, const struct source *source, const struct piece *piece)
{
    const struct function *function = &PICK(source->random, functions);
    g_string_append(out, function->name);
    append_form(out, source, piece, "($");
    for (const char *blank = function->parameters; (blank = strchr(blank, ' ')); blank++)
        append_form(out, source, piece, ", @");
    g_string_append_c(out, ')');
}

static void change_expression(GString *out, const struct source *source, const struct piece *piece)
{
    switch (random_below(source->random, 6)) {
    case 0:
        g_string_append(out, PICK(source->random, literals));
        break;
    case 1:
        append_form(out, source, piece, PICK(source->random, expression_forms));
        break;
    case 2:
        append_call(out, source, piece);
        break;
    case 3:
        g_string_append_printf(out, "TO_%s", PICK(source->random, types));
        append_form(out, source, piece, "($)");
        break;
    default:
        append_form(out, source, piece, "($ ");
        g_string_append(out, PICK(source->random, operators));
        append_form(out, source, piece, " @)");
    }
}

static void change_section(GString *out, const struct source *source, const struct piece *piece)
{
    uint32_t start = piece->span.start;
    while (start < piece->span.end && !g_ascii_isspace(source->text[start]))
        start++;
    g_string_append(out, PICK(source->random, sections));
    g_string_append_len(out, source->text + start, piece->span.end - start);
}

/* Writes what is to stand in the piece's place. */
static void change(GString *out, const struct source *source, const struct piece *piece)
{
    uint64_t choice = random_below(source->random, 10);
    bool is_listed = piece->role == ST_ROLE_ITEM || piece->role == ST_ROLE_MODIFIER;
    if (choice == 0 && is_listed)
        return;
    if (choice < 3 || piece->sort == SORT_OTHER)
        append_piece(out, source, similar(source, piece, choice % 2 ? NULL : piece));
    else if (piece->sort == SORT_EXPRESSION)
        change_expression(out, source, piece);
    else if (piece->sort == SORT_STATEMENT)
        append_form(out, source, piece, PICK(source->random, statement_forms));
    else if (piece->sort == SORT_SECTION)
        change_section(out, source, piece);
    else if (choice < 7)
        g_string_append(out, PICK(source->random, types));
    else
        append_form(out, source, piece, PICK(source->random, type_forms));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t limit, unsigned seed)
{
    uint64_t random = seed;
    if (random_below(&random, 4) == 0)
        return LLVMFuzzerMutate(data, size, limit);
    struct source source = source_of(data, size, &random);
    size_t length = 0;
    if (source.pieces->len > 0) {
        const struct piece *piece = any_piece(&source);
        GString *middle = g_string_new("");
        change(middle, &source, piece);
        length = splice(data, limit, data, size, piece->span, middle);
    }
    g_array_unref(source.pieces);
    return length > 0 ? length : LLVMFuzzerMutate(data, size, limit);
}

/* A listed piece, such as a statement or a declaration, is added. Any other replaces its like. */
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t limit, unsigned seed)
{
    uint64_t random = seed;
    struct source source = source_of(data, size, &random);
    struct source donor = source_of(other, other_size, &random);
    size_t length = 0;
    if (source.pieces->len > 0 && donor.pieces->len > 0) {
        const struct piece *piece = any_piece(&source);
        GString *middle = g_string_new("");
        append_piece(middle, &donor, similar(&donor, piece, NULL));
        if (piece->role == ST_ROLE_ITEM && piece->sort != SORT_EXPRESSION)
            append_form(middle, &source, piece, piece->sort == SORT_STATEMENT ? ";\n$" : "\n$");
        length = splice(out, limit, data, size, piece->span, middle);
    }
    g_array_unref(source.pieces);
    g_array_unref(donor.pieces);
    return length;
}
