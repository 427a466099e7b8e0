/* What the editor shows as one types: tokens, diagnostics and lint findings. Places are lines and
 * columns from 1, and tokens are counted in UTF-16 units, as the page's strings are. */
#include "serve/workbench.h"

#include "tools/tools.h"

enum { MOST_PROBLEMS = 500 };

static int64_t utf16_length(const char *text, const char *end)
{
    int64_t length = 0;
    for (; text < end; text = g_utf8_next_char(text))
        length += g_utf8_get_char(text) > UINT16_MAX ? 2 : 1;
    return length;
}

/* A list of [start, end, kind], in order. */
static void add_tokens(cJSON *reply, const char *name, const char *text, st_dialect dialect)
{
    cJSON *list = cJSON_AddArrayToObject(reply, "tokens");
    g_autoptr(st_tree) tree = NULL;
    const st_token *tokens = NULL;
    size_t count = 0;
    size_t length = strlen(text);
    if (!st_is_source_name(name) || st_tree_parse(&tree, name, text, length, dialect) != ST_OK ||
        st_tree_tokens(&tokens, &count, tree) != ST_OK)
        return;
    uint32_t done = 0;
    int64_t units = 0;
    for (size_t i = 0; i < count; i++) {
        st_span span = st_tree_locate(tree, tokens[i].span);
        if (span.start < done || span.end > length || tokens[i].kind == ST_TOKEN_NAME ||
            tokens[i].kind == ST_TOKEN_SYMBOL)
            continue;
        cJSON *token = cJSON_CreateArray();
        units += utf16_length(text + done, text + span.start);
        cJSON_AddItemToArray(token, cJSON_CreateNumber((double)units));
        units += utf16_length(text + span.start, text + span.end);
        cJSON_AddItemToArray(token, cJSON_CreateNumber((double)units));
        cJSON_AddItemToArray(token, cJSON_CreateString(st_token_kind_name(tokens[i].kind)));
        cJSON_AddItemToArray(list, token);
        done = span.end;
    }
}

static void add_problem(cJSON *list, const char *root, const st_diag *diag, st_lint_place place)
{
    if (cJSON_GetArraySize(list) == MOST_PROBLEMS)
        return;
    cJSON *problem = json_append_object(list);
    const char *name = place.file ? tree_name(root, place.file) : "";

    json_set_text(problem, "file", "%s", name);
    json_set_int(problem, "line", place.start.line);
    json_set_int(problem, "column", place.start.column);
    json_set_int(problem, "end_line", place.end.line);
    json_set_int(problem, "end_column", place.end.column);
    json_set_text(problem, "severity", "%s", st_severity_name(diag->severity));
    json_set_text(problem, "code", "%s", diag->code);
    json_set_flag(problem, "is_lint", st_lint_is_rule(diag->code));
    json_set_text(problem, "message", "%s", diag->message);
    json_set_text(problem, "help", "%s", diag->help ? diag->help : "");
}

static void add_diagnostics(cJSON *reply, const struct workspace *workspace)
{
    st_project *project = workspace->project;
    cJSON *list = cJSON_AddArrayToObject(reply, "problems");
    const st_diag *diag = NULL;
    for (size_t i = 0; (diag = st_project_diag(project, i)); i++) {
        const st_file *file = st_project_file(project, diag->span.file);
        st_lint_place place = {.file = file ? file->name : NULL};
        st_project_position(&place.start, project, diag->span.file, diag->span.start);
        st_project_position(&place.end, project, diag->span.file, diag->span.end);
        add_problem(list, workspace->root, diag, place);
    }
}

/* Lint takes the project's own settings or none, as it does for the gate. */
static void add_findings(cJSON *reply, const struct workspace *workspace)
{
    cJSON *list = json_get(reply, "problems");
    g_autoptr(GError) cause = NULL;
    g_autoptr(st_lint) lint = run_lint(workspace, &cause);
    const st_diag *diag = NULL;
    if (!lint) {
        json_set_text(reply, "lint_error", "%s", cause->message);
        return;
    }
    bool has_errors = st_project_diag_count(workspace->project, ST_SEVERITY_ERROR) > 0;
    for (size_t i = 0; (diag = st_lint_finding(lint, i)); i++) {
        st_lint_place place = {0};
        st_lint_locate(&place, lint, diag->span);
        bool repeats_error = has_errors && g_str_equal(diag->code, "not-linted");
        if (st_lint_is_rule(diag->code) && !repeats_error)
            add_problem(list, workspace->root, diag, place);
    }
}

/* Those that the simulator can run. */
static void add_pous(cJSON *reply, st_project *project)
{
    cJSON *list = cJSON_AddArrayToObject(reply, "pous");
    g_autoptr(st_index) index = NULL;
    st_symbols symbols = {0};
    if (st_index_new(&index, project, NULL) != ST_OK)
        return;
    for (uint32_t file = 0; file < st_project_file_count(project); file++) {
        bool has_symbols = st_index_symbols(&symbols, index, file, NULL) == ST_OK;
        for (size_t i = 0; has_symbols && i < symbols.count; i++) {
            st_symbol_kind kind = symbols.items[i]->kind;
            if (kind != ST_SYMBOL_PROGRAM && kind != ST_SYMBOL_FUNCTION_BLOCK &&
                kind != ST_SYMBOL_FUNCTION && kind != ST_SYMBOL_CONFIGURATION)
                continue;
            cJSON *pou = json_append_object(list);
            json_set_text(pou, "name", "%s", symbols.items[i]->path);
            json_set_text(pou, "kind", "%s", st_symbol_kind_name(kind));
        }
    }
    const char *entry = st_project_get_settings(project)->pou;
    if (entry)
        json_set_text(reply, "entry", "%s", entry);
}

bool handle_check(struct web_call *call, GError **error)
{
    g_autoptr(workspace_t) workspace = request_workspace(call, error);
    st_error cause;
    if (!workspace)
        return false;
    const char *name = json_string(call->body, "file", "");
    const st_file *file =
        st_project_file(workspace->project, (size_t)workspace_source(workspace, name));
    add_tokens(call->reply, name, json_string(json_get(call->body, "drafts"), name, ""),
               file ? file->dialect : ST_DIALECT_AUTO);
    json_set_flag(call->reply, "left_out", st_is_source_name(name) && !file);
    if (st_project_check(workspace->project, &cause) != ST_OK)
        return fail_as(error, &cause);
    add_diagnostics(call->reply, workspace);
    add_findings(call->reply, workspace);
    add_pous(call->reply, workspace->project);

    /* The page restarts its simulation when this changes. */
    g_autofree char *drafts = json_print(json_get(call->body, "drafts"));
    g_autofree char *all = g_strconcat(workspace->code_hash, drafts, NULL);
    g_autofree char *version = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    json_set_text(call->reply, "version", "%s", version);
    return true;
}
