/* What a scenario file refers to: golden traces, and the POUs that model the plant or stand in for
 * others. */
#include "tools/tool.h"

cJSON *parse_test_file(GBytes *bytes)
{
    if (!bytes)
        return NULL;

    /* It may have comments, and a comma after a last item. */
    g_autofree char *text = text_of(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    cJSON_Minify(text);
    g_autoptr(GRegex) last_comma =
        g_regex_new("\"(?:[^\"\\\\]++|\\\\.)*+\"(*SKIP)(*F)|,(?=[]}])", 0, 0, NULL);
    g_autofree char *strict = g_regex_replace_literal(last_comma, text, -1, 0, "", 0, NULL);
    cJSON *file = json_parse(strict);
    if (!cJSON_IsArray(json_get(file, "scenarios")))
        g_clear_pointer(&file, cJSON_Delete);
    return file;
}

/* The text as a row of a table of cases makes it. */
static char *fill_in(const char *text, const cJSON *row)
{
    GString *filled = g_string_new(text);
    const cJSON *cells = cJSON_IsObject(row) ? row : NULL;
    JSON_EACH (cell, cells) {
        g_autofree char *mark = g_strdup_printf("${%s}", cell->string);
        g_autofree char *value = json_as_text(cell);
        g_string_replace(filled, mark, value, 0);
    }
    return g_string_free(filled, false);
}

/* Every member is looked at, since a key may be given twice or come from the table. */
static bool check_golden(const char *root, const char *folder, const cJSON *row,
                         const cJSON *object, const char *key, GError **error)
{
    const cJSON *members = cJSON_IsObject(object) ? object : NULL;
    JSON_EACH (member, members) {
        g_autofree char *its_key = fill_in(member->string, row);
        if (!g_str_equal(its_key, key))
            continue;
        g_autofree char *name = cJSON_IsString(member) ? fill_in(member->valuestring, row) : NULL;
        if (name && *name == '{')
            return fail(error, "a table can give a golden trace only its name");
        if (name && !tree_reaches(root, folder, name))
            return fail(error, "the golden trace %s is outside the project", name);
        if (!name && !check_golden(root, folder, row, member, "file", error))
            return false;
    }
    return true;
}

bool check_golden_paths(const char *root, const char *name, GBytes *bytes, GError **error)
{
    g_autoptr(cJSON) file = parse_test_file(bytes);
    g_autofree char *path = g_build_filename(root, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    JSON_EACH (scenario, json_get(file, "scenarios")) {
        const cJSON *cases = json_get(scenario, "cases");
        bool is_inside = check_golden(root, folder, NULL, scenario, "golden", error);
        JSON_EACH (row, cases)
            is_inside = is_inside && check_golden(root, folder, row, scenario, "golden", error);
        if (!is_inside) {
            g_prefix_error(error, "%s: ", name);
            return false;
        }
    }
    return true;
}

char *pou_text(const struct workspace *workspace, const char *name)
{
    char *text = workspace_part_text(workspace, name);
    return text ? text : g_strdup("");
}

static void add_model(cJSON *models, const struct workspace *workspace, const char *name)
{
    g_autofree char *text = name ? pou_text(workspace, name) : NULL;
    if (text)
        json_set_text(models, name, "%s", text);
}

void add_models(cJSON *models, const struct workspace *workspace, const char *name)
{
    g_autoptr(cJSON) file =
        is_test_name(name) ? parse_test_file(workspace_file(workspace, name)) : NULL;
    const cJSON *plant = json_get(file, "plant");
    add_model(models, workspace, json_string(plant, "pou", cJSON_GetStringValue(plant)));
    JSON_EACH (stand_in, json_get(file, "stand_ins"))
        add_model(models, workspace, cJSON_GetStringValue(stand_in));
}

static cJSON *all_models(const struct workspace *workspace)
{
    cJSON *models = cJSON_CreateObject();
    for (GTreeNode *node = g_tree_node_first(workspace->files); node; node = g_tree_node_next(node))
        add_models(models, workspace, g_tree_node_key(node));
    return models;
}

static bool is_used_by_code(const struct workspace *workspace, const cJSON *models,
                            const char *name)
{
    g_autoptr(st_index) index = NULL;
    const st_symbol *symbol = NULL;
    st_references uses = {0};
    if (st_index_new(&index, workspace->project, NULL) == ST_OK &&
        st_index_find(&symbol, index, name, NULL) == ST_OK)
        st_index_references(&uses, index, symbol, NULL);
    for (size_t i = 0; i < uses.count; i++) {
        const st_symbol *user = uses.items[i].within;
        while (user && !cJSON_GetObjectItem(models, user->name))
            user = user->parent;
        if (!user && uses.items[i].use != ST_USE_DECLARATION)
            return true;
    }
    return false;
}

void judge_models(cJSON *evidence, struct task *task)
{
    g_autoptr(cJSON) models = all_models(task->workspace);
    g_autoptr(cJSON) old_models = all_models(task->baseline);
    JSON_EACH (model, models) {
        g_autofree char *before = pou_text(task->baseline, model->string);
        if (!g_str_equal(before, model->valuestring) &&
            !cJSON_GetObjectItem(old_models, model->string) &&
            (*before || is_used_by_code(task->workspace, models, model->string)))
            json_append_text(evidence, "problems",
                             "%s is changed code of the project, and so cannot serve as a plant or "
                             "a stand-in, which need no coverage",
                             model->string);
    }
}
