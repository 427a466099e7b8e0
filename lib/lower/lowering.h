/* What the files of lowering share.
 *
 * An IR expression reads its variables when the statement that holds it runs, not when it is made.
 * So a value that waits while something with effects is lowered must be frozen first. */
#ifndef LIBST_LOWER_LOWERING_H
#define LIBST_LOWER_LOWERING_H

#include "ir/build.h"
#include "lower/lower.h"
#include "sema/assertions.h"
#include "sema/judge.h"

enum {
    MAX_RECURSION_DEPTH = 1000,
    MAX_IMAGE_SIZE = 384 << 20, /* a simulator holds it twice, which 1 GB of memory allows */
    SHAPE_CACHE_SIZE = 128,
};

/* Where a value is, or where it goes. */
struct place {
    const struct type *type;
    bool in_register;
    uint32_t reg;
    struct ir_place at;

    /* A part of a bit string is the bits of a `container` from `shift` up. */
    enum scalar_type container;
    uint32_t shift;

    /* Reached through a pointer, so the bytes that are touched must be checked first. */
    bool is_unchecked;
    bool is_loose_text; /* the string that a pointer leads to may be longer than its type */
    st_span span;

    /* Of a by-reference string or open array: the register with its capacity or its first bound. */
    uint32_t words;

    /* Two places overlap only if they end in the same variable, or one is not known to. */
    const struct variable *leaf;
    bool may_alias_anything;
};

enum home_kind { HOME_NONE, HOME_REGISTER, HOME_MEMORY, HOME_REFERENCE, HOME_TEXT_VIEW };

/* A variable's storage. All but `address` holds only within the function being lowered. */
struct home {
    uint32_t address; /* of a static variable, or 0 */
    uint8_t kind;     /* enum home_kind */

    /* While a FOR loop owns the variable, reads come from `counter`, within `counting`'s bounds. */
    const struct counting *counting;
    uint32_t counter;

    uint32_t reg; /* the value, the reference's first word, or a view's length */
    struct ir_place at;
};

struct unit {
    bool is_placed, is_called, uses_stack;
    uint32_t function;
    uint32_t cost;  /* of a call, beyond what the function charges for itself */
    uint32_t label; /* plus one, within the dispatcher being written */
    uint64_t stack_need;
};

struct record_notes {
    const struct shape *shape;
    bool is_examined, has_defaults;
    bool lacks_paths;
};

/* Bytes of the first image, filled in once its size is known. */
struct filling {
    uint32_t address;
    const struct type *type;
    const struct initial *initial;
    bool with_defaults;
    uint8_t bit_mask;
    const uint8_t *bytes;
    uint32_t size;
};

/* The function being written. */
struct frame {
    struct pou *pou;
    const st_host_function *host; /* that stands for the body, or NULL */
    ir_ref self;
    uint32_t exit;

    /* Exposed locals, and all of a recursive function's, are on the stack. */
    ir_ref base;
    uint64_t size;
    ir_ref size_constant; /* told the size once that is known */
    bool is_recursive;

    VEC(struct temporary {
        struct ir_place at;
        uint32_t size;
        bool on_stack, in_use;
    })
    temporaries;
    VEC(struct place) saved;

    uint64_t cost; /* fuel used since it was last charged */
    uint32_t loop_exit, loop_continue;
    const struct call_outputs *outputs;
    struct place subject;
    const struct stmt *statement; /* the written one at hand */
    const struct expr *assertion; /* at hand; its own parts have no place in a file */
    VEC(const struct overlay *) changed_views;
    const struct recovery {
        uint32_t label;
        st_span call;
    } * recovery;
};

/* The entry POU with what it needs around it, as a PROGRAM-like whole. */
struct entry {
    struct pou *pou, *runner;
    struct pou *start_up; /* runs once, before the first scan */
    struct variable *instance;
    struct variable **stand_ins; /* for parameters, by position */

    /* NULL without conditions or a plant. */
    struct pou *judge;
    struct pou *plant_pou;
    struct variable *plant; /* NULL if it is a PROGRAM */
    struct stmt *plant_call, *plant_outputs;
    struct expr **conditions;
    struct history history;
};

struct lowering {
    struct ir_builder b;
    struct sema *sema;
    struct program *program;
    struct arena *arena, *scratch;

    const struct lower_request *request;
    struct entry entry;
    struct assertions assertions;
    VEC(struct hosted {
        const struct pou *pou;
        const st_host_function *function;
    })
    hosted;

    struct home *homes;
    struct unit *units;
    struct record_notes *records;
    VEC(struct pou *) called; /* callees first */
    VEC(struct variable *) statics;
    const char **file_names;

