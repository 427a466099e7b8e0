/* Jobs that read, judge and change sources. */
#include <string.h>

#include "job_kit.h"

static void parse(struct outcome *out, st_project *project)
{
    const st_file *file = st_project_file(project, 0);
    st_tree *tree = NULL;
    const st_token *tokens = NULL;
    size_t count = 0;
    if (TRY_BARE(st_tree_parse, &tree, file->name, file->text, file->length - 20, file->dialect) &&
        TRY_BARE(st_tree_tokens, &tokens, &count, tree))
        note(out, "%zu tokens: %s", count, st_tree_diag(tree, 0)->message);
    st_tree_free(tree);
}

static void check(struct outcome *out, st_project *project)
{
    static const char text[] =
        "PROGRAM p VAR speed : INT; d : Drive; END_VAR sped := 1; END_PROGRAM "
        "FUNCTION_BLOCK Fake END_FUNCTION_BLOCK";
    const char *rendered = NULL;
    const st_code *code = NULL;
    st_position at;
    if (TRY(st_project_set_source, project, "p.st", text, sizeof text - 1) &&
        TRY(st_project_check_syntax, project) &&
        TRY(st_project_remove_source, project, PLANT "/oven.st") &&
        TRY(st_project_set_stand_ins, project, &((st_stand_in){"Drive", "Fake"}), 1) &&
        TRY(st_project_check, project)) {
        const st_diag *diag = st_project_diag(project, 0);
        if (TRY_BARE(st_project_position, &at, project, diag->span.file, diag->span.start) &&
            TRY(st_code_find, &code, diag->code) &&
            TRY_BARE(st_project_render, &rendered, project, diag, true))
            note(out, "%u %s", at.column, rendered);
    }
}

static void load_twincat(struct outcome *out, st_project *project)
{
    if (TRY(st_project_add_path, project,
            PLANT "/../../forms/samples/twincat/Tools/Tools.plcproj") &&
        TRY(st_project_check, project))
        note(out, "%zu files, %zu errors", st_project_file_count(project),
             st_project_diag_count(project, ST_SEVERITY_ERROR));
}

static st_walk note_instance(const st_symbol *instance, size_t depth, void *context)
{
    note(context, "%s at %zu, ", instance->path, depth);
    return ST_WALK_CONTINUE;
}

static void explore(struct outcome *out, st_project *project)
{
    const char *text = st_project_file(project, 0)->text;
    st_index *index = NULL;
    const st_reference *timer = NULL;
    st_symbols symbols = {0};
    st_symbols heirs = {0};
    st_references names = {0};
    st_references uses = {0};
    const st_node *root = NULL;
    const char *type = NULL;
    const char *source = NULL;
    uint32_t offset = 0;
    if (TRY(st_index_new, &index, project) && TRY(st_index_symbols, &symbols, index, 0) &&
        TRY(st_index_at, &timer, index, 0, (uint32_t)(strstr(text, "TON") - text)) &&
        TRY(st_index_file_references, &names, index, 0) &&
        TRY(st_index_references, &uses, index, timer->symbol) &&
        TRY(st_index_implementers, &heirs, index, timer->symbol) &&
        TRY(st_index_walk_instances, index, note_instance, out) &&
        TRY(st_index_tree, &root, index, 0) && TRY(st_index_type_of, &type, index, 0, root) &&
        TRY(st_index_built_in_source, &source, &offset, index, timer->symbol))
        note(out, "%zu %zu %zu %zu %s", symbols.count, names.count, uses.count, heirs.count,
             source + offset);
    st_index_free(index);
}

static void browse(struct outcome *out, st_project *project)
{
    const char *text = st_project_file(project, 0)->text;
    uint32_t in_call = (uint32_t)(strstr(text, "start, PT") - text) + 2;
    st_index *index = NULL;
    const st_symbol *symbol = NULL;
    st_references uses = {0};
    st_symbols io = {0};
    st_completions completions = {0};
    st_signature signature = {0};
    st_spans spans = {0};
    if (TRY(st_index_new, &index, project) && TRY(st_index_find, &symbol, index, "Oven.state") &&
        TRY(st_index_uses, &uses, index, symbol) && TRY(st_index_io, &io, index) &&
        TRY(st_index_complete, &completions, index, 0, in_call) &&
        TRY(st_index_signature, &signature, index, 0, in_call) &&
        TRY(st_index_rename, &spans, index, symbol, "step"))
        note(out, "%zu uses, %zu located, %zu parameters, %zu renamed, %zu completions", uses.count,
             io.count, signature.parameters.count, spans.count, completions.count);
    st_index_free(index);
}

