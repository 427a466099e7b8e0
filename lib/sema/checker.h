/* What the analyzer's files share. A function that is given an erroneous expression or type returns
 * one and reports nothing. */
#ifndef LIBST_SEMA_CHECKER_H
#define LIBST_SEMA_CHECKER_H

#include "sema/mentions.h"
#include "sema/typed.h"

/* The work on one body or one declaration. */
struct checker {
    struct sema *sema;
    struct arena *arena; /* for typed nodes */
    const struct scope *scope;
    struct source *source;
    const struct dialect *dialect;
    struct diag_list *diags; /* NULL while complaints would be noise */
    struct pou *user;        /* whose uses these are; NULL when they are known already */

    struct mentions *mentions; /* NULL unless an index wants them */

    const struct variable *initialised; /* whose initial value this is */
    struct name_map unknown_names;      /* told once already */
    bool has_failed;                    /* something in the statement at hand has no meaning */
    st_span failure;
    const struct variable *failed_variable; /* named at `failure`, or NULL */

    bool is_snippet;         /* a user's text that is in no file, such as a condition */
    bool is_qualifier;       /* the name at hand stands before a '.' */
    bool lends_internals;    /* another instance's variable may be a VAR_IN_OUT argument */
    bool sees_locals;        /* FB_init is called from a body, where all is ready */
    bool sees_everything;    /* a configuration's path reaches into any instance */
    const st_node *assigned; /* the target at hand, which a property is written through */
    struct expr *outcome;    /* the variable on the ENO of the SCL instruction at hand */
    struct loop *loop;
    struct label_scope *labels;
    const struct assertion *assertions; /* of the body at hand */
    struct history *history;            /* NULL outside a test's conditions */
};

/* checker.c */
struct checker checker_in(struct sema *sema, const struct scope *scope);
struct checker checker_for_declaration(struct sema *sema, const struct scope *scope,
                                       const st_node *node);
st_diag *report(struct checker *c, enum diag_code code, st_span span, const char *format, ...)
    PRINTF_LIKE(4);
struct expr *reject(struct checker *c, enum diag_code code, st_span span, const char *format, ...)
    PRINTF_LIKE(4);
bool require_extension(struct checker *c, enum extension extension, st_span span);
bool wants_suggestions(const struct checker *c);

void report_too_deep(struct checker *c, st_span span);

/* The class or program that the code at hand belongs to, or the function; NULL outside POUs. */
static inline struct pou *current_block(const struct checker *c)
{
    struct pou *pou = c->scope->pou;
    return pou && pou->owner ? pou->owner : pou;
}

static inline bool is_judging(const struct checker *c)
{
    return c->scope->pou && c->scope->pou->judged;
}

static inline void note_failure(struct checker *c, st_span span)
{
    c->sema->failure_count++;
    if (!c->has_failed) {
        c->failure = span;
        c->failed_variable = NULL;
    }
    c->has_failed = true;
}

/* Before its expression is made, which notes a failure without the variable. */
static inline void note_if_failed(struct checker *c, st_span span, const struct variable *variable,
                                  const struct type *type)
{
    if (c->has_failed || (!variable->has_failed && type->kind != TYPE_ERROR))
        return;
    note_failure(c, span);
    c->failed_variable = variable;
}

/* Guards recursion; call leave() after a true result. */
bool enter(struct checker *c, st_span span);

static inline void leave(struct checker *c)
{
    c->sema->depth--;
}

static inline st_span span_of(const struct checker *c, const st_node *node)
{
    return (st_span){c->source->file, node->start, node->end};
}

static inline struct name name_at(const struct checker *c, const st_node *node)
{
    return node_name(c->source, node);
}

/* The source text of a span, cut short if it is long. */
struct name text_at(const struct checker *c, st_span span);

/* What the checker's failure lacks, for a fault. */
const char *describe_failure(const struct checker *c);
const char *whole_text(struct checker *c, wide_int value);
const st_node *node_modifier(const st_node *node, st_tag tag);