    uint64_t image_size;
    uint32_t exposed_start, exposed_end;
    uint32_t stack_start, stack_end, stack_pointer, recursion_depth;
    VEC(struct filling) fillings;
    VEC(const char *) function_names;
    uint32_t *codecs; /* by described type: its encoder, which its decoder follows, or 0 */
    uint32_t shape_depth;
    struct cached_shape {
        const struct type *type;
        const struct shape *shape;
    } shapes[SHAPE_CACHE_SIZE];

    struct frame frame;
};

static inline struct ir_place absolute(uint32_t address)
{
    return (struct ir_place){IR_NONE, address, IR_NONE, 0};
}

static inline struct place memory_place(const struct type *type, struct ir_place at)
{
    return (struct place){.type = type, .at = at, .words = IR_NONE};
}

static inline ir_ref u32(struct lowering *l, uint64_t value)
{
    return ir_const(&l->b, SCALAR_U32, value);
}

static inline bool is_constant(const struct lowering *l, ir_ref ref)
{
    return ir_at(&l->b, ref)->op == IR_CONST;
}

static inline bool is_exposed(const struct variable *variable)
{
    return !variable->by_reference && (variable->is_exposed || type_holds_exposed(variable->type));
}

/* What an instance of the class starts with. Zeroed memory is of no class. */
static inline uint32_t tag_of(const struct record *class)
{
    return class->id + 1;
}

/* lower.c */
uint32_t fixed_address(struct lowering *l, const struct expr *place);

void emit_runner_call(struct lowering *l);

/* entry.c */
st_status prepare_entry(struct lowering *l, const struct lower_request *request, st_error *error);

/* Once all code is checked, since an assertion too can expose a parameter. */
void expose_stand_ins(struct lowering *l);

struct expr *new_static(struct lowering *l, struct pou *owner, struct symbol symbol,
                        const struct type *type);

/* judge.c */
st_status prepare_judge(struct lowering *l, st_error *error);
void declare_conditions(struct lowering *l);
void write_conditions(struct lowering *l);
void emit_history(struct lowering *l, enum moment moment);
void emit_judged_scan(struct lowering *l);

/* assertions.c */
st_status require_sound_assertions(struct lowering *l, st_error *error);
void lower_assertion(struct lowering *l, struct expr *assertion);

/* hosts.c */
st_status find_hosted(struct lowering *l, st_error *error);
const st_host_function *host_of(const struct lowering *l, const struct pou *pou);
void lower_host_call(struct lowering *l);

/* storage.c */
void lay_out_state(struct lowering *l);
uint32_t allocate(struct lowering *l, uint64_t size, uint32_t align);
uint32_t static_address(struct lowering *l, const struct variable *variable);
uint8_t located_bit_mask(const struct variable *variable);
uint32_t constant_text(struct lowering *l, const struct expr *text);
uint32_t constant_template(struct lowering *l, const struct type *type,
                           const struct initial *initial);

/* initial.c */
bool has_computed_value(struct lowering *l, const struct type *type, const struct initial *initial);
void fill_image(struct lowering *l, uint8_t *image);
void initialise(struct lowering *l, struct place place, const struct initial *initial);
void initialise_computed(struct lowering *l, struct place place, const struct initial *initial);
void emit_initial(struct lowering *l, struct place place, const struct initial *initial,
                  bool constants_too);
void initialise_fields(struct lowering *l, const struct record *record);

/* instance_paths.c */
void fill_instance_paths(struct lowering *l);

/* shapes.c */
void describe_variables(struct lowering *l);
void describe_locals(struct lowering *l, const struct pou *pou);
void describe_for_host(struct lowering *l, struct hosted_pou *hosted,
                       const struct variable *variable);

/* function.c */
uint32_t declare_named(struct lowering *l, const char *name, enum scalar_type result,
                       const uint8_t *parameters, uint32_t count);
void declare_function(struct lowering *l, struct pou *pou);
void lower_function(struct lowering *l, struct pou *pou);
void begin_function(struct lowering *l, uint32_t function, struct pou *pou);
bool has_result(const struct pou *pou);
bool is_passed(const struct pou *pou, const struct variable *variable);
uint32_t word_count(const struct variable *variable);
uint32_t load_reference(struct lowering *l, const struct variable *variable);

/* frames.c */
struct ir_place frame_storage(struct lowering *l, uint32_t size, bool on_stack);
struct place new_temporary(struct lowering *l, const struct type *type, uint32_t size,
                           bool exposed);
void release_temporaries(struct lowering *l);
void push_frame(struct lowering *l, const struct pou *pou);
void pop_frame(struct lowering *l, const struct pou *pou);

/* objects.c */
ir_ref lower_dispatcher(struct lowering *l, const struct pou *dispatcher);
ir_ref lower_is_a(struct lowering *l, struct expr *expr);
struct place kept_place(struct lowering *l, const struct variable *variable);
struct place lower_composition(struct lowering *l, struct expr *expr);

