/* What the analyzer knows of a project: its types, variables and POUs.
 *
 * Declarations are collected first and resolved on first use, so their order never matters.
 * Whatever could not be resolved has the error type, which nothing complains about again. */
#ifndef LIBST_SEMA_MODEL_H
#define LIBST_SEMA_MODEL_H

#include "sema/sema.h"

enum {
    MAX_DATA_SIZE = 256 << 20,
    MAX_TYPE_DEPTH = 256,
    MAX_INTERFACES = 256,
    MAX_CALL_CHAIN = 256,
    MAX_DIMENSIONS = 16,
    MAX_SPELT_OUT_VALUES = 1000000,
    MAX_STRING_LENGTH = 1 << 20,
    TAG_SIZE = 4,
};

enum resolution { UNRESOLVED, RESOLVING, RESOLVED };

enum type_kind {
    TYPE_ERROR,
    TYPE_VOID,
    TYPE_INTEGER_LITERAL, /* a constant that takes its type from where it is used */
    TYPE_REAL_LITERAL,
    TYPE_NULL,
    TYPE_BOOL,
    TYPE_BITS,
    TYPE_INTEGER,
    TYPE_REAL,
    TYPE_TIME,
    TYPE_CHAR,
    TYPE_ENUM,
    TYPE_INTERFACE, /* the address of an instance */
    TYPE_POINTER,
    TYPE_STRING,
    TYPE_ARRAY,
    TYPE_RECORD, /* a structure, a union, a function block or a class */
};

struct dimension {
    int32_t lower, upper;
};

struct type {
    enum type_kind kind;
    enum scalar_type scalar; /* of a STRING: its characters */
    const char *name;

    /* Known once type_complete has run. */
    enum resolution layout;
    uint32_t size, align, depth;
    bool is_unsound; /* too large, or made of itself; that has been reported */
    bool holds_instance;

    /* An alias is a copy of its parent under another name, and may add an initial value. */
    const struct type *parent;
    struct named_type *declaration;

    bool is_bit; /* a BOOL that takes one bit of a structure */
    bool is_subrange;
    bool is_open; /* ARRAY[*] */
    wide_int low, high;

    enum time_type time_type;
    st_tag pointer_form; /* POINTER_TO, REF_TO or REFERENCE_TO */
    uint32_t count;      /* a STRING's capacity, or an ARRAY's dimensions */
    const struct dimension *dimensions;
    const struct type *element; /* of an ARRAY or a POINTER */
    struct enumeration *enumeration;
    struct record *record;
};

enum symbol_kind { SYMBOL_VARIABLE, SYMBOL_POU, SYMBOL_TYPE, SYMBOL_NAMESPACE, SYMBOL_PROPERTY };

/* The first member of everything that has a name. */
struct symbol {
    enum symbol_kind kind;
    struct name name;
    st_span span;
    uint32_t revision; /* in which its span was last moved */
};

struct namespace
{
    struct symbol symbol;
    struct name_map types;       /* named types, function blocks included */
    struct name_map values;      /* globals, functions and programs */
    struct name_map spaces;      /* namespaces */
    struct name_map enumerators; /* lists of struct enumerator_owner */

    bool is_built_in; /* stands for the whole built-in library */
    bool is_list;     /* of globals */
    bool is_qualified_only;
    struct name missing; /* the library that it stands for, if that was not given */
};

enum implicit_check {
    CHECK_BOUNDS,
    CHECK_DIV_DINT,
    CHECK_DIV_LINT,
    CHECK_DIV_REAL,
    CHECK_DIV_LREAL,
    IMPLICIT_CHECK_COUNT
};

/* A vendor's project, or all the files outside any. */
struct package_names {
    const struct package *package;
    struct namespace *space;
    struct scope *imports;
    struct pou *checks[IMPLICIT_CHECK_COUNT];
    bool is_referenced;
};

/* A place that names are looked up from. */
struct scope {
    const struct scope *parent;
    const struct syntax *file;
    struct package_names *package;
    struct namespace *space;
    struct pou *pou;

    const st_node *holder; /* the node whose USING children apply */
    VEC(struct namespace *) usings;
};

struct named_type {
    struct symbol symbol;
    const struct scope *scope;
    const st_node *node;
    enum resolution state, initial_state;
    const struct type *type;
    const struct initial *initial;
    bool is_strict, is_qualified_only, converts_to_name; /* attributes of an enumeration */
    bool is_creatable;                                   /* by __NEW */
    bool is_generic;                                     /* ANY and its kin, and Variant */
};

struct enumerator {
    struct symbol symbol;
    const st_node *value;
    uint64_t bits;
};