/* mentions.c */
void mention_slow(struct checker *c, const st_node *node, const struct symbol *symbol);
void mention_from(struct checker *c, const st_node *node, const struct symbol *symbol,
                  const struct syntax *home);
void mention_use(struct checker *c, uint32_t end, st_use use);
void mention_place(struct checker *c, const struct expr *place, st_use use);
void mention_type(struct checker *c, const st_node *node, const struct expr *expr);

/* `symbol` may be NULL. */
static inline void mention(struct checker *c, const st_node *node, const struct symbol *symbol)
{
    if (c->mentions && symbol)
        mention_slow(c, node, symbol);
}

/* types.c */
void types_register(struct sema *sema);
const struct type *type_built_in(const struct checker *c, struct name name);
const struct type *type_of_time(enum time_type time_type);
const struct type *type_of_scalar(enum scalar_type scalar);
const struct type *type_of_bits(uint32_t size);
const struct type *type_string(struct checker *c, enum scalar_type character, uint32_t capacity);
const struct type *type_pointer(struct checker *c, st_tag form, const struct type *target);
const struct type *type_plain(const struct type *type);

bool types_equal(const struct type *a, const struct type *b);
static inline const char *type_name(struct checker *c, const struct type *type)
{
    return type_spelling(c->arena, type);
}

static inline bool type_is_whole(const struct type *type)
{
    return type->kind == TYPE_INTEGER || type->kind == TYPE_BITS;
}

static inline bool type_is_literal(const struct type *type)
{
    return type->kind == TYPE_INTEGER_LITERAL || type->kind == TYPE_REAL_LITERAL;
}

static inline bool type_is_real(const struct type *type)
{
    return type->kind == TYPE_REAL || type->kind == TYPE_REAL_LITERAL;
}

static inline bool type_is_number(const struct type *type)
{
    return type_is_whole(type) || type->kind == TYPE_REAL || type_is_literal(type);
}

static inline enum time_class time_class_of(const struct type *type)
{
    return time_types[type->time_type].time_class;
}

static inline bool type_is_duration(const struct type *type)
{
    return type->kind == TYPE_TIME && time_class_of(type) == TIME_DURATION;
}

/* declare.c */
void declare_items(struct checker *c, const st_node *holder);
void declare_file(struct sema *sema, const struct syntax *file);
struct symbol symbol_at(const struct checker *c, enum symbol_kind kind, const st_node *name);
struct scope *open_scope(struct checker *c, const st_node *holder, struct namespace *space);
void track_usings(struct checker *c, struct scope *scope);
void declare_as(struct checker *c, const st_node *node, struct symbol symbol);
struct type *declare_record(struct checker *c, struct record *record, const st_node *node,
                            const char *name);
struct type *declare_struct(struct checker *c, const st_node *node, const char *name);
void declare_enumerators(struct checker *c, struct named_type *named, const st_node *node);
bool declare_symbol(struct checker *c, struct name_map *map, struct symbol *symbol);

/* pous.c */
struct pou *declare_pou(struct checker *c, const st_node *node, struct symbol symbol, bool is_copy);
struct pou *pou_made_up(struct sema *sema, st_node_kind kind, const struct record *like);

/* packages.c */
void declare_packages(struct sema *sema);
struct scope *file_scope(struct sema *sema, const struct syntax *file);
void declare_global_list(struct checker *c, const st_node *block);
void declare_global(struct checker *c, struct variable *variable);
void apply_library_parameters(struct sema *sema);
struct namespace *missing_library(struct checker *c, struct name name);
void report_missing_library(struct checker *c, const st_node *name);
bool blame_missing_library(struct checker *c, const st_node *name, const struct namespace *within);

/* data_blocks.c */
void declare_data_block(struct checker *c, const st_node *node);
const struct type *data_block_type(struct checker *c, const struct variable *variable);
const struct initial *data_block_initial(struct checker *c, const struct variable *variable);
bool is_array_block_member(const struct checker *c, const struct expr *whole, const st_node *name);

/* organisation_blocks.c */
void declare_start_information(struct checker *c, struct pou *pou);
struct stmt *with_start_information(struct checker *c, struct pou *pou, struct stmt *body);

