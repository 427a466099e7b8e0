/* New objects in a TwinCAT project. TwinCAT sees only what a .plcproj lists, and no plain ST. */
#include <stdlib.h>

#include "tools/tool.h"

static bool has_name_like(const char *name, const char *pattern)
{
    return g_regex_match_simple(pattern, name, G_REGEX_CASELESS, 0);
}

static bool is_project_file(const char *name)
{
    return has_name_like(name, "\\.plcproj$");
}

bool twincat_is_object(const char *name)
{
    return has_name_like(name, "\\.Tc[A-Z]+$");
}

/* The innermost one above the path, or with NULL any. Libraries outside the root do not count. */
static const st_file *find_project_file(const struct task *task, const char *path)
{
    const st_file *found = NULL;
    const st_file *file = NULL;
    for (size_t i = 0; (file = st_project_file(task->workspace->project, i)); i++) {
        g_autofree char *own = g_canonicalize_filename(file->name, NULL);
        g_autofree char *folder = g_path_get_dirname(own);
        if (is_project_file(own) && tree_name(task->root, own) != own &&
            (!path || tree_name(folder, path) != path) &&
            (!found ||
             strrchr(file->name, '/') - file->name > strrchr(found->name, '/') - found->name))
            found = file;
    }
    return found;
}

static const char *extension_for(const char *text)
{
    static const char *const extensions[][2] = {{"(PROGRAM|FUNCTION|FUNCTION_BLOCK)", ".TcPOU"},
                                                {"INTERFACE", ".TcIO"},
                                                {"TYPE", ".TcDUT"}};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *pattern = g_strdup_printf(
            "^(?>\\s+|//.*|\\(\\*(?s:.*?)\\*\\)|\\{[^}]*})*%s\\b", extensions[i][0]);
        if (has_name_like(text, pattern))
            return extensions[i][1];
    }
    return NULL;
}

/* Beside an object of its kind, at best one that the scope names. */
static const char *find_neighbour(const struct task *task, const char *extension)
{
    const char *best = NULL;
    int best_rank = 0;
    const st_file *file = NULL;
    for (size_t i = 0; (file = st_project_file(task->workspace->project, i)); i++) {
        g_autofree char *path = g_canonicalize_filename(file->name, NULL);
        if (!(twincat_is_object(path) || is_project_file(path)) || !find_project_file(task, path))
            continue;
        int rank = g_str_has_suffix(path, extension) ? 2 : 1;
        for (char **name = task->scope; *name; name++) {
            g_autofree char *own = g_strconcat(*name, ".TcPOU", NULL);
            rank += g_ascii_strcasecmp(basename(path), own) == 0 ? 2 : 0;
        }
        if (rank > best_rank) {
            best = file->name;
            best_rank = rank;
        }
    }
    return best;
}

char *twincat_file_for(const struct task *task, const char *name, const char *text)
{
    const char *extension = extension_for(text);
    const char *neighbour = find_neighbour(task, extension ? extension : ".TcGVL");
    g_autofree char *folder = neighbour ? g_path_get_dirname(neighbour) : NULL;
    if (!folder)
        return NULL;
    return extension ? g_strdup_printf("%s/%s%s", folder, name, extension)
                     : g_strdup_printf("%s/GVL_%s.TcGVL", folder, name);
}

/* In MSBuild's escapes, which also keep it clear of XML's. */
static char *spell_include(const char *name)
{
    GString *include = g_string_new(NULL);
    for (const char *c = name; *c; c++) {
        if (strchr("%$@;'?*&<>\"()", *c))
            g_string_append_printf(include, "%%%02X", (unsigned)*c);
        else
            g_string_append_c(include, *c == '/' ? '\\' : *c);
    }
    return g_string_free(include, false);
}

/* A group of its own at the end is right whatever conditions the others have. */
static GString *with_item(const char *text, const char *include)
{
    const char *end = g_strrstr(text, "</Project>");
    if (!end)
        return NULL;
    g_autofree char *item = g_strdup_printf("<Compile Include=\"%s\">", include);
    g_autofree char *lines = g_strdup_printf(
        "  <ItemGroup>\n    %s\n      <SubType>Code</SubType>\n    </Compile>\n  </ItemGroup>\n",
        item);
    g_autoptr(GString) group = g_string_new(lines);
    if (strstr(text, "\r\n"))
        g_string_replace(group, "\n", "\r\n", 0);
    g_autofree char *quoted = g_strdup_printf("Include=\"%s\"", include);
    return g_string_insert(g_string_new(text), end - text, strstr(text, quoted) ? "" : group->str);
}

/* Source control keeps a project file read-only until it is checked out. */
static bool rewrite(const char *path, const GString *text, GError **error)
{
    g_autofree char *real = realpath(path, NULL);
    if (!real || file_is_read_only(real))
        return fail(error, "%s is read-only, so the new object cannot be listed", path);
    return file_replace(real, text->str, text->len, error);
}

bool twincat_list(struct task *task, const char *part, const char *path, GError **error)
{
    const st_file *project = find_project_file(task, path);
    if (!project)
        return true;
    g_autofree char *own = g_canonicalize_filename(project->name, NULL);
    g_autofree char *folder = g_path_get_dirname(own);
    const char *name = tree_name(task->root, own);
    g_autofree char *include = spell_include(tree_name(folder, path));

    /* The two differ if the settings name an encoding. */
    g_autoptr(GString) source = with_item(project->text, include);
    g_autoptr(GString) saved =
        with_item(g_bytes_get_data(workspace_file(task->workspace, name), NULL), include);
    if (!source || !saved)
        return fail(error, "%s has no </Project>, so the new object cannot be listed", name);
    return announce_edit(task, part, name, (st_text){source->str, source->len}, error) &&
           rewrite(own, saved, error) && task_refresh(task, error);
}

void judge_listing(cJSON *evidence, const struct task *task)
{
    const st_file *file = NULL;
    bool is_twincat = find_project_file(task, NULL) != NULL;
    for (size_t i = 0; is_twincat && (file = st_project_file(task->workspace->project, i)); i++) {
        g_autofree char *path = g_canonicalize_filename(file->name, NULL);
        const char *name = tree_name(task->root, path);
        if (name != path && !workspace_file(task->baseline, name) && !is_project_file(name) &&
            !(twincat_is_object(name) && find_project_file(task, path)))
            json_append_text(evidence, "unlisted",
                             "%s is in no .plcproj, so TwinCAT will not see it", name);
    }
}
