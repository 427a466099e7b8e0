/* The meaning of a PATH. New files are only appended, and everything else is changed last, so that
 * a failure is undone by dropping them. */
#include <argz.h>
#include <stdlib.h>
#include <unistd.h>

#include "project/encoding.h"
#include "project/folder.h"
#include "project/loader.h"
#include "project/path.h"

struct project_file *loader_find(struct loader *loader, const struct open_file *file)
{
    loader->found++;
    if (!loader->has_refreshed)
        loader->has_refreshed = file_list_refresh(&loader->project->files, &file->status);
    struct file_identity identity = identity_of(file);
    struct project_file *known = file_list_find(&loader->project->files, file->path, &identity);
    if (known && loader->listed && known->source.file < loader->earlier_count)
        loader->listed[known->source.file] = true;
    return known;
}

st_status loader_add(struct project_file **out, struct loader *loader, const struct open_file *file,
                     const char *name, const struct file_identity *identity)
{
    st_project *project = loader->project;
    const char *encoding = project->encoding ? project->encoding : loader->manifest.encoding;
    struct bytes text;
    st_status status = encoding_read_text(&text, file, encoding, loader->error);
    if (status != ST_OK)
        return status;
    status = project_add_file(project, name, identity, text.data, text.length,
                              loader->manifest.dialect, loader->error);
    if (status != ST_OK)
        return status;
    *out = project->files.items[project->files.count - 1];
    (*out)->encoding = encoding ? strdup(encoding) : NULL;
    return encoding && !(*out)->encoding ? error_no_memory(loader->error) : ST_OK;
}

static st_status load_open_file(struct loader *loader, const struct open_file *file)
{
    struct project_file *loaded = loader_find(loader, file);
    struct file_identity identity = identity_of(file);
    st_status status = loaded ? ST_OK : loader_add(&loaded, loader, file, file->path, &identity);
    if (status != ST_OK || loaded->form != FORM_TWINCAT_PROJECT)
        return status;
    return loader_add_members(loader, loaded);
}

static bool looks_like_source(const struct open_file *file)
{
    char head[FORM_HEAD_SIZE + 1];
    ssize_t count = pread(file->descriptor, head, FORM_HEAD_SIZE, 0);

    /* The file counts, so that reading it reports the failure. */
    if (count < 0)
        return true;

    /* Without its zero bytes a marker shows in UTF-16 too, and that file is not passed over. */
    size_t length = 0;
    for (ssize_t i = 0; i < count; i++)
        if (head[i] != '\0')
            head[length++] = head[i];
    head[length] = '\0';
    return form_is_source(file->path, head);
}

/* A file that the user named is taken for a source whatever its extension. One that was met in a
 * folder must look like one. */
static st_status load_file(struct loader *loader, const char *path, bool named)
{
    if (!named && !form_may_be_source(path))
        return ST_OK;
    struct open_file file;
    st_status status = read_open(&file, path, loader->error);
    if (status != ST_OK)
        return status;
    if (named || !form_needs_look(path) || looks_like_source(&file))
        status = load_open_file(loader, &file);
    close(file.descriptor);
    return status;
}

/* The paths of a folder's TwinCAT files, which wait until all its projects are known. */
struct folder_load {
    struct loader *loader;
    char *objects, *projects; /* argz vectors; of the projects only the folders, with their '/' */
    size_t objects_size, projects_size;
};

static st_status load_met_file(void *context, const char *path)
{
    struct folder_load *load = context;
    enum form form = form_of(path, "");
    if (form == FORM_TWINCAT)
        return argz_add(&load->objects, &load->objects_size, path) == 0
                   ? ST_OK
                   : error_no_memory(load->loader->error);
    if (form == FORM_TWINCAT_PROJECT) {
        size_t length = (size_t)(basename(path) - path);
        if (argz_append(&load->projects, &load->projects_size, path, length + 1) != 0)
            return error_no_memory(load->loader->error);
        load->projects[load->projects_size - 1] = '\0';
    }
    return load_file(load->loader, path, false);
}

static bool is_below_project(const struct folder_load *load, const char *path)
{
    for (const char *folder = NULL;
         (folder = argz_next(load->projects, load->projects_size, folder));)
        if (strncmp(path, folder, strlen(folder)) == 0)
            return true;
    return false;
}

