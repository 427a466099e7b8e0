#include "tools.h"

#include <glib.h>

#include "base/random.h"

enum { PLACES = 6, RENDERED_FINDINGS = 4 };

static void format_file(st_project *project, size_t number, const st_format_options *options)
{
    st_formatted once, twice;
    st_error error = {0};
    if (!accepted(st_project_format(&once, project, number, options, &error), &error))
        return;
    g_autofree char *name = g_strdup(st_project_file(project, number)->name);
    REQUIRE_OK(st_project_set_source(project, name, once.text, once.length, NULL));
    REQUIRE(st_project_format(&twice, project, number, options, &error) == ST_OK, "%s",
            error.message);
    REQUIRE(!twice.changed, "formatted once:\n%s\nand twice:\n%s", once.text, twice.text);
    st_formatted_free(&once);
    st_formatted_free(&twice);
}

void try_format(st_project *project, uint64_t *random)
{
    st_format_options options = {.indent = random_below(random, ST_INDENT_TABS + 1),
                                 .width = random_below(random, 9)};
    for (size_t i = 0; i < st_project_file_count(project); i++)
        format_file(project, i, &options);
}

void try_lint(st_project *project, st_lint *lint)
{
    st_error error = {0};
    const st_diag *finding = NULL;
    bool has_run = accepted(st_lint_run(lint, project, &error), &error);
    for (size_t i = 0; has_run && (finding = st_lint_finding(lint, i)); i++) {
        st_lint_place place;
        const char *rendered = NULL;
        REQUIRE_OK(st_lint_locate(&place, lint, finding->span));
        if (finding->span.file < st_project_file_count(project))
            require_span(project, finding->span);
        require_utf8(finding->message);
        if (i < RENDERED_FINDINGS)
            REQUIRE_OK(st_lint_render(&rendered, lint, finding, false));
        require_utf8(rendered);
    }
    st_lint_free(lint);
}

static void require_symbol(const st_project *project, const st_symbol *symbol)
{
    require_utf8(symbol->path);
    require_utf8(symbol->type);
    require_utf8(symbol->comment);
    if (symbol->in_source) {
        require_span(project, symbol->name_span);
        require_span(project, symbol->span);
    }
}

static void require_references(const st_project *project, st_references references)
{
    for (size_t i = 0; i < references.count; i++) {
        require_span(project, references.items[i].span);
        require_symbol(project, references.items[i].symbol);
        st_reference_callee(&references.items[i]);
    }
}

static void ask_at(st_project *project, st_index *index, uint32_t file, uint32_t offset)
{
    st_completions completions;
    REQUIRE_OK(st_index_complete(&completions, index, file, offset, NULL));
    for (size_t i = 0; i < completions.count; i++)
        require_utf8(completions.items[i].name);
    if (completions.count > 0)
        require_span(project, completions.replaced);

    st_signature signature;
    REQUIRE_OK(st_index_signature(&signature, index, file, offset, NULL));
    REQUIRE(!signature.callee || signature.active == SIZE_MAX ||
                signature.active < signature.parameters.count,
            "there is no parameter %zu", signature.active);

    const st_reference *reference = NULL;
    REQUIRE_OK(st_index_at(&reference, index, file, offset, NULL));
    if (!reference)
        return;
    st_references uses;
    st_symbols implementers;
    REQUIRE_OK(st_index_uses(&uses, index, reference->symbol, NULL));
    require_references(project, uses);
    REQUIRE_OK(st_index_implementers(&implementers, index, reference->symbol, NULL));
}

static st_walk visit_instance(const st_symbol *instance, size_t depth, void *project)
{
    require_symbol(project, instance);
    return depth < 4 ? ST_WALK_CONTINUE : ST_WALK_SKIP;
}

static void try_rename(st_project *project, st_index *index, const st_symbol *symbol)
{
    st_spans spans;
    st_error error = {0};
    if (accepted(st_index_rename(&spans, index, symbol, "renamed", &error), &error))
        for (size_t i = 0; i < spans.count; i++)
            require_span(project, spans.items[i]);
}

