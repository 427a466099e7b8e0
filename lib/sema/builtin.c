/* Finding a built-in function by its name, and matching arguments to its parameters. */
#include "sema/builtin.h"

#include "base/literal.h"

enum availability { STANDARD, VENDOR, CODESYS, SCL, SCL_TYPED, LIBRARY, SNIPPET, CONDITION };

struct builtin {
    const char *name, *parameters;
    struct expr *(*handler)(struct builtin_call *call);
    int detail;
    enum availability availability;
};

static const struct builtin builtins[] = {
#define BUILTIN(name, parameters, handler, detail, availability) \
    {name, parameters, builtin_##handler, detail, availability},
#include "sema/builtins.def"
};

void builtins_register(struct sema *sema)
{
    name_map_reserve(sema->arena, &sema->built_in_functions, COUNT_OF(builtins));
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        name_map_add(sema->arena, &sema->built_in_functions, name_of(builtins[i].name),
                     (void *)&builtins[i]);
}

static bool is_instruction(const struct builtin *row)
{
    return row->availability == SCL || row->availability == SCL_TYPED;
}

static bool is_available(const struct checker *c, const struct builtin *row)
{
    if (row->availability == CODESYS || is_instruction(row))
        return c->dialect->id == (is_instruction(row) ? ST_DIALECT_SCL : ST_DIALECT_CODESYS);
    if (row->availability == CONDITION)
        return c->history;
    if (row->availability == SNIPPET)
        return c->is_snippet;

    /* These trust their arguments. */
    return row->availability != LIBRARY || (c->source->file == SOURCE_BUILT_IN && !c->is_snippet);
}

void builtins_offer(struct name_guess *guess, const struct checker *c)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (builtins[i].availability == STANDARD ||
            (is_available(c, &builtins[i]) && dialect_allows(c->dialect, EXTENSION_VENDOR_NAME)))
            name_guess_offer(guess, name_of(builtins[i].name));
}

static struct name slice(struct name name, uint32_t start, uint32_t end)
{
    return name_make(name.text + start, end - start);
}

/* An absent part of a name is an absent type. */
static bool read_type(const struct type **out, const struct checker *c, struct name name)
{
    *out = name.length ? type_built_in(c, name) : NULL;
    if (!*out && name_is(name, "ANY"))
        return dialect_allows(c->dialect, EXTENSION_VENDOR_NAME);
    return !name.length || (*out && (*out)->kind != TYPE_VOID);
}

/* Matches [FROM_]WORD[_TO], the form of every conversion's name. */
static bool split_at_word(struct builtin_call *call, const char *word)
{
    struct name name = call->name;
    uint32_t length = (uint32_t)strlen(word);
    for (uint32_t at = 0; at + length <= name.length; at++) {
        uint32_t end = at + length;
        if ((at > 0 && name.text[at - 1] != '_') || (end < name.length && name.text[end] != '_') ||
            !name_is((struct name){name.text + at, length, 0}, word))
            continue;
        if (read_type(&call->from, call->c, slice(name, 0, at ? at - 1 : 0)) &&
            read_type(&call->to, call->c, slice(name, end + (end < name.length), name.length)))
            return true;
    }
    return false;
}

static const struct builtin *find_conversion(struct builtin_call *call)
{
    static const struct builtin conversions[] = {
        {"TO", "IN", builtin_convert, CONVERT_VALUE, STANDARD},
        {"TRUNC", "IN", builtin_convert, CONVERT_TRUNCATING, STANDARD},
        {"BCD_TO", "IN", builtin_convert, CONVERT_FROM_BCD, STANDARD},
        {"TO_BCD", "IN", builtin_convert, CONVERT_TO_BCD, STANDARD},
    };
    for (size_t i = 0; i < COUNT_OF(conversions); i++) {
        const struct builtin *row = &conversions[i];
        if (!split_at_word(call, row->name) || (!call->to && row->detail != CONVERT_TO_BCD))
            continue;
        if (row->detail == CONVERT_VALUE || !call->to || type_is_whole(call->to))
            return row;
    }
    return NULL;
}

/* ADD_INT is ADD for operands of that one type. */
static const struct builtin *find_typed(struct builtin_call *call)
{
    struct name name = call->name;
    const char *mark = memchr(name.text, '_', name.length);
    uint32_t at = mark ? (uint32_t)(mark - name.text) : 0;
    call->to = NULL;
    if (!at || !read_type(&call->from, call->c, slice(name, at + 1, name.length)) || !call->from)
        return NULL;
    const struct builtin *row =
        name_map_get(&call->c->sema->built_in_functions, slice(name, 0, at));
    return row && row->availability == STANDARD && row->handler != builtin_address &&
                   row->handler != builtin_truncate
               ? row
               : NULL;
}

