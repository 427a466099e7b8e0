/* Projects and the libraries they refer to, and lists of globals.
 *
 * Each project has a namespace of its own, and sees those of its libraries. The files outside any
 * project share the root. They see every project, and every project sees them. */
#include "sema/checker.h"

static struct namespace *new_namespace(struct sema *sema, struct name name, st_span span)
{
    struct namespace *space = ARENA_NEW(sema->arena, struct namespace);
    space->symbol = (struct symbol){SYMBOL_NAMESPACE, name, span, 0};
    return space;
}

static struct package_names *names_of(struct sema *sema, const struct package *package)
{
    if (!package)
        return &sema->loose;
    while (sema->packages.count <= package->id)
        VEC_PUSH(sema->arena, &sema->packages, NULL);
    struct package_names **names = &sema->packages.items[package->id];
    if (!*names) {
        *names = ARENA_NEW(sema->arena, struct package_names);
        **names = (struct package_names){.package = package,
                                         .space = new_namespace(sema, package->name, package->span),
                                         .imports = ARENA_NEW(sema->arena, struct scope)};
    }
    return *names;
}

static void import(struct sema *sema, struct package_names *names,
                   const struct library_reference *reference)
{
    struct namespace *space = NULL;
    if (reference->target) {
        names_of(sema, reference->target)->is_referenced = true;
        space = names_of(sema, reference->target)->space;
    } else {
        space = new_namespace(sema, reference->qualifier, reference->span);
        space->is_built_in = library_is_built_in(reference->library);
        if (!space->is_built_in)
            space->missing = reference->library;
    }
    name_map_add(sema->arena, &names->space->spaces, reference->qualifier, space);
    if (!reference->is_qualified_only && !space->is_built_in)
        VEC_PUSH(sema->arena, &names->imports->usings, space);
}

void declare_packages(struct sema *sema)
{
    sema->loose.space = &sema->root;
    for (uint32_t i = 0; i < sema->file_count; i++)
        if (sema->files[i])
            names_of(sema, sema->files[i]->package);
    if (sema->packages.count > 0)
        sema->loose.imports = ARENA_NEW(sema->arena, struct scope);
    for (uint32_t i = 0; i < sema->packages.count; i++) {
        struct package_names *names = sema->packages.items[i];
        if (!names)
            continue;
        for (uint32_t j = 0; j < names->package->references.count; j++)
            import(sema, names, &names->package->references.items[j]);
        VEC_PUSH(sema->arena, &names->imports->usings, &sema->root);
        VEC_PUSH(sema->arena, &sema->loose.imports->usings, names->space);
        name_map_add(sema->arena, &sema->root.spaces, names->package->name, names->space);
    }
}

struct scope *file_scope(struct sema *sema, const struct syntax *file)
{
    struct package_names *names = names_of(sema, file->package);
    struct scope *scope = ARENA_NEW(sema->arena, struct scope);
    *scope = (struct scope){.parent = names->imports,
                            .file = file,
                            .package = names,
                            .space = names->space,
                            .holder = file->root};
    return scope;
}

/* CODESYS saves a list as a file of the list's name. */
static struct name list_name(const struct checker *c, const st_node *block)
{
    const char *path = c->source->name;
    struct name given = syntax_list_name(c->scope->file, block->start);
    if (given.text || c->source->file == SOURCE_BUILT_IN)
        return given;
    if (c->scope->holder != c->scope->file->root ||
        !dialect_allows(c->dialect, EXTENSION_GLOBAL_LIST))
        return (struct name){0};
    const char *stem = basename(path);
    return name_make(stem, strcspn(stem, "."));
}

void declare_global_list(struct checker *c, const st_node *block)
{
    struct sema *sema = c->sema;
    struct name name = list_name(c, block);
    struct checker inner = *c;
    struct namespace *list = name.length ? name_map_get(&c->scope->space->spaces, name) : NULL;
    if (name.length && !list) {
        list = new_namespace(sema, name, span_of(c, block));
        list->is_list = true;
        VEC_PUSH(sema->arena, &sema->spaces, list);
        name_map_add(sema->arena, &c->scope->space->spaces, name, list);
    }
    if (list && list->is_list) {
        inner.scope = open_scope(c, block, list);
        /* In a named list, the attribute of one block holds for those after it. */
        list->is_qualified_only =
            syntax_attribute(NULL, c->scope->file, block->start, "qualified_only") ||
            (list->is_qualified_only && syntax_list_name(c->scope->file, block->start).text);
    }
    declare_variables(&inner, NULL, block);
}

/* Named lists may share a name, which must then be qualified. */
static void publish(struct checker *c, struct variable *variable)
{
    struct name_map *values = &c->scope->parent->space->values;
    struct symbol *other = name_map_get(values, variable->symbol.name);
    variable->list = c->scope->space;
    variable->is_qualified_only = c->scope->space->is_qualified_only;
    if (variable->is_qualified_only)
        return;
    if (!other || !syntax_list_name(c->scope->file, variable->node->start).text)
        declare_symbol(c, values, &variable->symbol);
    else if (other->kind == SYMBOL_VARIABLE)
        variable->is_ambiguous = ((struct variable *)other)->is_ambiguous = true;
}