/* copied_in_outs.c */
bool keeps_own_copy(const struct variable *variable, const struct type *type);
bool is_passed_by_copy(const struct checker *c, const struct variable *parameter,
                       const struct expr *place);
struct expr *copy_in_and_out(struct checker *c, struct call *call, struct variable *parameter,
                             struct expr *place);

/* eno.c */
struct expr *fail_unless(struct checker *c, struct expr *value, struct expr *succeeded);
struct expr *watch_call(struct checker *c, struct expr *expr);
struct expr *watched_cast(struct checker *c, struct expr *value, const struct type *type);
struct expr *watch_arithmetic(struct checker *c, struct expr *value);

/* scl_conversions.c */
bool shapes_match(const struct checker *checker, const struct type *a, const struct type *b);
struct expr *convert_as_scl(struct checker *c, struct expr *expr, const struct type *type);
const struct type *type_of_constant(struct checker *c, const st_node *value);
void match_scl_operands(struct checker *c, st_tag op, struct expr **a, struct expr **b);
struct expr *written_as_scl(struct checker *c, struct expr *expr);

/* overlays.c */
void declare_overlay(struct checker *c, struct variable *view, const st_node *host);
const struct type *overlay_bytes_type(struct checker *c, const struct overlay *overlay);
void check_overlay(struct checker *c, struct overlay *overlay);

/* inheritance.c */
void link_classes(struct sema *sema, uint32_t first_pou);
struct symbol *record_lookup(struct sema *sema, struct record *record, struct name name);
struct variable *record_find(struct sema *sema, struct record *record, struct name name);
void record_offer(struct name_guess *guess, const struct record *record);
struct pou *record_routine(const struct record *record, struct name name, st_node_kind kind);
bool is_special_method(const struct pou *method);

/* class_rules.c */
void check_class(struct sema *sema, struct pou *pou);
bool is_in_signature(const struct variable *variable);
bool is_within(const struct checker *c, const struct pou *home);
bool require_access(struct checker *c, st_tag access, const struct pou *home,
                    const struct symbol *symbol, st_span span);

/* dispatch.c */
void choose_callee(struct checker *c, struct call *call, st_span span);
void fill_dispatchers(struct sema *sema, uint32_t first_pou);
void keep_reference(struct sema *sema, struct variable *parameter);

/* objects.c */
struct expr *check_self(struct checker *c, const st_node *node);
struct expr *check_self_value(struct checker *c, const st_node *node, const struct type *hint);
struct expr *use_member(struct checker *c, const st_node *node, struct expr *instance,
                        struct symbol *member);
struct expr *write_property(struct checker *c, struct expr *property, struct expr *value);
struct expr *read_property(struct checker *c, const struct expr *property);
struct expr *convert_interface(struct checker *c, struct expr *expr, const struct type *type);
struct expr *expr_is_a(struct checker *c, struct expr *address, const struct record *record);
struct expr *attempt(struct checker *c, struct expr *value, const struct type *type);

/* lifetime.c */
struct pou *initial_user(struct sema *sema, const struct variable *variable);
const struct initial *with_construction(struct checker *c, const struct type *type,
                                        const st_node *arguments, const struct initial *values,
                                        st_span span);

void note_made(struct checker *c, const struct type *type, st_span span);
void link_initialisers(struct sema *sema);

/* generic.c */
bool type_is_generic(const struct type *type);
struct expr *pass_generic(struct checker *c, struct expr *value, const struct type *type);
struct expr *type_class(struct checker *c, const struct type *type, st_span span);
bool names_type(struct checker *c, const st_node *node);
struct expr *type_as_value(struct checker *c, const st_node *node, const struct type *hint);
struct expr *assign_variant(struct checker *c, struct expr *target, struct expr *value);
struct expr *variant_reference(struct checker *c, struct expr *variant, const struct type *type);
uint32_t describe_type(struct sema *sema, const struct type *type);

/* implicit_checks.c */
void find_implicit_checks(struct sema *sema);
struct expr *through_bounds_check(struct checker *c, struct expr *index,
                                  const struct dimension *bounds);
