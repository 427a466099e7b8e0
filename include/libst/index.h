/* Questions about a whole project: what is declared, where it is used, and how it hangs together.
 *
 * An index answers for the project as it was when the index was made. Making one is cheap, since
 * each file is indexed on first need. After the project has changed, calls give ST_ERROR_ARGUMENT;
 * running a project that has been edited counts as a change. Symbols, lists and text are borrowed
 * from the index, and text is UTF-8. A project with errors is indexed as far as it has a meaning.
 */
#ifndef LIBST_INDEX_H
#define LIBST_INDEX_H

#include <libst/project.h>
#include <libst/syntax.h>

ST_BEGIN_DECLS

/* The symbols and references of one state of a project. */
typedef struct st_index st_index;

/* What a symbol is. */
typedef enum st_symbol_kind {
    ST_SYMBOL_PROGRAM,
    ST_SYMBOL_FUNCTION,
    ST_SYMBOL_FUNCTION_BLOCK,
    ST_SYMBOL_CLASS,
    ST_SYMBOL_INTERFACE,
    ST_SYMBOL_METHOD,
    ST_SYMBOL_PROPERTY,
    ST_SYMBOL_ACTION,
    ST_SYMBOL_CONFIGURATION,
    ST_SYMBOL_INSTANCE,  /* of a program, in a configuration */
    ST_SYMBOL_NAMESPACE, /* or a list of globals */
    ST_SYMBOL_TYPE,
    ST_SYMBOL_ENUMERATOR,
    ST_SYMBOL_VARIABLE, /* or a member of a structure, or a data block */
    ST_SYMBOL_ADDRESS,  /* such as %QX0.1; it has no declaration */
} st_symbol_kind;

/* Within an index, equal symbols have equal addresses. */
typedef struct st_symbol {
    st_symbol_kind kind;
    const char *name;
    const char *path; /* with its parents', as in Motor.Start.delay */
    const struct st_symbol *parent;

    const char *type; /* of a value or a result, as a user would write it; or NULL */
    const struct st_symbol *type_symbol; /* of that type, or of its elements or target; or NULL */
    st_tag section;                      /* ST_TAG_VAR_INPUT and so on, or ST_TAG_NONE */
    const char *address;                 /* such as "%IX0.1" or "%I*", or NULL */
    bool constant;

    const char *comment; /* its documentation without the comment marks, or NULL */

    bool in_source; /* otherwise it is built in or an address, and the spans are empty */
    st_span name_span, span;
} st_symbol;

/* What a reference does with its symbol. */
typedef enum st_use {
    ST_USE_DECLARATION,
    ST_USE_NAME, /* a type, a qualifier, a VAR_EXTERNAL or the address after an AT */
    ST_USE_READ,
    ST_USE_WRITE, /* of the whole or a part; passing it to a VAR_IN_OUT counts */
    ST_USE_CALL,
} st_use;

/* One place where a symbol is named. */
typedef struct st_reference {
    const st_symbol *symbol;
    st_use use;
    st_span span;            /* of the name, without SCL's '#' and quotes */
    const st_symbol *within; /* the innermost declaration around it, or NULL */
} st_reference;

/* A list that is borrowed from the index. */
typedef struct st_symbols {
    const st_symbol *const *items;
    size_t count;
} st_symbols;

/* A list that is borrowed from the index. */
typedef struct st_references {
    const st_reference *items;
    size_t count;
} st_references;

/* Checks the project if need be. Release *out with st_index_free(), before the project. */
ST_API st_status st_index_new(st_index **out, st_project *project, st_error *error);
ST_API void st_index_free(st_index *index);

/* What the file declares, in source order. */
ST_API st_status st_index_symbols(st_symbols *out, st_index *index, uint32_t file, st_error *error);

/* By its path, or the end of that if only one symbol has it. Case is ignored. */
ST_API st_status st_index_find(const st_symbol **out, st_index *index, const char *path,
                               st_error *error);

/* Every name in the file that stands for a symbol, in source order. */
ST_API st_status st_index_file_references(st_references *out, st_index *index, uint32_t file,
                                          st_error *error);

/* The name that has the offset, or ends at it; SCL's '#' and opening quote count.
 * *out is NULL if there is none. */
ST_API st_status st_index_at(const st_reference **out, st_index *index, uint32_t file,
                             uint32_t offset, st_error *error);

/* In all files, by file and position. */
ST_API st_status st_index_references(st_references *out, st_index *index, const st_symbol *symbol,
                                     st_error *error);

/* The same, and for a located variable also the reads and writes that spell its address. */
ST_API st_status st_index_uses(st_references *out, st_index *index, const st_symbol *symbol,
                               st_error *error);

/* What a reference runs: a POU, the block of an instance, or a property. NULL if it is no call.
 * These are the edges of the call graph, from the reference's `within`. */
ST_API const st_symbol *st_reference_callee(const st_reference *reference);

/* The blocks and interfaces that extend or implement it, however remotely; for a method or a
 * property, the members of theirs that implement or override it. */
ST_API st_status st_index_implementers(st_symbols *out, st_index *index, const st_symbol *symbol,
                                       st_error *error);

/* The located variables, and the addresses that no variable stands for, by address. */
ST_API st_status st_index_io(st_symbols *out, st_index *index, st_error *error);

/* `instance` is a program, an instance of one, or a variable whose `type_symbol` is a block or a
 * structure with blocks in it. An array counts once. */
typedef st_walk st_instance_visitor(const st_symbol *instance, size_t depth, void *context);

/* Walks the tree of instances, parents first. Its roots are the global instances, the programs of
 * each configuration, and the programs that none runs. */
ST_API st_status st_index_walk_instances(st_index *index, st_instance_visitor *visitor,
                                         void *context, st_error *error);

/* The file's syntax tree, which is borrowed from the project. */
ST_API st_status st_index_tree(const st_node **out, st_index *index, uint32_t file,
                               st_error *error);

/* The type of an expression in a body of that tree, before any conversion for its use. *out is NULL
 * for other nodes, and for those without a meaning. */
ST_API st_status st_index_type_of(const char **out, st_index *index, uint32_t file,
                                  const st_node *node, st_error *error);

/* In lower case, such as "function_block" and "write". */
ST_API const char *st_symbol_kind_name(st_symbol_kind kind);
ST_API const char *st_use_name(st_use use);

ST_END_DECLS

#endif