struct enumeration {
    const struct scope *scope;
    const st_node *node;
    enum resolution state;
    struct name_map names;
    struct enumerator *items;
    uint32_t count, evaluated;
    const struct type *base;
    bool names_values; /* declared over a base type, whose other values it may hold */
    bool is_strict;
};

struct enumerator_owner {
    struct named_type *named;
    struct enumerator_owner *next;
};

/* The variables of a structure or a POU. */
struct record {
    const struct scope *scope;
    const st_node *node;
    struct pou *pou;
    const struct type *type;
    const st_node *base_path;
    enum resolution base_state;
    struct record *base;
    VEC(struct variable *) variables;
    struct name_map names;
    uint32_t id;
    uint32_t pack; /* the greatest alignment of a member, or 0 */
    bool is_union;
    bool overlaps;      /* members may share bytes */
    bool is_partial;    /* declarations may have been lost to a syntax error */
    bool holds_exposed; /* a pointer can reach one of its fields */
    bool knows_actions, has_action;

    struct name_map members; /* methods, actions and properties */
    VEC(struct symbol *) member_list;
    VEC(struct record *) interfaces; /* every one that it implements or extends, however remotely */
    VEC(struct record *) heirs;      /* every class that extends or implements it */
    enum resolution link_state;
    struct variable *self;
    bool has_tag; /* an instance starts with its class's `id`, plus one */

    /* What makes and ends an instance: see lifetime.c. */
    struct pou *initialiser;
    const struct initial *construction, *destruction;
    bool has_lifetime, is_linked, has_computed;
};

struct property {
    struct symbol symbol;
    struct pou *getter, *setter;
};

enum storage {
    STORAGE_STATIC, /* exists once: globals, a PROGRAM's variables, constants */
    STORAGE_FIELD,  /* part of a structure or an instance */
    STORAGE_LOCAL,  /* lives for one call */
};

/* A directly represented address such as %IX0.1. */
struct location {
    const char *text;
    st_span span;
    char area; /* I, Q or M */
    uint32_t size;
    bool is_bit;

    /* Whether it is a view of bytes of its area, or has storage of its own. */
    bool in_area;
    uint32_t offset, bit;

    struct variable *variable;   /* stands for the address itself */
    struct expr *host;           /* the instance's variable that VAR_CONFIG put here */
    struct variable *first_user; /* the first variable declared AT it */
};

struct address;

/* Where the dialect puts an address. The caller fills in the rest. */
struct location location_at(const struct address *address, const struct dialect *dialect);
bool locations_overlap(const struct location *a, const struct location *b);

struct variable {
    struct symbol symbol;
    const struct scope *scope;
    const st_node *node; /* its VAR_DECL, or NULL if it is implicit */
    struct record *owner;
    uint32_t id;
    uint32_t position; /* among its owner's variables */

    const struct type *type;
    const struct initial *initial;
    uint8_t type_state, initial_state; /* enum resolution */
    uint8_t section;                   /* st_tag */
    uint8_t storage;                   /* enum storage */
    uint32_t offset;                   /* of a field */
    uint8_t bit_mask;                  /* of a field of type BIT */
    uint8_t relative_bit;              /* as a mask; `offset` has the byte */
    uint8_t access;                    /* st_tag; NONE unless its section names one */

    bool is_constant : 1;
    bool is_hidden : 1;
    bool by_reference : 1;   /* holds the address of the caller's variable */
    bool needs_external : 1; /* a configuration's global */
    bool is_unplaced : 1;    /* AT %I* */
    bool is_lenient : 1;     /* a built-in block's pin that vendors give different types */

    bool is_relative : 1; /* a member AT %B2 or %X2.1 */
    bool is_doubtful : 1; /* its declaration is broken, so it has no type */
    bool holds_path : 1;  /* of its instance */
    bool has_failed : 1;  /* its initial value needs something that is missing */
    bool is_self : 1;     /* THIS^ */
    bool is_qualified_only : 1;
    bool is_ambiguous : 1; /* another list has a global of this name */

    /* Learnt from the bodies. */
    bool is_kept : 1; /* a VAR_IN_OUT that is used outside the call which gave it */
    bool is_used : 1;
    bool is_written : 1;
    bool is_written_outside : 1; /* by code other than its owner's body */
    bool needs_address : 1;
    bool is_exposed : 1; /* its address can become a pointer value */

    struct variable *first_of_list; /* `a` for the `b` of `a, b : INT` */
    struct location *location;
    struct variable *global; /* what a VAR_EXTERNAL stands for */
    struct edge *edge;
    struct overlay *overlay;
    const struct namespace *list;                /* of globals, that it belongs to */
    const struct library_parameter *replacement; /* of its initial value */
};

/* `view AT host`. Each has storage of its own, and they meet in `bytes`, which is laid out as on an
 * S7. The view and the bytes share this record. */