struct expr *through_divisor_check(struct checker *c, struct expr *divisor);

/* compose.c: a structure from values for its members. */
struct expr *compose(struct checker *c, const struct type *type, st_span span);
void compose_member(struct checker *c, struct expr *whole, const char *name, struct expr *value);
struct expr *expr_apply(struct checker *c, struct expr *place, const struct initial *initial,
                        bool afresh);
struct expr *member_named(struct checker *c, struct expr *whole, const char *name);

/* variables.c */
struct variable *variable_new(struct checker *c, struct record *owner, struct name name,
                              st_span span, const struct type *type);
void declare_variables(struct checker *c, struct record *owner, const st_node *block);
void declare_implicit_variables(struct checker *c, struct pou *pou, const st_node *header);
const struct type *variable_type(struct sema *sema, struct variable *variable);
void check_variable(struct sema *sema, struct variable *variable);

/* type_specs.c */
const struct type *resolve_type(struct checker *c, const st_node *node);
const struct type *resolve_named_type(struct sema *sema, struct named_type *named);
const struct enumerator *enumerator_find(struct sema *sema, const struct type *type,
                                         struct name name);
struct record *record_base(struct sema *sema, struct record *record);
void enumeration_evaluate(struct sema *sema, const struct type *type);

/* layout.c. False if the type is erroneous. */
bool type_complete(struct checker *c, const struct type *type, st_span span);
void check_total_size(struct sema *sema);

/* initial.c */
const struct initial *variable_initial(struct sema *sema, struct variable *variable);
const struct initial *check_initial(struct checker *c, const st_node *node,
                                    const struct type *type);

void add_part(struct checker *c, struct initial *whole, struct initial_part part);

/* Reports a value that uses what does not exist yet when it is worked out. */
bool is_ready(struct checker *c, const struct expr *value);

/* constants.c */
struct expr *constant_of_place(struct checker *c, const struct expr *place);

/* location.c */
struct location *check_location(struct checker *c, const st_node *node);
void locate_variable(struct checker *c, struct variable *variable, const st_node *address);
void fit_location(struct checker *c, struct variable *variable, struct location *location);
void check_overlaps(struct sema *sema);

/* lookup.c */
enum wanted {
    WANT_VALUE = 1, /* variables, and POUs other than function blocks */
    WANT_POU = 2,   /* just those POUs */
    WANT_TYPE = 4,
    WANT_NAMESPACE = 8,
    WANT_ANY = WANT_VALUE | WANT_TYPE | WANT_NAMESPACE,
};
struct symbol *lookup_declared(struct checker *c, struct name name, enum wanted wanted);
struct pou *pou_of_symbol(struct symbol *symbol);
struct symbol *namespace_find(const struct namespace *space, struct name name, enum wanted wanted);
struct symbol *lookup(struct checker *c, struct name name, enum wanted wanted);
struct symbol *lookup_within(struct checker *c, const struct namespace *space, struct name name,
                             enum wanted wanted);

struct symbol *lookup_path(struct checker *c, const st_node *path, enum wanted wanted);
struct named_type *lookup_enumerator(struct checker *c, struct name name,
                                     struct named_type **rival);
void resolve_usings(struct sema *sema, struct scope *scope);

/* judge.c */
struct snippet {
    struct checker c;
    struct diag_list diags;
    const st_node *node; /* a body of one statement, or NULL */
    uint32_t end;        /* of the caller's text */
};

/* Parses text from outside the project, to be checked as if it stood in `home`. */
void snippet_parse(struct snippet *s, struct sema *sema, struct arena *arena,
                   const struct scope *home, const char *before, const char *text,
                   const char *after);
bool expr_changes_state(const struct expr *expr);

/* unknown.c */
void offer_namespace(struct name_guess *guess, const struct namespace *space, enum wanted wanted);
void offer_visible(struct name_guess *guess, const struct checker *c, enum wanted wanted);
void report_unknown(struct checker *c, const st_node *name, enum wanted wanted,
                    const struct namespace *within);

