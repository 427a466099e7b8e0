/* Finding the POU that a user names as the one to run. */
#include "sema/checker.h"
#include "sema/tcunit.h"

static struct pou *find_declared(struct sema *sema, const char *path)
{
    const struct namespace *space = &sema->root;
    struct pou *pou = pou_of_symbol(namespace_find(space, name_of(path), WANT_POU | WANT_TYPE));
    for (const char *dot = NULL; !pou && space && (dot = strchr(path, '.')); path = dot + 1) {
        space = name_map_get(&space->spaces, name_make(path, (size_t)(dot - path)));
        pou = space ? pou_of_symbol(namespace_find(space, name_of(dot + 1), WANT_POU | WANT_TYPE))
                    : NULL;
    }
    return pou;
}

/* A name that is unique needs no qualifier, and an application's comes before a library's. */
static struct pou *find_unqualified(struct sema *sema, struct name name, bool in_libraries)
{
    struct pou *found = NULL;
    for (uint32_t i = 0; i < sema->pous.count; i++) {
        struct pou *pou = sema->pous.items[i];
        if (pou->is_built_in || pou->is_copy || pou->owner || pou->kind == ST_NODE_INTERFACE ||
            pou->subject ||
            (!in_libraries && pou->scope.package && pou->scope.package->is_referenced) ||
            pou->made || !name_equal(pou->symbol.name, name))
            continue;
        if (found)
            return NULL;
        found = pou;
    }
    return found;
}

struct pou *sema_find_pou(struct sema *sema, const char *name)
{
    struct pou *pou = find_declared(sema, name);
    if (!pou)
        pou = find_unqualified(sema, name_of(name), false);
    if (!pou)
        pou = find_unqualified(sema, name_of(name), true);
    if (pou)
        return pou;
    const struct dialect *dialect = sema->file_count && sema->files[0]
                                        ? sema->files[0]->source->dialect
                                        : dialect_for(ST_DIALECT_AUTO, NULL);
    if (strcmp(name, TCUNIT_RUNNER) == 0)
        dialect = dialect_for(ST_DIALECT_CODESYS, NULL);
    pou = pou_of_symbol(library_find(sema, dialect, name_of(name), WANT_POU | WANT_TYPE));
    sema_check_additions(sema);
    return pou;
}
