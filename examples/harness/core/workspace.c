#include "core/workspace.h"

#include <stdlib.h>

#include "base/diff.h"

bool is_test_name(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(basename(name), -1);
    return g_str_has_suffix(lower, ".test.json") || g_str_has_suffix(lower, ".plan.json") ||
           g_str_equal(lower, "plan.json");
}

bool is_tracked_name(const char *name)
{
    static const char *const endings[] = {".json", ".csv", ".tsv",    ".vcd",
                                          ".xlsx", ".xml", ".plcproj"};
    g_autofree char *lower = g_ascii_strdown(name, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(lower, endings[i]))
            return true;
    return st_is_source_name(name);
}

static cJSON *read_settings(const char *root)
{
    g_autoptr(GBytes) bytes = tree_read(root, SETTINGS_FILE, NULL);
    g_autofree char *text =
        bytes ? text_of(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
    return json_parse(text);
}

GPtrArray *settings_paths_outside(const char *root, const cJSON *names)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    JSON_EACH (name, names) {
        g_autofree char *path =
            g_canonicalize_filename(cJSON_IsString(name) ? name->valuestring : ".", root);
        if (tree_name(root, path) == path && !g_str_equal(path, root))
            g_ptr_array_add(paths, g_steal_pointer(&path));
    }
    return paths;
}

static bool may_load(const struct workspace *workspace, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *inside = real ? tree_path(workspace->root, path, NULL) : NULL;
    for (guint i = 0; real && !inside && i < workspace->libraries->len; i++) {
        g_autofree char *library = realpath(workspace->libraries->pdata[i], NULL);
        if (library && (g_str_equal(library, real) || tree_name(library, real) != real))
            return true;
    }
    return inside != NULL;
}

static bool has_sources(const char *root)
{
    g_autoptr(GPtrArray) names = tree_list(root);
    for (guint i = 0; i < names->len; i++)
        if (st_is_source_name(names->pdata[i]))
            return true;
    return false;
}

/* `left_out` may be NULL. */
static st_project *load_project(const struct workspace *workspace, GPtrArray *left_out,
                                GError **error)
{
    g_autoptr(st_project) project = NULL;
    g_autofree char *settings = tree_path(workspace->root, SETTINGS_FILE, error);
    st_error cause = {0};
    if (!settings)
        return NULL;
    if (st_project_new(&project, NULL, &cause) == ST_OK)
        st_project_add_path(project, workspace->root, &cause);

    /* A new project starts as an empty folder. */
    if (cause.status != ST_OK &&
        (cause.status != ST_ERROR_NOT_FOUND || has_sources(workspace->root))) {
        fail_as(error, &cause);
        return NULL;
    }
    for (size_t i = st_project_file_count(project); i-- > 0;) {
        g_autofree char *path = g_strdup(st_project_file(project, i)->name);
        if (may_load(workspace, path))
            continue;
        if (left_out)
            g_ptr_array_add(left_out, g_strdup(tree_name(workspace->root, path)));
        st_project_remove_source(project, path, NULL);
    }
    return g_steal_pointer(&project);
}

st_project *workspace_reload(const struct workspace *workspace, GError **error)
{
    return load_project(workspace, NULL, error);
}

static bool add_file(struct workspace *workspace, const char *given, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(given, workspace->root);
    const char *name = tree_name(workspace->root, path);
    if (workspace_file(workspace, name))
        return true;
    GBytes *bytes = tree_read(workspace->root, name, error);
    if (bytes)
        g_tree_insert(workspace->files, g_strdup(name), bytes);
    return bytes != NULL;
}

static void digest(GChecksum *sum, const char *name, const void *bytes, size_t length)
{
    g_autofree char *heading = g_strdup_printf("%zu %zu %s", length, strlen(name), name);
    g_checksum_update(sum, (const guchar *)heading, -1);
    if (length > 0)
        g_checksum_update(sum, bytes, (gssize)length);
}

