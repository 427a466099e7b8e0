/* What an editor does with sources: check, lint, the index's questions and bounded edits. A project
 * that has been edited must give the diagnostics of one that is loaded afresh. */
#include <glib.h>

#include "base/random.h"
#include "tools.h"

static char *list_diags(st_project *project)
{
    REQUIRE_OK(st_project_check(project, NULL));
    GString *list = g_string_new("");
    const st_diag *diag = NULL;
    for (size_t i = 0; (diag = st_project_diag(project, i)); i++)
        g_string_append_printf(list, "%u:%u..%u %s\n", diag->span.file, diag->span.start,
                               diag->span.end, diag->message);
    return g_string_free(list, false);
}

/* Takes a few bytes out of a file, as a user might, and puts them back. */
static void require_same_after_edit(st_project *project, uint64_t *random)
{
    const st_file *file =
        st_project_file(project, random_below(random, st_project_file_count(project)));
    g_autofree char *name = g_strdup(file->name);
    g_autoptr(GString) whole = g_string_new_len(file->text, (gssize)file->length);
    g_autoptr(GString) cut = g_string_new_len(file->text, (gssize)file->length);
    size_t start = random_below(random, cut->len + 1), length = random_below(random, 12);
    g_string_erase(cut, (gssize)start, (gssize)MIN(length, cut->len - start));

    g_autofree char *fresh = list_diags(project);
    REQUIRE_OK(st_project_set_source(project, name, cut->str, cut->len, NULL));
    REQUIRE_OK(st_project_check(project, NULL));
    REQUIRE_OK(st_project_set_source(project, name, whole->str, whole->len, NULL));
    g_autofree char *again = list_diags(project);
    REQUIRE(strcmp(fresh, again) == 0, "at first:\n%safter an edit at %zu+%zu and back:\n%s", fresh,
            start, length, again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input;
    input_split(&input, data, size);
    st_project *project = input_project(&input);
    REQUIRE_OK(st_project_check(project, NULL));
    require_sound_diags(project);
    if (st_project_file_count(project) > 0 && random_below(&input.random, 3) == 0)
        require_same_after_edit(project, &input.random);

    st_lint *lint = NULL;
    REQUIRE_OK(st_lint_new(&lint, NULL));
    try_lint(project, lint);
    try_index(project, &input.random);
    st_project_free(project);
    input_free(&input);
    return 0;
}