/* TwinCAT leaves the files of deleted and renamed objects behind, so beside a project only what it
 * lists counts. */
static st_status load_folder(struct loader *loader, const char *path)
{
    size_t found = loader->found;
    struct folder_load load = {.loader = loader};
    st_status status = folder_walk(path, load_met_file, &load, loader->error);
    for (const char *object = NULL;
         status == ST_OK && (object = argz_next(load.objects, load.objects_size, object));)
        if (!is_below_project(&load, object))
            status = load_file(loader, object, false);
    free(load.objects);
    free(load.projects);
    if (status == ST_OK && loader->found == found)
        return error_set(loader->error, ST_ERROR_NOT_FOUND,
                         "the folder '%s' has no source files (.st, .scl, .exp and the like)",
                         path);
    return status;
}

static bool is_manifest(const char *path)
{
    return form_has_extension(path, ".json");
}

static st_status load_listed(struct loader *loader, const char *folder, const char *name)
{
    char *path = folder_join(folder, name);
    if (!path)
        return error_no_memory(loader->error);
    st_status status = ST_OK;
    if (path_is_folder(path))
        status = load_folder(loader, path);
    else if (is_manifest(path))
        status = error_set(loader->error, ST_ERROR_FORMAT,
                           "'%s' is not a source, and a project file cannot list another", path);
    else
        status = load_file(loader, path, true);
    free(path);
    return status;
}

static st_status load_all_listed(struct loader *loader, const char *path, const char *folder)
{
    if (!loader->manifest.paths)
        return load_folder(loader, folder);
    for (const cJSON *item = loader->manifest.paths->child; item; item = item->next) {
        st_status status = load_listed(loader, folder, item->valuestring);
        if (status == ST_OK)
            continue;
        if (!loader->error || status == ST_ERROR_MEMORY)
            return status;
        st_error reason = *loader->error;
        return error_set(loader->error, status, "%s: \"paths\": %s", path, reason.message);
    }
    return ST_OK;
}

static st_status load_manifest(struct loader *loader, const char *path)
{
    st_status status = manifest_read(&loader->manifest, path, loader->error);
    if (status != ST_OK)
        return status;
    if (loader->manifest.dialect != ST_DIALECT_AUTO) {
        loader->listed = calloc(loader->earlier_count + 1, sizeof *loader->listed);
        if (!loader->listed)
            return error_no_memory(loader->error);
    }
    const char *slash = strrchr(path, '/');
    char *folder = slash ? strndup(path, (size_t)(slash - path) + (slash == path)) : strdup(".");
    status = folder ? load_all_listed(loader, path, folder) : error_no_memory(loader->error);
    free(folder);
    return status;
}

static st_status load_path(struct loader *loader, const char *path)
{
    if (!path_is_folder(path))
        return is_manifest(path) ? load_manifest(loader, path) : load_file(loader, path, true);

    char *manifest = folder_join(path, MANIFEST_NAME);
    if (!manifest)
        return error_no_memory(loader->error);
    st_status status =
        path_exists(manifest) ? load_manifest(loader, manifest) : load_folder(loader, path);
    free(manifest);
    return status;
}

static st_status commit(const struct loader *loader)
{
    st_project *project = loader->project;
    const st_project_settings *settings = &loader->manifest.settings;
    if (settings->pou && !project->settings.pou) {
        project->settings.pou = strdup(settings->pou);
        if (!project->settings.pou)
            return error_no_memory(loader->error);
    }
    if (project->settings.cycle == 0)
        project->settings.cycle = settings->cycle;

    if (loader->listed || project->files.count > loader->earlier_count)
        project_forget_check(project);
    for (uint32_t i = 0; loader->listed && i < loader->earlier_count; i++)
        if (loader->listed[i])
            project_set_dialect(project, project->files.items[i], loader->manifest.dialect);
    return ST_OK;
}

st_status st_project_add_path(st_project *project, const char *path, st_error *error)
{
    struct loader loader = {
        .project = project,
        .error = error,
        .earlier_count = project->files.count,
    };
    st_status status = load_path(&loader, path);
    if (status == ST_OK)
        status = commit(&loader);
    if (status != ST_OK)
        project_drop_files(project, loader.earlier_count);
    manifest_free(&loader.manifest);
    free(loader.listed);
    return status;
}