/* s7_codec.c */
void declare_codecs(struct lowering *l);
void write_codecs(struct lowering *l);
void refresh_view(struct lowering *l, const struct overlay *overlay);
void flush_views(struct lowering *l, uint32_t kept);
void lower_serialise(struct lowering *l, struct expr *expr);

/* s7_dates.c */
void encode_date(struct lowering *l, struct place value, struct ir_place bytes);
void decode_date(struct lowering *l, struct place value, struct ir_place bytes);

/* faults.c */
void emit_failure(struct lowering *l, enum failure failure, st_span span, const char *message);
uint32_t add_site(struct lowering *l, enum site_kind kind, st_span span);
uint32_t add_told_site(struct lowering *l, enum site_kind kind, st_span span, const char *message);
void emit_check(struct lowering *l, ir_ref condition, uint32_t site, ir_ref value);
ir_ref check_position(struct lowering *l, enum site_kind kind, st_span span, ir_ref value,
                      ir_ref lowest, ir_ref count);
void charge_if_costly(struct lowering *l, uint64_t cost_before, st_span span);
void charge_pass(struct lowering *l, uint64_t cost_before, uint32_t floor, st_span span);

/* statements.c and loops.c */
void emit_mark(struct lowering *l, enum mark_kind kind, const struct stmt *stmt, uint32_t arm);

/* After a call: marks the statement as going on, or what follows as generated code. */
void emit_resume(struct lowering *l);
void emit_switch(struct lowering *l, ir_ref selector, uint32_t first_case);
void lower_statements(struct lowering *l, struct stmt *first);
void lower_jump(struct lowering *l, struct expr *condition, bool when, uint32_t label);
void lower_loop(struct lowering *l, struct stmt *stmt);
bool known_range(struct lowering *l, const struct expr *expr, wide_int *low, wide_int *high);

/* values.c */
ir_ref lower_value(struct lowering *l, struct expr *expr);
void lower_effects(struct lowering *l, struct expr *expr);
void lower_into(struct lowering *l, struct place target, struct expr *value);
struct place lower_compound(struct lowering *l, struct expr *expr);
struct place register_place(struct lowering *l, const struct type *type);
void clear_place(struct lowering *l, struct place place);
struct place snapshot(struct lowering *l, struct expr *expr, bool exposed);

/* places.c */
struct place lower_place(struct lowering *l, struct expr *expr);
struct place variable_place(struct lowering *l, const struct variable *variable);
struct place pointed_place(struct lowering *l, const struct type *type, ir_ref address,
                           st_span span);
struct place field_place(struct place whole, const struct variable *field);
struct ir_place advance(struct lowering *l, struct ir_place at, ir_ref bytes);
void pin(struct lowering *l, struct place *place);
void verify(struct lowering *l, struct place *place, ir_ref size);
ir_ref extract_part(struct lowering *l, ir_ref whole, enum scalar_type type, uint32_t shift);
void charge_bytes(struct lowering *l, uint32_t size);
ir_ref load(struct lowering *l, struct place place);
void store(struct lowering *l, struct place place, ir_ref value);
void copy(struct lowering *l, struct place to, struct place from);

/* texts.c */
struct piece {
    struct place place;
    ir_ref length; /* in characters; a register or a constant */
    bool is_whole; /* all that the place holds */
};

/* A string value, as pieces of memory that have not been joined yet. */
struct text {
    struct piece *pieces;
    uint32_t count;
    uint32_t limit; /* the most characters there can be */
    enum scalar_type character;
};

struct text lower_text(struct lowering *l, struct expr *expr);
struct text view_of(struct lowering *l, const struct type *type, struct ir_place at, ir_ref length);
struct text text_at_place(struct lowering *l, struct place place);
struct text detached(struct lowering *l, struct text text);
struct text contiguous(struct lowering *l, struct text text);
ir_ref call_text_routine(struct lowering *l, enum ir_routine routine, uint32_t limit,
                         const ir_ref *arguments);
void store_text(struct lowering *l, struct place target, struct text text);
void store_character(struct lowering *l, struct place *place, ir_ref character);
ir_ref readable_capacity(struct lowering *l, struct place *place);
struct place text_temporary(struct lowering *l, const struct type *type, uint32_t capacity,
                            bool exposed);

/* text_ops.c */
struct text lower_text_op(struct lowering *l, struct expr *expr);
ir_ref lower_text_difference(struct lowering *l, struct expr *comparison);
ir_ref lower_text_query(struct lowering *l, struct expr *expr);

/* calls.c */
struct place lower_call(struct lowering *l, struct expr *expr);
struct place output_place(struct lowering *l, const struct variable *output);

/* tcunit.c */
struct variable *tcunit_state(const struct lowering *l); /* NULL unless TcUnit is used */
void note_caller(struct lowering *l, const struct expr *call, uint32_t site);
bool begins_test(const struct stmt *stmt);
bool ends_test(const struct stmt *stmt);

#endif