/* As diag_suggest() for the name `node`, with SCL's '#' and quotes where they belong. */
void suggest_name(struct checker *c, st_diag *diag, const st_node *node,
                  const struct name_guess *guess);

/* library.c */
struct symbol *library_find(struct sema *sema, const struct dialect *dialect, struct name name,
                            enum wanted wanted);
const struct type *library_type(struct checker *c, const char *name);
bool type_is_library(const struct type *type, const char *name);
void library_offer(struct name_guess *guess, const struct checker *c, enum wanted wanted);
bool library_has(const struct checker *c, struct name name);
bool library_is_built_in(struct name name);

/* expr.c */
struct expr *expr_new(struct checker *c, enum expr_kind kind, const struct type *type, st_span span,
                      uint32_t count, struct expr *const *operands);
struct expr *expr_error(struct checker *c, st_span span);
struct expr *expr_constant(struct checker *c, const struct type *type, st_span span, uint64_t bits);
struct expr *expr_whole(struct checker *c, st_span span, wide_int value);
struct expr *expr_variable(struct checker *c, st_span span, struct variable *variable);
struct expr *expr_output(struct checker *c, st_span span, struct variable *parameter,
                         const struct type *type);
struct expr *expr_copy(struct checker *c, st_span span, struct expr *value,
                       const struct type *type);
struct expr *expr_op(struct checker *c, enum scalar_op op, const struct type *type, struct expr *a,
                     struct expr *b);
struct expr *expr_op_constant(struct checker *c, enum scalar_op op, struct expr *a, int64_t b);
struct expr *expr_as(struct checker *c, struct expr *expr, const struct type *type);
struct expr *expr_text_op(struct checker *c, enum text_op op, const struct type *type,
                          uint32_t count, struct expr *const *operands);
struct expr *expr_check(struct checker *c, enum check check, const struct type *type, st_span span,
                        struct expr *value);
struct expr *expr_select(struct checker *c, struct expr *condition, struct expr *if_true,
                         struct expr *if_false);
struct expr *expr_assign(struct checker *c, struct expr *target, struct expr *value);
struct expr *expr_fault(struct checker *c, enum failure failure, st_span span, const char *message);
struct expr *expr_saved(struct checker *c, struct expr *saved, const struct type *type);

/* Wraps *expr, which must be evaluated first, and returns a second use of its value. */
struct expr *expr_reuse(struct checker *c, struct expr **expr);
bool expr_whole_value(wide_int *out, const struct expr *expr);

static inline bool is_error(const struct expr *expr)
{
    return expr->type->kind == TYPE_ERROR;
}

/* expression.c. `hint` is the type the context would like, or NULL. */
struct expr *check_expr(struct checker *c, const st_node *node, const struct type *hint);
struct expr *check_value(struct checker *c, const st_node *node, const struct type *hint);
struct expr *check_as(struct checker *c, const st_node *node, const struct type *type);
struct expr *as_value(struct checker *c, struct expr *expr);
struct expr *check_condition(struct checker *c, const st_node *node);
const char *describe(struct checker *c, const struct expr *expr);
struct expr *as_integer(struct checker *c, struct expr *expr, const char *what);
struct expr *check_integer(struct checker *c, const st_node *node, const char *what);
bool check_constant_integer(wide_int *out, struct checker *c, const st_node *node,
                            const char *what);

/* literals.c */
struct expr *check_literal(struct checker *c, const st_node *node, const struct type *hint);
struct expr *check_typed_literal(struct checker *c, const st_node *node);
struct expr *expr_utf8(struct checker *c, st_span span, struct name text);
struct expr *expr_text(struct checker *c, st_span span, enum scalar_type character,
                       const void *text, uint32_t length);

/* access.c */
struct expr *check_name(struct checker *c, const st_node *node, const struct type *hint);
struct variable *find_member(struct checker *c, struct record *record, const st_node *name);
struct expr *check_member(struct checker *c, const st_node *node);