struct overlay {
    struct variable *host, *view, *bytes;
    uint32_t host_type, view_type; /* their numbers among the described types */
};

/* An R_EDGE or F_EDGE input reads as `value` inside its block. */
struct edge {
    bool rising;
    struct variable *value, *memory;
};

/* A PROGRAM as a configuration runs it. */
struct instance {
    struct symbol symbol;
    struct name resource; /* empty if there is none */
    struct pou *program;
    const st_node *node;
    struct task *task;
};

struct use {
    struct pou *pou;
    st_span span;
    bool is_call;
};

/* POUs that the analyzer makes up, so that the call graph has them. */
#define POU_DISPATCHER ST_NODE_CALL
#define POU_INITIALISER ST_NODE_VAR_BLOCK

struct pou {
    struct symbol symbol;
    st_node_kind kind;
    const st_node *node;
    struct scope scope;
    struct record record;
    uint32_t id;

    struct pou *owner;  /* of a method, an accessor or an action */
    struct pou *judged; /* the entry, if this POU is made up for a test's conditions */
    st_tag access;
    bool is_abstract, is_final, is_overridden;
    bool is_optional; /* an accessor of an interface's property that names none */

    /* A dispatcher takes the parameters of its `subject`, and calls the target for the instance's
     * class. The subject of an initialiser is NULL, and it fills in `made`. */
    struct pou *dispatcher, *subject;
    VEC(struct target {
        const struct record *record;
        struct pou *pou;
    })
    targets;
    struct record *made;

    struct variable *result, *en, *eno;
    const struct type *placeholder; /* what __T means in a built-in block */
    bool is_built_in;
    bool is_signature;    /* of a vendor's block, whose behaviour is not known */
    bool is_overloaded;   /* another has its name; that has been reported */
    bool is_computed;     /* a built-in function that programs name as if it were a variable */
    bool notes_caller;    /* built in, and told the place of each call of it or of its methods */
    bool is_told;         /* that has been reported */
    bool is_task_entry;   /* all that its project's tasks run */
    bool is_copy;         /* a further instance of a PROGRAM, whose mistakes are already told */
    bool is_instantiated; /* a PROGRAM that a configuration runs */
    bool has_copies;
    bool is_transient;   /* it only collects the uses of a body that is checked again */
    bool shares_reports; /* its body met something that is reported once for the whole project */
    bool is_checked;
    bool knows_eno_rule, sets_eno; /* see eno.c */

    /* A configuration's body is made up by the analyzer, and kept. */
    struct stmt *schedule;
    int64_t cycle;
    VEC(struct instance *) instances;
    VEC(struct setting {
        struct expr *place;
        const struct initial *initial;
    })
    settings; /* those outside any configuration are the startup's */

    struct assertion *assertions; /* only during a load that asks for them */

    VEC(struct use) uses;
    bool writes_outside; /* it or its callees can change more than its own locals */
    bool is_recursive;
    bool lends_texts;   /* it passes a computed string by its address */
    uint64_t lent_size; /* and this much of other computed values */
    struct graph_marks {
        uint32_t order, lowest, height;
        bool on_stack;
        uint32_t rank; /* callees come before their callers, but for recursion */
    } marks;
};

/* A VAR_IN_OUT parameter was given (part of) this variable. */
struct binding {
    struct variable *parameter, *argument;
};

struct sema {
    struct arena *arena, *scratch;
    struct diag_list *diags;
    const struct syntax *const *files;
    uint32_t file_count;

    struct namespace root;
    struct package_names loose;
    VEC(struct package_names *) packages; /* by id */
    struct name_map missing_libraries;    /* those that have been reported */
    struct name_map replaced;             /* the names for which a stand-in was taken */
    struct name_map built_in_types, built_in_functions;
    struct namespace library[ST_DIALECT_SCL + 1];
    struct name_map location_names, configurations;

    VEC(struct pou *) pous;
    VEC(struct named_type *) types;
    VEC(struct record *) records;
    VEC(struct variable *) globals;
    VEC(struct location *) locations;
    VEC(struct scope *) scopes;
    VEC(struct namespace *) spaces;     /* those declared in ST, and lists */
    VEC(struct scope *) loose_settings; /* each holds a VAR_CONFIG outside any configuration */
    VEC(struct binding) bindings;
    VEC(struct stmt *) task_notices;
    VEC(struct variable *) failed_variables;
    const struct sema_options *options;

    /* The types that a running program can tell apart, numbered from 1. */
    VEC(struct described_type {
        const struct type *type;
        bool is_overlaid;
        bool is_element; /* of a Variant, with a form on an S7 */
    })
    described;
    bool serialises; /* any of them may be put into S7 bytes */