static void ground(struct outcome *out, st_project *project)
{
    st_index *index = NULL;
    st_grounding *grounding = NULL;
    if (TRY(st_index_new, &index, project) &&
        TRY(st_grounding_new, &grounding, index, "switching the heaters off", 2000))
        for (size_t i = 0; st_grounding_item(grounding, i); i++)
            note(out, "%s\n", st_grounding_item(grounding, i)->text);
    st_grounding_free(grounding);
    st_index_free(index);
}

static void note_findings(struct outcome *out, st_lint *lint, st_project *project)
{
    const char *text = NULL;
    st_lint_place place;
    if (!TRY(st_lint_run, lint, project))
        return;
    for (size_t i = 0; st_lint_finding(lint, i); i++)
        if (TRY_BARE(st_lint_locate, &place, lint, st_lint_finding(lint, i)->span) &&
            TRY_BARE(st_lint_render, &text, lint, st_lint_finding(lint, i), false))
            note(out, "%u %s", place.start.line, text);
    for (size_t i = 0; TRY_BARE(st_lint_declare_tag, &text, lint, i) && text; i++)
        note(out, "%s\n", text);
}

static void lint_with(struct outcome *out, st_project *project, const char *tags)
{
    st_lint *lint = NULL;
    if (TRY(st_lint_new, &lint) && TRY(st_lint_add_tags, lint, tags))
        note_findings(out, lint, project);
    st_lint_free(lint);
}

static void lint_with_settings(struct outcome *out, st_project *project)
{
    st_lint *lint = NULL;
    if (TRY(st_lint_new, &lint) && TRY(st_lint_configure, lint, PLANT "/site"))
        note_findings(out, lint, project);
    st_lint_free(lint);
}

static void lint_with_xml(struct outcome *out, st_project *project)
{
    lint_with(out, project, PLANT "/tags.xml");
}

static void lint_with_csv(struct outcome *out, st_project *project)
{
    lint_with(out, project, PLANT "/tags.csv");
}

static void lint_with_workbook(struct outcome *out, st_project *project)
{
    lint_with(out, project, PLANT "/tags.xlsx");
}

static void format_and_edit(struct outcome *out, st_project *project)
{
    st_formatted formatted = {0};
    st_edit *edit = NULL;
    st_edit_request request = {.action = ST_EDIT_ADD, .name = "Oven.door", .text = "door : BOOL;"};
    request.scope = (const char *[]){"Oven"};
    request.scope_count = 1;
    if (TRY(st_project_format, &formatted, project, 0, NULL) &&
        TRY(st_edit_prepare, &edit, project, &request)) {
        st_text source = st_edit_get_result(edit)->source;
        note(out, "%s%.*s", formatted.text, (int)source.length, source.bytes ? source.bytes : "");
    }
    st_edit_free(edit);
    st_formatted_free(&formatted);
}

static void rewrite(struct outcome *out, st_project *project)
{
    char path[PATH_SIZE];
    st_formatted formatted = {0};
    write_own_file(path, "st", "PROGRAM p VAR n:INT; END_VAR n:=1; END_PROGRAM\n");
    if (TRY(st_project_add_path, project, path) &&
        TRY(st_project_format, &formatted, project, 1, NULL) &&
        TRY(st_formatted_save, &formatted, project, 1))
        note_file(out, path);
    st_formatted_free(&formatted);
}

static void edit_on_disk(struct outcome *out, st_project *project)
{
    char path[PATH_SIZE];
    st_edit *edit = NULL;
    st_edit_request request = {.action = ST_EDIT_REPLACE,
                               .name = "p",
                               .body_only = true,
                               .text = "n := 2;",
                               .scope = (const char *[]){"p"},
                               .scope_count = 1};
    write_own_file(path, "st", "PROGRAM p VAR n : INT; END_VAR\nn := 1;\nEND_PROGRAM\n");
    if (TRY(st_project_add_path, project, path) && TRY(st_edit_prepare, &edit, project, &request) &&
        TRY(st_edit_write, edit)) {
        note_file(out, path);
        note(out, "%s", st_project_file(project, 1)->text);
    }
    st_edit_free(edit);
}

const struct job source_jobs[] = {
    {"parse", parse, "expected ';'", NULL},
    {"check", check, "speed", NULL},
    {"load TwinCAT", load_twincat, "0 errors", "libexpat"},
    {"explore", explore, "Oven.delay at 1", NULL},
    {"browse", browse, "4 uses, 1 located, 4 parameters, 4 renamed", NULL},
    {"ground", ground, "heater", NULL},
    {"lint with CSV", lint_with_csv, "spare", "libcsv"},
    {"lint with XML", lint_with_xml, "spare", "libexpat"},
    {"lint with a workbook", lint_with_workbook, "spare", "libexpat"},
    {"lint with settings", lint_with_settings, "P_.*", "libcjson"},
    {"format and edit", format_and_edit, "door : BOOL;", NULL},
    {"rewrite", rewrite, "n := 1;", NULL},
    {"edit on disk", edit_on_disk, "n := 2;", NULL},
    {0},
};