struct expr *use_found(struct checker *c, const st_node *name, struct symbol *symbol);
struct expr *check_qualifier(struct checker *c, const st_node *node);
struct expr *check_global(struct checker *c, const st_node *node);
struct expr *use_enumerator(struct checker *c, const st_node *name, const struct type *type);
struct expr *use_field(struct checker *c, st_span span, struct expr *whole, struct variable *field);

/* subscripts.c */
struct expr *check_index(struct checker *c, const st_node *node);
struct expr *select_element(struct checker *c, const st_node *node, struct expr *whole);
struct expr *check_slice(struct checker *c, const st_node *node);
struct expr *check_deref(struct checker *c, const st_node *node);
struct expr *dereference(struct checker *c, struct expr *pointer, const struct type *target);
struct expr *through_reference(struct checker *c, struct expr *expr);
struct expr *reference_behind(struct expr *expr);
struct expr *select_part(struct checker *c, struct expr *whole, uint32_t width, wide_int number,
                         st_span span);

/* assignment.c */
struct expr *check_assignment(struct checker *c, const st_node *node);
struct expr *check_target(struct checker *c, const st_node *node);
void note_lent(struct checker *c, const struct type *type);
struct expr *lend_address(struct checker *c, struct expr *value, const struct type *pointer);
bool require_writable(struct checker *c, struct expr *place);
const char *addressless(const struct expr *place);
bool require_addressable(struct checker *c, struct expr *place);
struct expr *take_address(struct checker *c, struct expr *place, const struct type *pointer);
struct expr *bind_reference(struct checker *c, const st_node *node, const struct type *reference);
bool can_refer_to(const struct checker *c, const struct type *wanted, const struct type *actual);
struct expr *assign_converted(struct checker *c, struct expr *target, struct expr *value);
void note_write(struct checker *c, struct expr *place);

/* convert.c: conversions that need no function. */
struct expr *convert(struct checker *c, struct expr *expr, const struct type *type);
struct expr *settle(struct checker *c, struct expr *expr, const struct type *hint);
struct expr *unwidened(struct expr *expr);
void warn_of_loss(struct checker *c, const struct expr *expr, const struct type *type);

/* common_type.c. NULL if there is none. */
const struct type *common_type(struct checker *c, struct expr *a, struct expr *b,
                               const struct type *hint);
const struct type *numeric_view(const struct checker *c, const struct type *type);
struct expr *convert_operand(struct checker *c, struct expr *expr, const struct type *common);

/* cast.c: the conversion functions. */
struct expr *cast(struct checker *c, struct expr *expr, const struct type *type);
struct expr *round_real(struct checker *c, struct expr *real);
struct expr *real_to_whole(struct checker *c, struct expr *real, const struct type *type);

/* operators.c */
bool compares(st_tag op);
struct expr *check_unary(struct checker *c, const st_node *node, const struct type *hint);
struct expr *check_binary(struct checker *c, const st_node *node, const struct type *hint);
struct expr *apply_unary(struct checker *c, st_tag op, st_span span, struct expr *a,
                         const struct type *hint);
struct expr *apply_binary(struct checker *c, st_tag op, st_span span, struct expr *a,
                          struct expr *b, const struct type *hint);
struct expr *divide(struct checker *c, enum scalar_op op, st_span span, struct expr *a,
                    struct expr *b);
const struct type *partner_hint(const struct expr *first, const struct type *hint);
struct expr *narrowed(struct checker *c, struct expr *wide, const struct type *type);
struct expr *as_real(struct checker *c, struct expr *expr, const struct type *hint);

/* time_ops.c. apply_time gives NULL if the operator does not take these operands. */
struct expr *apply_time(struct checker *c, st_tag op, st_span span, struct expr *a, struct expr *b);
struct expr *time_to_time(struct checker *c, struct expr *expr, const struct type *type);
struct expr *time_to_number(struct checker *c, struct expr *expr, const struct type *type);
struct expr *number_to_time(struct checker *c, struct expr *expr, const struct type *type);
struct expr *time_in_units(struct checker *c, struct expr *expr, int64_t unit);
struct expr *time_from_units(struct checker *c, struct expr *count, int64_t unit,
                             const struct type *type);