static gboolean digest_file(void *name, void *bytes, void *sum)
{
    digest(sum, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return false;
}

const cJSON *workspace_lint_settings(const struct workspace *workspace)
{
    return json_get(workspace->settings, "lint");
}

/* One that cannot be read is for lint to report. */
static void read_tag_lists(struct workspace *workspace)
{
    const cJSON *names = json_get(workspace_lint_settings(workspace), "tags");
    JSON_EACH (name, names)
        if (cJSON_IsString(name))
            add_file(workspace, name->valuestring, NULL);

    g_autoptr(GPtrArray) paths = settings_paths_outside(workspace->root, names);
    for (guint i = 0; i < paths->len; i++) {
        char *bytes = NULL;
        size_t length = 0;
        if (g_file_test(paths->pdata[i], G_FILE_TEST_IS_REGULAR) &&
            g_file_get_contents(paths->pdata[i], &bytes, &length, NULL))
            g_ptr_array_add(workspace->outside_tag_lists, g_bytes_new_take(bytes, length));
    }
}

static bool read_files(struct workspace *workspace, GError **error)
{
    g_autoptr(GPtrArray) names = tree_list(workspace->root);
    for (guint i = 0; i < names->len; i++)
        if (is_tracked_name(names->pdata[i]) && !add_file(workspace, names->pdata[i], error))
            return false;

    const st_file *file = NULL;
    for (size_t i = 0; (file = st_project_file(workspace->project, i)); i++) {
        g_autofree char *path = g_canonicalize_filename(file->name, NULL);
        const char *name = tree_name(workspace->root, path);
        if (name != path && !add_file(workspace, name, error))
            return false;
    }
    read_tag_lists(workspace);
    return true;
}

/* Whatever is hashed here, would_hash_alike() must compare. */
static void compute_hashes(struct workspace *workspace)
{
    g_autoptr(GChecksum) code = g_checksum_new(G_CHECKSUM_SHA256);
    const st_file *file = NULL;
    for (size_t i = 0; (file = st_project_file(workspace->project, i)); i++) {
        g_autofree char *path = g_canonicalize_filename(file->name, NULL);
        const char *name = tree_name(workspace->root, path);
        digest(code, name != path ? name : basename(path), file->text, file->length);
    }
    GBytes *settings = workspace_file(workspace, SETTINGS_FILE);
    if (settings)
        digest_file(SETTINGS_FILE, settings, code);

    /* The sources count as they were loaded too, in case one changed between the two reads. */
    g_autoptr(GChecksum) all = g_checksum_copy(code);
    for (guint i = 0; i < workspace->outside_tag_lists->len; i++)
        digest_file("", workspace->outside_tag_lists->pdata[i], all);
    g_tree_foreach(workspace->files, digest_file, all);
    workspace->code_hash = g_strdup(g_checksum_get_string(code));
    workspace->hash = g_strdup(g_checksum_get_string(all));
}

static bool is_same_source(const st_file *a, const st_file *b)
{
    return g_str_equal(a->name, b->name) && a->length == b->length &&
           memcmp(a->text, b->text, a->length) == 0;
}

static bool would_hash_alike(const struct workspace *a, const struct workspace *b)
{
    g_autoptr(GPtrArray) changes = workspace_changes(a, b);
    size_t source_count = st_project_file_count(a->project);
    bool is_alike = changes->len == 0 && source_count == st_project_file_count(b->project) &&
                    a->outside_tag_lists->len == b->outside_tag_lists->len;
    for (size_t i = 0; is_alike && i < source_count; i++)
        is_alike = is_same_source(st_project_file(a->project, i), st_project_file(b->project, i));
    for (guint i = 0; is_alike && i < a->outside_tag_lists->len; i++)
        is_alike = g_bytes_equal(a->outside_tag_lists->pdata[i], b->outside_tag_lists->pdata[i]);
    return is_alike;
}

static int by_name(const void *a, const void *b, void *unused)
{
    (void)unused;
    return strcmp(a, b);
}

static struct workspace *read_unhashed(const char *root, GError **error)
{
    g_autoptr(workspace_t) workspace = g_new0(struct workspace, 1);
    workspace->root = g_strdup(root);
    workspace->files = g_tree_new_full(by_name, NULL, g_free, (GDestroyNotify)g_bytes_unref);
    workspace->left_out = g_ptr_array_new_with_free_func(g_free);
    workspace->outside_tag_lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    workspace->trees =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)st_tree_free);
    workspace->settings = read_settings(root);
    workspace->libraries = settings_paths_outside(root, json_get(workspace->settings, "paths"));
    workspace->project = load_project(workspace, workspace->left_out, error);
    return workspace->project && read_files(workspace, error) ? g_steal_pointer(&workspace) : NULL;
}