/* NORM_X_REAL is NORM_X with a result of that type. */
static const struct builtin *find_instruction(struct builtin_call *call)
{
    struct name name = call->name;
    uint32_t end = name.length;
    while (end > 0 && name.text[end - 1] != '_')
        end--;
    const struct builtin *row =
        end ? name_map_get(&call->c->sema->built_in_functions, slice(name, 0, end - 1)) : NULL;
    if (!row || row->availability != SCL_TYPED || !is_available(call->c, row))
        return NULL;
    call->to = type_built_in(call->c, slice(name, end, name.length));
    return call->to ? row : NULL;
}

static const struct builtin *find(struct builtin_call *call)
{
    const struct builtin *row = name_map_get(&call->c->sema->built_in_functions, call->name);
    if (row)
        return is_available(call->c, row) ? row : NULL;
    if (library_has(call->c, call->name))
        return NULL;
    row = find_instruction(call);
    row = row ? row : find_conversion(call);
    return row ? row : find_typed(call);
}

struct signature {
    struct name names[8];
    uint32_t count, optional, outputs;
    bool repeats;
};

static struct signature read_signature(const char *parameters)
{
    struct signature signature = {0};
    for (const char *word = parameters; *word;) {
        signature.outputs += *word == '>';
        word += *word == '>';
        size_t length = strcspn(word, " ");
        uint32_t brackets = *word == '[';
        signature.optional += brackets;
        if (*word == '.')
            signature.repeats = true;
        else
            signature.names[signature.count++] =
                (struct name){word + brackets, (uint32_t)length - 2 * brackets, 0};
        word += length + (word[length] == ' ');
    }
    return signature;
}

/* The position of a named parameter, or UINT32_MAX. CODESYS calls its string inputs STR. */
static uint32_t position_of(const struct checker *c, const struct signature *signature,
                            struct name name)
{
    static const char *const aliases[][2] = {
        {"STR", "IN"}, {"STR1", "IN1"}, {"STR2", "IN2"}, {"SIZE", "L"}, {"LEN", "L"}, {"POS", "P"},
    };
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (name_is(name, aliases[i][0]) && dialect_allows(c->dialect, EXTENSION_VENDOR_NAME))
            name = name_of(aliases[i][1]);
    for (uint32_t i = 0; i < signature->count; i++)
        if (name_equal_slow(name, signature->names[i]))
            return i;

    wide_int number = 0;
    const char *stem = signature->outputs ? "OUT" : "IN";
    uint32_t at = (uint32_t)strlen(stem);
    if (!signature->repeats || name.length <= at || !name_is(slice(name, 0, at), stem) ||
        literal_read_integer(&number, name.text + at, name.length - at) || number > UINT16_MAX)
        return UINT32_MAX;
    uint32_t last = (uint32_t)(signature->names[signature->count - 1].text[at] - '0');
    return number > last ? signature->count - 1 + (uint32_t)number - last : UINT32_MAX;
}

/* The EN and ENO arguments, which any function may be given. */
struct enabling {
    const st_node *en, *eno;
};

static bool place_argument(struct builtin_call *call, const struct builtin *row,
                           const struct signature *signature, const st_node *argument,
                           uint32_t room, struct enabling *enabling)
{
    struct checker *c = call->c;
    const st_node *name = node_child(argument, ST_ROLE_NAME);
    const st_node *value = node_child(argument, ST_ROLE_VALUE);
    if (!value || (name && name->kind != ST_NODE_NAME))
        return !argument->repaired;
    if (name && name_is(name_at(c, name), argument->tag == ST_TAG_INPUT ? "EN" : "ENO")) {
        *(argument->tag == ST_TAG_INPUT ? &enabling->en : &enabling->eno) = argument;
        return true;
    }

    bool has_else = row->handler == builtin_multiplex || row->handler == builtin_demultiplex;
    if (name && has_else && c->dialect->mux_has_else && !call->otherwise &&
        name_is(name_at(c, name), signature->outputs ? "OUTELSE" : "INELSE")) {
        call->otherwise = value;
        return true;
    }

    uint32_t position = name ? position_of(c, signature, name_at(c, name)) : call->count;
    bool is_output = signature->outputs && position >= signature->count - signature->outputs;
    if (position == UINT32_MAX || (name && argument->tag != ST_TAG_INPUT && !is_output)) {
        diag_help(report(c, DIAG_UNKNOWN_PARAMETER, span_of(c, name), "%.*s has no input '%.*s'",
                         NAME_ARGS(call->name), NAME_ARGS(name_at(c, name))),
                  "its inputs are: %s", row->parameters);
        return false;
    }
    if (position < room && call->arguments[position]) {
        report(c, DIAG_REPEATED_ARGUMENT, span_of(c, argument), "this input is given twice");
        return false;
    }
    if (position < room)
        call->arguments[position] = value;
    call->count++;
    return true;
}