bool time_is_long(const struct type *type);

/* aggregate_ops.c. Each gives NULL if it does not take these operands. */
struct expr *apply_to_aggregates(struct checker *c, st_tag op, st_span span, struct expr *a,
                                 struct expr *b, const struct type *hint);
struct expr *convert_calendar(struct checker *c, struct expr *expr, const struct type *type);
bool type_is_calendar(const struct type *type);

/* call.c */
struct expr *check_call(struct checker *c, const st_node *node, const struct type *hint);
struct expr *new_call(struct checker *c, st_span span, struct pou *callee, struct expr *instance,
                      uint32_t room);
void call_add_input(struct call *call, struct variable *parameter, struct expr *value);
struct expr *call_pou(struct checker *c, st_span span, struct pou *callee, struct expr *instance,
                      const st_node *first);
struct expr *call_target(struct checker *c, st_span span, struct expr *target,
                         const st_node *arguments);
struct expr *call_library(struct checker *c, const char *name, uint32_t count,
                          struct expr *const *arguments);

/* arguments.c. The first `implied` parameters take no position. */
void bind_arguments(struct checker *c, struct expr *call, const st_node *first, uint32_t implied);
struct expr *pass_value(struct checker *c, const struct variable *parameter, struct expr *value);
bool is_parameter(const struct variable *variable);
struct expr *assign_output(struct checker *c, const st_node *argument, struct expr *output);

/* builtin.c. NULL if there is no such function. */
void builtins_register(struct sema *sema);
void builtins_offer(struct name_guess *guess, const struct checker *c);
struct expr *call_builtin(struct checker *c, const st_node *node, const st_node *name,
                          const struct type *hint);

/* builtin_memory.c */
struct expr *size_of(struct checker *c, struct expr *value);

/* builtin_time.c */
struct expr *preset_in_nanoseconds(struct checker *c, struct expr *preset);
struct expr *expr_clock(struct checker *c, enum clock_op op, st_span span, uint32_t count,
                        struct expr *const *operands);

/* statement.c */
struct stmt *check_body(struct checker *c, struct pou *pou);
struct stmt *stmt_new(struct checker *c, enum stmt_kind kind, st_span span, struct expr *value);
struct stmt *stmt_assign(struct checker *c, struct expr *target, struct expr *value,
                         struct stmt *next);
struct stmt *check_block(struct checker *c, const st_node *block);

/* Silences the checker if the parser had to repair `node`, and returns what to restore. */
struct diag_list *mute_if_repaired(struct checker *c, const st_node *node);
void note_counter_write(struct checker *c, const struct expr *place);

/* assertions.c. Those that follow the statement `after`, or that open the block. */
struct stmt **append_assertions(struct checker *c, struct stmt **last, const st_node *block,
                                const st_node *after);

/* case.c */
struct stmt *check_case(struct checker *c, const st_node *node);

/* configuration.c */
void declare_configuration(struct checker *c, const st_node *node);
void check_configuration(struct sema *sema, struct pou *configuration);

/* schedule.c */
struct task {
    struct symbol symbol;
    wide_int priority;
    uint32_t order;
    struct expr *interval, *trigger;
    struct stmt *calls, **last_call;
};

struct scheduler {
    struct checker c;
    struct pou *configuration;
    VEC(struct task *) tasks;
    struct task *background;
};

struct task *new_task(struct scheduler *s);
void task_add_call(struct checker *c, struct task *task, struct expr *call);
void build_schedule(struct scheduler *s);
void drop_unread_task_notices(struct sema *sema);

/* task_files.c */
void check_task_files(struct sema *sema);

/* settings.c */
void check_settings(struct sema *sema);

/* graph.c */
void note_use(struct checker *c, struct pou *pou, st_span span, bool is_call);
void analyze_calls(struct sema *sema, uint32_t first_pou);

/* exposure.c */
void expose(struct sema *sema, struct variable *variable);
void spread_exposure(struct sema *sema);

/* tcunit.c */
struct symbol *prefer_built_in_tcunit(struct checker *c, struct symbol *found, enum wanted wanted);

#endif