static void try_grounding(st_index *index, const st_symbol *symbol)
{
    enum { BUDGET = 1000 };
    st_grounding *grounding = NULL;
    st_error error = {0};
    const char *requirement = symbol->comment ? symbol->comment : symbol->path;
    if (!accepted(st_grounding_new(&grounding, index, requirement, BUDGET, &error), &error))
        return;
    size_t length = 0;
    const st_ground_item *item = NULL;
    for (size_t i = 0; (item = st_grounding_item(grounding, i)); i++) {
        require_utf8(item->text);
        length += strlen(item->text);
    }
    REQUIRE(length <= BUDGET, "the grounding takes %zu bytes", length);
    st_grounding_free(grounding);
}

/* Returns the part's old text, or NULL if the request is refused. */
static char *edit(st_project *project, st_edit_request request)
{
    request.scope = request.file ? &request.file : &request.name;
    request.scope_count = 1;
    st_edit *prepared = NULL;
    st_error error = {0};
    if (!accepted(st_edit_prepare(&prepared, project, &request, &error), &error))
        return NULL;
    const st_edit_result *result = st_edit_get_result(prepared);
    require_utf8(result->reason);
    require_utf8(result->old_text);
    for (size_t i = 0; i < result->place_count; i++)
        require_utf8(result->places[i].message);
    char *text = result->refusal == ST_EDIT_ACCEPTED ? g_strdup(result->old_text) : NULL;
    st_edit_free(prepared);
    return text;
}

/* The part is put back with a piece of it cut out or doubled, or is added under another name. */
static void try_edit(st_project *project, const char *path, uint64_t *random)
{
    st_edit_request request = {.name = path, .body_only = random_below(random, 4) == 0};
    g_autofree char *shown = edit(project, request);
    if (!shown)
        return;
    glong length = g_utf8_strlen(shown, -1);
    glong cut = (glong)random_below(random, length + 1);
    glong resume = random_below(random, 2) ? cut : (glong)random_below(random, length + 1);
    g_autofree char *head = g_utf8_substring(shown, 0, cut);
    g_autoptr(GString) text = g_string_new(head);
    g_string_append(text, g_utf8_offset_to_pointer(shown, resume));

    g_autofree char *new_path = g_strconcat(path, "2", NULL);
    request.action = random_below(random, 3) ? ST_EDIT_REPLACE : ST_EDIT_ADD;
    if (request.action == ST_EDIT_ADD) {
        const char *dot = strrchr(path, '.');
        size_t start = dot ? (size_t)(dot + 1 - path) : 0;
        g_string_replace(text, path + start, new_path + start, 1);
        request.name = new_path;
        request.file = st_project_file(project, 0)->name;
    }
    request.text = text->str;
    g_free(edit(project, request));
}

static void try_symbol(st_project *project, st_index *index, const st_symbol *symbol,
                       uint64_t *random)
{
    uint64_t choice = random_below(random, 6);
    if (choice == 0)
        try_rename(project, index, symbol);
    else if (choice == 1)
        try_grounding(index, symbol);
    else
        try_edit(project, symbol->path, random);
}

void try_index(st_project *project, uint64_t *random)
{
    if (st_project_file_count(project) == 0)
        return;
    uint32_t file = random_below(random, st_project_file_count(project));
    st_index *index = NULL;
    st_symbols symbols, io;
    st_references references;
    REQUIRE_OK(st_index_new(&index, project, NULL));
    REQUIRE_OK(st_index_file_references(&references, index, file, NULL));
    require_references(project, references);
    for (int i = 0; i < PLACES; i++)
        ask_at(project, index, file,
               random_below(random, st_project_file(project, file)->length + 1));
    REQUIRE_OK(st_index_io(&io, index, NULL));
    REQUIRE_OK(st_index_walk_instances(index, visit_instance, project, NULL));

    REQUIRE_OK(st_index_symbols(&symbols, index, file, NULL));
    for (size_t i = 0; i < symbols.count; i++)
        require_symbol(project, symbols.items[i]);
    if (symbols.count > 0)
        try_symbol(project, index, symbols.items[random_below(random, symbols.count)], random);
    st_index_free(index);
}