    uint32_t variable_count;
    uint32_t checked_types, checked_records, checked_globals, checked_pous;
    uint32_t linked_records, linked_globals, ranked_pous;

    /* Stands for the code that gives variables their initial values. */
    struct pou *startup;

    uint32_t depth; /* of the analyzer's own recursion */
    uint32_t longest_string;
    uint64_t spelt_out_values; /* that repeated lists such as 2(1, 2) stand for */
    bool lost_declarations;
    uint32_t revision, shared_reports, failure_count;
    struct mentions *mentions; /* in the declarations of each file, if the options ask for them */
    bool places_variables; /* a VAR_CONFIG gives an address, which a body's use of one can spoil */
    bool went_too_deep;
    bool cannot_start; /* a type's initial value or a configuration needs something missing */
    bool has_exposed;
    bool has_paths;
    bool shows_bytes; /* a value's bytes can be read as another type */
};

extern const struct type type_error, type_void, type_integer_literal, type_real_literal, type_null;
#define ELEMENTARY_TYPE(id, name, kind, scalar, size) extern const struct type type_##id;
#include "sema/elementary_types.def"
extern const struct type type_bit;

static inline bool variable_is_temporary(const struct variable *variable)
{
    return variable->storage == STORAGE_LOCAL || variable->section == ST_TAG_VAR_TEMP;
}

/* Whether its variables last for one call, with its parameters passed in and out. */
static inline bool pou_is_routine(const struct pou *pou)
{
    return pou->kind == ST_NODE_FUNCTION || pou->kind == ST_NODE_METHOD ||
           pou->kind == ST_NODE_GETTER || pou->kind == ST_NODE_SETTER;
}

static inline bool pou_is_class(const struct pou *pou)
{
    return pou->kind == ST_NODE_FUNCTION_BLOCK || pou->kind == ST_NODE_CLASS;
}

static inline bool pou_is_organisation_block(const struct pou *pou)
{
    return pou->node && pou->node->kind == ST_NODE_ORGANIZATION_BLOCK;
}

static inline bool pou_takes_self(const struct pou *pou)
{
    return pou->owner ? pou->owner->kind != ST_NODE_PROGRAM : pou_is_class(pou);
}

/* The POU that declares the parameters: an action has its block's. */
static inline struct pou *pou_signature(struct pou *pou)
{
    return pou->kind == ST_NODE_ACTION ? pou->owner : pou;
}

/* The variables of a record and its bases are numbered through, the bases' first. */
uint32_t record_variable_count(const struct record *record);
struct variable *record_variable(const struct record *record, uint32_t number);
uint32_t variable_number(const struct variable *variable);

/* Whether it is `wanted`, or extends or implements it, however remotely. */
bool record_is_a(const struct record *record, const struct record *wanted);

/* The same parameter, or the result, of another routine that has a matching signature. */
struct variable *counterpart(const struct pou *other, const struct variable *variable);

static inline bool type_is_block(const struct type *type)
{
    return type->kind == TYPE_RECORD && type->record->pou;
}

static inline const struct type *type_innermost(const struct type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}

static inline bool type_is_scalar(const struct type *type)
{
    return type->kind >= TYPE_BOOL && type->kind <= TYPE_POINTER;
}

/* The words that a by-reference variable holds: its address, then a string's capacity or the bounds
 * of an open array. */
static inline uint32_t reference_words(const struct type *type)
{
    return 1 + (type->kind == TYPE_STRING ? 1 : type->is_open ? 2 * type->count : 0);
}

/* Such as "%IX0.1" or "%I*", or NULL. */
const char *variable_address(struct arena *arena, const struct variable *variable);

const char *type_spelling(struct arena *arena, const struct type *type);
wide_int type_min(const struct type *type);
wide_int type_max(const struct type *type);
uint64_t type_element_count(const struct type *array);

/* Whether a pointer can reach any part of a value of this type. */
bool type_holds_exposed(const struct type *type);

/* These serve lowering, on an analysis without errors. */
struct pou *sema_find_pou(struct sema *sema, const char *name);
struct stmt *sema_body(struct sema *sema, struct arena *arena, struct pou *pou);
const struct initial *sema_type_initial(struct sema *sema, const struct type *type);

/* What ends the instances in a value of the type, or NULL. */
const struct initial *type_destruction(struct sema *sema, const struct type *type);

/* What a scalar starts from when no declaration gives it a value. */
uint64_t sema_zero_value(struct sema *sema, const struct type *type);

/* Checks the built-in blocks that a late lookup or a text from outside has brought in. It must run
 * before anything is laid out. The caller drops the bindings of variables that will not last. */
void sema_check_additions(struct sema *sema);

#endif
