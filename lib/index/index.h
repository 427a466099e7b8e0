/* An index's state. What the analyzer has made up or copied shares its place in the text with the
 * original, so a symbol is known by that place. */
#ifndef LIBST_INDEX_INDEX_H
#define LIBST_INDEX_INDEX_H

#include "project/project.h"
#include "sema/mentions.h"
#include "syntax/token_list.h"

struct indexed {
    st_symbol visible;
    struct name name;
    uint32_t start;        /* of its name, in the parsed text */
    const st_node *node;   /* its declaration, or NULL */
    struct record *record; /* of a POU or a structure; of an instance, its program's */
    const struct type *type;
    const struct syntax *home;

    VEC(st_reference) references; /* once the index has gathered them */
    uint64_t search;              /* the last one for implementers that found it */
};

typedef VEC(const st_symbol *) symbol_list;
typedef VEC(const struct pou *) pou_list;

/* Other files mostly need no more of a declaration than its head: the symbol without its parts. */
struct top_level {
    const struct symbol *symbol;
    struct indexed *head; /* NULL until it is asked for */
};

/* A file of the project, or a part of the built-in library. */
struct index_unit {
    const struct syntax *syntax;
    VEC(struct top_level) declared;
    VEC(struct pou *) bodies;

    bool is_sorted, has_symbols, has_references;
    struct token_list tokens;
    symbol_list symbols;
    VEC(st_reference) references;
    struct mentions types;
};

struct st_index {
    struct arena arena;
    st_project *project;
    struct sema *sema;
    uint64_t generation;

    struct index_unit *files;
    VEC(struct index_unit *) built_in;
    VEC(struct indexed *) untyped; /* whose `type_symbol` is yet to be found */
    struct name_map addresses;
    symbol_list address_list;
    bool has_gathered;

    pou_list *heirs; /* by a POU's id, interfaces among them; made on first need */
    uint32_t heirs_count;
    bool has_heirs;
    uint64_t searches;
};

static inline struct indexed *indexed_of(const st_symbol *symbol)
{
    return (struct indexed *)symbol;
}

/* `symbol` may be NULL. */
static inline bool symbol_is_member(const st_symbol *symbol)
{
    return symbol && (symbol->kind == ST_SYMBOL_METHOD || symbol->kind == ST_SYMBOL_PROPERTY);
}

/* index.c */

/* The start of every call that may allocate. `file` is NULL where it has none. */
#define INDEX_BEGIN(index, file, error)                      \
    do {                                                     \
        if (index_require(index, file, error) != ST_OK)      \
            return ST_ERROR_ARGUMENT;                        \
        if (setjmp(*project_escape((index)->project)))       \
            return project_give_up((index)->project, error); \
    } while (0)

st_status index_require(const st_index *index, const uint32_t *file, st_error *error);
struct index_unit *index_unit_of(st_index *index, const struct syntax *syntax);

/* symbols.c */
const symbol_list *unit_symbols(st_index *index, struct index_unit *unit);

/* NULL if the text does not declare it. */
const st_symbol *index_symbol(st_index *index, const struct syntax *home,
                              const struct symbol *symbol);
const st_symbol *index_symbol_of_pou(st_index *index, const struct pou *pou);

/* TwinCAT names an object once more, in the element around its declaration. The span is empty if
 * there is no such name before the symbol's own. */
st_span name_attribute(const st_symbol *symbol);

/* The innermost declaration that has this offset of the parsed text, or NULL. */
const st_symbol *unit_symbol_around(const struct index_unit *unit, uint32_t offset);

/* place.c: what stands before an offset of a file. It goes by tokens, as the text may be
 * unfinished. */
struct text_place {
    bool takes_name;           /* not so in a comment or a string */
    const struct scope *scope; /* NULL also in a file that declares nothing */
    struct name prefix;
    const char *qualifier; /* before the '.' before that, or NULL */

    /* The open brackets give values to the members of a type, as in x : T := (, or to those of its
     * part a.b, as in x : T := (a := (b := (. */
    const char *initialised; /* that type, or NULL */
    VEC(struct name) part;

    const char *callee; /* of the innermost call that is open there, or NULL */
    bool constructs;    /* the callee is a type, and its FB_init takes the arguments */
    uint32_t argument;  /* its number */
    bool starts_argument;
    struct name argument_name;
    VEC(struct name) given;
};

struct text_place place_at(st_index *index, uint32_t file, uint32_t offset);

/* comments.c */
const char *comments_within(struct arena *arena, const struct syntax *file, const st_node *node);
const char *declaration_comment(struct arena *arena, const struct syntax *file,
                                const st_node *node);

/* structure.c */
st_symbols io_of(st_index *index);
st_symbols implementers_of(st_index *index, const st_symbol *symbol);

/* references.c */
void gather_references(st_index *index);

/* Among those that have been found. NULL if there is none. */
const st_reference *unit_reference_at(const struct index_unit *unit, uint32_t offset);

#endif
