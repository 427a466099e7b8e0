/* Listing, reading and saving the files of the project, or of a run's copy. */
#include <stdlib.h>

#include "sample_files.h"
#include "serve/document.h"
#include "serve/workbench.h"

enum { LARGEST_DOCUMENT = 2 << 20 };

/* A folder may hold anything, and the workbench is no way to read or write all of it. */
static bool is_editable(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_utf8_validate(name, -1, NULL) &&
           (st_is_source_name(name) || g_str_has_suffix(lower, ".json") ||
            g_str_has_suffix(lower, ".csv") || g_str_has_suffix(lower, ".md"));
}

/* The name of the file itself, so that saving through a link leaves the link. */
static char *resolve(const char *root, const char *name, GError **error)
{
    g_autofree char *path = tree_path(root, name, error);
    if (!path)
        return NULL;
    g_autofree char *real = realpath(path, NULL);
    const char *own = tree_name(root, real ? real : path);
    if (is_editable(own))
        return g_strdup(own);
    fail(error, "%s is not a source such as main.st, nor a .json, .csv or .md file", name);
    return NULL;
}

bool handle_project(struct web_call *call, GError **error)
{
    const struct workbench *bench = call->context;
    g_autofree char *root = request_root(call, error);
    if (!root)
        return false;
    g_autofree char *title = g_filename_display_basename(bench->project);
    json_set_text(call->reply, "name", "%s", title);
    cJSON_AddArrayToObject(call->reply, "files");
    g_autoptr(GPtrArray) names = tree_list(root);
    for (guint i = 0; i < names->len; i++)
        if (is_editable(names->pdata[i]))
            json_append_text(call->reply, "files", "%s", (char *)names->pdata[i]);

    g_autoptr(GError) cause = NULL;
    g_autoptr(model_t) model = model_new(&bench->model, &cause);
    json_set_text(call->reply, model ? "model" : "no_model", "%s",
                  model ? model_name(model) : cause->message);
    return true;
}

bool handle_file(struct web_call *call, GError **error)
{
    g_autofree char *root = request_root(call, error);
    g_autofree char *name =
        root ? resolve(root, json_string(call->query, "name", ""), error) : NULL;
    g_autoptr(GBytes) bytes = name ? tree_read(root, name, error) : NULL;
    if (bytes && g_bytes_get_size(bytes) > LARGEST_DOCUMENT)
        return web_refuse(call, WEB_TOO_LARGE, error, "%s is too large to edit here", name);
    g_autofree char *text = bytes ? document_text(bytes, error) : NULL;
    if (!text)
        return false;
    g_autofree char *version = digest_of_file(bytes);
    json_set_text(call->reply, "text", "%s", text);
    json_set_text(call->reply, "version", "%s", version);
    return true;
}

/* Borrowed from the settings. */
static GPtrArray *named_paths(const cJSON *settings)
{
    const cJSON *lists[] = {json_get(settings, "paths"),
                            json_get(json_get(settings, "lint"), "tags")};
    GPtrArray *paths = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        JSON_EACH (name, lists[i])
            if (cJSON_IsString(name))
                g_ptr_array_add(paths, name->valuestring);
    return paths;
}

/* What the settings name is loaded wherever it is, so they must not be a way out of the project. */
static bool check_settings(const char *root, const char *path, GBytes *before, const char *text,
                           GError **error)
{
    g_autofree char *old_text = before ? document_text(before, NULL) : NULL;
    g_autoptr(cJSON) old = json_parse(old_text);
    g_autoptr(cJSON) new = json_parse(text);
    g_autoptr(GPtrArray) known = named_paths(old);
    g_autoptr(GPtrArray) named = named_paths(new);
    g_autofree char *folder = g_path_get_dirname(path);
    for (guint i = 0; i < named->len; i++)
        if (!g_ptr_array_find_with_equal_func(known, named->pdata[i], g_str_equal, NULL) &&
            !tree_reaches(root, folder, named->pdata[i]))
            return fail(error, "%s is outside the project; to name it in %s, use another editor",
                        (char *)named->pdata[i], SETTINGS_FILE);
    return new || (!before && !*text) ||
           fail(error, "%s is not valid JSON, and was not saved", SETTINGS_FILE);
}

static GBytes *prepare(struct web_call *call, const char *root, const char *name, const cJSON *file,
                       GError **error)
{
    const char *text = json_string(file, "text", NULL);
    const char *expected = json_string(file, "version", "");
    g_autofree char *path = g_build_filename(root, name, NULL);
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    g_autoptr(GBytes) before = exists ? tree_read(root, name, error) : NULL;
    g_autofree char *version = digest_of_file(before);
    if (exists && !before)
        return NULL;
    if (!text || strlen(text) > LARGEST_DOCUMENT || strchr(text, '\r'))
        fail(error, "%s needs a text of at most %d bytes, with LF line ends", name,
             LARGEST_DOCUMENT);
    else if (!g_str_equal(version, expected))
        web_refuse(call, WEB_CONFLICT, error, "%s %s, and was not overwritten", name,
                   *expected ? "has changed on disk" : "exists already");
    else if (file_is_read_only(path))
        fail(error, "%s is read-only", name);
    else if (!g_str_equal(basename(name), SETTINGS_FILE) ||
             check_settings(root, path, before, text, error))
        return document_bytes(text, before, error);
    return NULL;
}

bool save_files(struct web_call *call, const char *root, const cJSON *files, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    cJSON *versions = cJSON_AddObjectToObject(call->reply, "versions");
    JSON_EACH (file, files) {
        g_autofree char *name = resolve(root, json_string(file, "name", ""), error);
        GBytes *bytes = name ? prepare(call, root, name, file, error) : NULL;
        if (!bytes)
            return false;
        g_autofree char *version = digest_of_file(bytes);
        json_set_text(versions, json_string(file, "name", ""), "%s", version);
        g_ptr_array_add(names, g_steal_pointer(&name));
        g_ptr_array_add(contents, bytes);
    }
    for (guint i = 0; i < names->len; i++)
        if (!tree_write_bytes(root, names->pdata[i], contents->pdata[i], error))
            return false;
    return true;
}

static bool write_files(void *data, GError **error)
{
    struct web_call *call = data;
    const struct workbench *bench = call->context;
    return save_files(call, bench->project, json_get(call->body, "files"), error);
}

bool handle_save(struct web_call *call, GError **error)
{
    return write_under_lease(call, write_files, error);
}

static bool write_sample(void *data, GError **error)
{
    static const struct {
        const char *name;
        const unsigned char *text;
    } samples[] = {{"conveyor.st", conveyor_page}, {"conveyor.test.json", scenarios_page}};
    struct web_call *call = data;
    const struct workbench *bench = call->context;
    g_autoptr(cJSON) files = cJSON_CreateArray();
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        cJSON *file = json_append_object(files);
        json_set_text(file, "name", "%s", samples[i].name);
        json_set_text(file, "text", "%s", (const char *)samples[i].text);
    }
    return save_files(call, bench->project, files, error);
}

bool handle_sample(struct web_call *call, GError **error)
{
    return write_under_lease(call, write_sample, error);
}