struct workspace *workspace_load(const char *root, GError **error)
{
    struct workspace *workspace = read_unhashed(root, error);
    if (workspace)
        compute_hashes(workspace);
    return workspace;
}

bool workspace_load_if_changed(struct workspace **out, const struct workspace *known,
                               GError **error)
{
    g_autoptr(workspace_t) fresh = read_unhashed(known->root, error);
    *out = NULL;
    if (!fresh || would_hash_alike(known, fresh))
        return fresh != NULL;
    compute_hashes(fresh);
    *out = g_steal_pointer(&fresh);
    return true;
}

void workspace_free(struct workspace *workspace)
{
    if (!workspace)
        return;
    st_project_free(workspace->project);
    g_hash_table_unref(workspace->trees);
    g_ptr_array_unref(workspace->outside_tag_lists);
    g_ptr_array_unref(workspace->left_out);
    g_ptr_array_unref(workspace->libraries);
    cJSON_Delete(workspace->settings);
    g_tree_unref(workspace->files);
    g_free(workspace->hash);
    g_free(workspace->code_hash);
    g_free(workspace->root);
    g_free(workspace);
}

GBytes *workspace_file(const struct workspace *workspace, const char *name)
{
    return g_tree_lookup(workspace->files, name);
}

int workspace_source(const struct workspace *workspace, const char *name)
{
    g_autofree char *wanted = g_canonicalize_filename(name, workspace->root);
    const st_file *file = NULL;
    for (int i = 0; (file = st_project_file(workspace->project, (size_t)i)); i++) {
        g_autofree char *path = g_canonicalize_filename(file->name, NULL);
        if (g_str_equal(path, wanted))
            return i;
    }
    return -1;
}

const st_file *workspace_source_file(const struct workspace *workspace, const char *name)
{
    return st_project_file(workspace->project, (size_t)workspace_source(workspace, name));
}

static st_status show_part(st_edit **out, const struct workspace *workspace, const char *name)
{
    st_edit_request request = {.action = ST_EDIT_SHOW, .name = name};
    return st_edit_prepare(out, workspace->project, &request, NULL);
}

char *workspace_part_text(const struct workspace *workspace, const char *name)
{
    g_autoptr(st_edit) shown = NULL;
    return show_part(&shown, workspace, name) == ST_OK
               ? g_strdup(st_edit_get_result(shown)->old_text)
               : NULL;
}

bool workspace_lacks_part(const struct workspace *workspace, const char *name)
{
    g_autoptr(st_edit) shown = NULL;
    return show_part(&shown, workspace, name) == ST_ERROR_NOT_FOUND;
}

st_tree *workspace_tree(const struct workspace *workspace, const st_file *file)
{
    st_tree *tree = g_hash_table_lookup(workspace->trees, file->name);
    if (!tree && st_tree_parse(&tree, file->name, file->text, file->length, file->dialect) == ST_OK)
        g_hash_table_insert(workspace->trees, g_strdup(file->name), tree);
    return tree;
}

GPtrArray *workspace_changes(const struct workspace *before, const struct workspace *after)
{
    GPtrArray *names = g_ptr_array_new();
    GTreeNode *old = g_tree_node_first(before->files);
    GTreeNode *new = g_tree_node_first(after->files);
    while (old || new) {
        int order = !old ? 1 : !new ? -1 : strcmp(g_tree_node_key(old), g_tree_node_key(new));
        if (order != 0 || !g_bytes_equal(g_tree_node_value(old), g_tree_node_value(new)))
            g_ptr_array_add(names, g_tree_node_key(order < 0 ? old : new));
        old = order <= 0 ? g_tree_node_next(old) : old;
        new = order >= 0 ? g_tree_node_next(new) : new;
    }
    return names;
}

char *workspace_diff(const struct workspace *before, const struct workspace *after)
{
    g_autoptr(GPtrArray) names = workspace_changes(before, after);
    GString *patch = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++)
        diff_append(patch, names->pdata[i], workspace_file(before, names->pdata[i]),
                    workspace_file(after, names->pdata[i]));
    return g_string_free(patch, false);
}