static bool place_arguments(struct builtin_call *call, const struct builtin *row,
                            const st_node *first, struct enabling *enabling)
{
    struct checker *c = call->c;
    struct signature signature = read_signature(row->parameters);
    uint32_t room = signature.count + node_count_from(first);
    call->arguments = ARENA_ARRAY(c->arena, const st_node *, room);
    for (const st_node *argument = first; argument; argument = argument->next)
        if (!place_argument(call, row, &signature, argument, room, enabling))
            return false;

    if (call->count < signature.count - signature.optional ||
        (call->count > signature.count && !signature.repeats)) {
        report(c, DIAG_WRONG_ARGUMENTS, call->span, "%.*s takes %s%u %s (%s), not %u",
               NAME_ARGS(call->name), signature.repeats ? "at least " : "", signature.count,
               signature.count == 1 ? "argument" : "arguments", row->parameters, call->count);
        return false;
    }
    for (uint32_t i = 0; i < call->count; i++) {
        if (!call->arguments[i]) {
            report(c, DIAG_WRONG_ARGUMENTS, call->span, "input %u of %.*s is left out", i + 1,
                   NAME_ARGS(call->name));
            return false;
        }
    }
    if (call->otherwise)
        call->arguments[call->count++] = call->otherwise;
    return true;
}

static struct expr *check_enable(struct builtin_call *call, const struct enabling *enabling)
{
    return enabling->en ? check_condition(call->c, node_child(enabling->en, ST_ROLE_VALUE))
                        : expr_constant(call->c, &type_bool, call->span, true);
}

/* An instruction that fails clears the variable on its ENO, which starts as TRUE or as EN. */
static struct expr *with_outcome(struct builtin_call *call, const struct builtin *row,
                                 const struct enabling *enabling)
{
    struct checker *c = call->c;
    struct expr *start = assign_output(c, enabling->eno, check_enable(call, enabling));
    if (is_error(start))
        return start;
    struct expr *outer = c->outcome;
    c->outcome = start->kind == EXPR_ASSIGN ? start->operands[0] : NULL;
    struct expr *value = row->handler(call);
    c->outcome = outer;
    struct expr *expr =
        expr_new(c, EXPR_ENABLED, value->type, call->span, 2, (struct expr *[]){start, value});
    expr->adapts = value->adapts;
    return expr;
}

static struct expr *with_enabling(struct builtin_call *call, struct expr *value,
                                  const struct enabling *enabling)
{
    struct checker *c = call->c;
    value = settle(c, value, call->hint);
    struct expr *operands[3] = {check_enable(call, enabling), value};
    struct expr *succeeded = expr_saved(c, value, &type_bool);
    if (enabling->eno)
        operands[2] = assign_output(c, enabling->eno, succeeded);
    struct expr *expr =
        expr_new(c, EXPR_ENABLED, value->type, call->span, enabling->eno ? 3 : 2, operands);
    expr->adapts = value->adapts;
    succeeded->saved = expr;
    return expr;
}

struct expr *call_builtin(struct checker *c, const st_node *node, const st_node *name,
                          const struct type *hint)
{
    struct builtin_call call = {
        .c = c, .name = name_at(c, name), .span = span_of(c, node), .hint = hint};
    const struct builtin *row = find(&call);
    if (!row)
        return NULL;
    if (row->availability == VENDOR &&
        !require_extension(c, EXTENSION_VENDOR_NAME, span_of(c, node->first)))
        return expr_error(c, call.span);

    call.detail = row->detail;
    struct enabling enabling = {0};
    if (!place_arguments(&call, row, node->first->next, &enabling))
        return expr_error(c, call.span);
    bool tells_outcome = row->handler == builtin_convert || row->handler == builtin_real;
    if (enabling.eno && (is_instruction(row) || (tells_outcome && c->dialect->failures_clear_eno)))
        return with_outcome(&call, row, &enabling);
    struct expr *value = row->handler(&call);
    if (enabling.en || enabling.eno)
        return with_enabling(&call, value, &enabling);
    /* A result is never the variable that it was made from. */
    return expr_is_place(value) ? expr_copy(c, call.span, value, value->type) : value;
}

struct expr *builtin_argument(struct builtin_call *call, uint32_t index, const struct type *hint)
{
    if (!call->from)
        return check_value(call->c, call->arguments[index], hint);
    struct expr *value = check_as(call->c, call->arguments[index], call->from);
    return value->widened ? expr_op(call->c, OP_CONVERT, call->from, value->operands[0], NULL)
                          : value;
}

struct expr *builtin_reject(struct builtin_call *call, const struct expr *argument,
                            const char *wanted)
{
    if (is_error(argument))
        return expr_error(call->c, call->span);
    return reject(call->c, DIAG_TYPE_MISMATCH, argument->span, "%.*s takes %s, not %s",
                  NAME_ARGS(call->name), wanted, describe(call->c, argument));
}