void declare_global(struct checker *c, struct variable *variable)
{
    const struct scope *scope = c->scope;
    if (scope->pou && scope->pou->is_copy) {
        variable->section = ST_TAG_VAR_EXTERNAL;
        name_map_add(c->sema->arena, &variable->owner->names, variable->symbol.name, variable);
        return;
    }
    while (!scope->space)
        scope = scope->parent;
    variable->needs_external = variable->owner != NULL;
    variable->is_hidden = c->source->file == SOURCE_BUILT_IN;
    if (!declare_symbol(c, &scope->space->values, &variable->symbol))
        return;
    VEC_PUSH(c->sema->arena, &c->sema->globals, variable);
    if (variable->owner)
        name_map_add(c->sema->arena, &variable->owner->names, variable->symbol.name, variable);
    if (scope->space->is_list)
        publish(c, variable);
}

static bool same_text(const struct library_parameter *a, const struct library_parameter *b)
{
    return name_equal(
        name_make(a->file->source->text + a->value->start, a->value->end - a->value->start),
        name_make(b->file->source->text + b->value->start, b->value->end - b->value->start));
}

static void apply_parameter(struct sema *sema, const struct namespace *library,
                            const struct library_parameter *parameter)
{
    const struct namespace *list = name_map_get(&library->spaces, parameter->list);
    struct variable *variable =
        list && list->is_list ? name_map_get(&list->values, parameter->name) : NULL;
    struct checker c = checker_in(sema, file_scope(sema, parameter->file));
    if (!variable)
        report(&c, DIAG_UNUSED_PARAMETER, span_of(&c, parameter->value),
               "%.*s has no parameter %.*s.%.*s", NAME_ARGS(library->symbol.name),
               NAME_ARGS(parameter->list), NAME_ARGS(parameter->name));
    else if (!variable->replacement)
        variable->replacement = parameter;
    else if (!same_text(variable->replacement, parameter))
        diag_help(report(&c, DIAG_NOT_SUPPORTED, span_of(&c, parameter->value),
                         "another project gives '%.*s' a different value",
                         NAME_ARGS(variable->symbol.name)),
                  "the projects share one copy of the library; give them to stc one at a time");
}

void apply_library_parameters(struct sema *sema)
{
    for (uint32_t i = 0; i < sema->packages.count; i++) {
        const struct package_names *names = sema->packages.items[i];
        for (uint32_t j = 0; names && j < names->package->references.count; j++) {
            const struct library_reference *reference = &names->package->references.items[j];
            for (uint32_t k = 0; reference->target && k < reference->parameters.count; k++)
                apply_parameter(sema, names_of(sema, reference->target)->space,
                                &reference->parameters.items[k]);
        }
    }
}

struct namespace *missing_library(struct checker *c, struct name name)
{
    struct namespace *space = new_namespace(c->sema, name, (st_span){.file = SOURCE_BUILT_IN});
    space->missing = name;
    return space;
}

/* Adds the library's name to `list`, unless it has been reported. */
static const char *add_untold(struct checker *c, const char *list, const struct namespace *space)
{
    c->sema->shared_reports++;
    if (name_map_get(&c->sema->missing_libraries, space->missing))
        return list;

    /* A snippet's text does not last as the analysis does. */
    if (!c->is_snippet)
        name_map_add(c->sema->arena, &c->sema->missing_libraries, space->missing, c->sema);
    return arena_printf(c->arena, "%s%s%.*s", list, *list ? ", " : "", NAME_ARGS(space->missing));
}

/* Whether a library that was not given may have the unknown name. Each is reported once. */
bool blame_missing_library(struct checker *c, const st_node *name, const struct namespace *within)
{
    bool is_blamed = within && within->missing.text;
    const char *untold = is_blamed ? add_untold(c, "", within) : "";
    for (const struct scope *scope = within ? NULL : c->scope; scope; scope = scope->parent) {
        for (uint32_t i = 0; i < scope->usings.count; i++) {
            if (scope->usings.items[i]->missing.text) {
                is_blamed = true;
                untold = add_untold(c, untold, scope->usings.items[i]);
            }
        }
    }
    if (!*untold)
        return is_blamed;
    bool several = strchr(untold, ',');
    diag_help(report(c, DIAG_MISSING_LIBRARY, span_of(c, name),
                     "'%.*s' is unknown, and the %s %s %s missing", NAME_ARGS(name_at(c, name)),
                     several ? "libraries" : "library", untold, several ? "are" : "is"),
              "give stc the sources too; other names that may come from there are not reported");
    return true;
}

/* For a qualifier that no project refers to. */
void report_missing_library(struct checker *c, const st_node *name)
{
    if (*add_untold(c, "", missing_library(c, name_at(c, name))))
        diag_help(report(c, DIAG_MISSING_LIBRARY, span_of(c, name),
                         "the library or namespace %.*s is missing", NAME_ARGS(name_at(c, name))),
                  "give stc its sources too; other names from it are not reported");
}
