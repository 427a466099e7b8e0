/* A project's list of files. Each file keeps its tree until its own text or dialect changes. */
#include "project/project.h"

#include <stdlib.h>

#include "project/encoding.h"
#include "project/state.h"

st_status st_project_new(st_project **out, const st_project_options *options, st_error *error)
{
    *out = NULL;
    st_project_options chosen = options ? *options : (st_project_options){0};
    if (chosen.encoding && !encoding_is_known(chosen.encoding))
        return error_set(error, ST_ERROR_ARGUMENT, UNKNOWN_ENCODING, chosen.encoding);

    st_project *project = calloc(1, sizeof *project);
    char *encoding = chosen.encoding ? strdup(chosen.encoding) : NULL;
    if (!project || (chosen.encoding && !encoding)) {
        free(project);
        free(encoding);
        return error_no_memory(error);
    }
    project->dialect = chosen.dialect;
    project->encoding = encoding;
    project->analysis.escape = &project->escape;
    project->scratch.escape = project->merged.escape = &project->escape;
    project->revised[0].escape = project->revised[1].escape = &project->escape;
    project->renderer.arena.escape = &project->escape;
    *out = project;
    return ST_OK;
}

static void free_file(struct project_file *file)
{
    revision_forget(file);
    arena_free(&file->arena);
    free((char *)file->view.text);
    free(file->listed_as);
    free(file->encoding);
    free(file);
}

void st_project_free(st_project *project)
{
    if (!project)
        return;
    for (uint32_t i = 0; i < project->files.count; i++)
        free_file(project->files.items[i]);
    arena_free(&project->analysis);
    arena_free(&project->revised[0]);
    arena_free(&project->revised[1]);
    arena_free(&project->merged);
    arena_free(&project->scratch);
    renderer_free(&project->renderer);
    file_list_free(&project->files);
    free((char *)project->settings.pou);
    free((void *)project->options.stand_ins);
    project_drop_hosts(project);
    free(project->encoding);
    free(project);
}

void project_forget_check(st_project *project)
{
    arena_free(&project->analysis);
    for (uint32_t i = 0; project->sema && i < project->files.count; i++)
        revision_forget(project->files.items[i]);
    project->revision_count = 0;
    project->generation++;
    project->checked = CHECK_NONE;
    project->sema = NULL;
    project->diags = (struct diag_list){0};
}

void project_forget_tree(struct project_file *file)
{
    arena_free(&file->arena);
    file->syntax = (struct syntax){0};
    file->is_parsed = false;
    file->listing = NULL;
    file->form = form_of(file->name, file->view.text);
    file->diags = (struct diag_list){.arena = &file->arena};
    file->source = (struct source){
        .name = file->name,
        .text = file->view.text,
        .length = (uint32_t)file->view.length,
        .file = file->source.file,
        .dialect = dialect_for(file->view.dialect, NULL),
        .arena = &file->arena,
    };
}

st_status project_add_file(st_project *project, const char *name,
                           const struct file_identity *identity, char *text, size_t length,
                           st_dialect dialect, st_error *error)
{
    size_t name_size = strlen(name) + 1;
    struct project_file *file = calloc(1, sizeof *file + name_size);
    if (!file) {
        free(text);
        return error_no_memory(error);
    }
    memcpy(file->name, name, name_size);
    file->view = (st_file){file->name, text, length, ST_DIALECT_AUTO};
    file->arena.escape = &project->escape;
    file->serial = ++project->last_serial;
    if (identity)
        file->identity = *identity;

    if (!file_list_append(&project->files, file)) {
        free_file(file);
        return error_no_memory(error);
    }
    project_set_dialect(project, file, dialect);
    return ST_OK;
}

static void delete_file(st_project *project, struct project_file *file)
{
    file_list_remove(&project->files, file);
    for (uint32_t i = 0; file->form == FORM_TWINCAT_PROJECT && i < project->files.count; i++) {
        struct project_file *member = project->files.items[i];
        if (member->listed_by != file->serial)
            continue;
        free(member->listed_as);
        member->listed_as = NULL;
        member->listed_by = 0;
    }
    free_file(file);
}

void project_drop_files(st_project *project, uint32_t count)
{
    while (project->files.count > count)
        delete_file(project, project->files.items[project->files.count - 1]);
}

st_status st_project_set_source(st_project *project, const char *name, const char *text,
                                size_t length, st_error *error)
{
    if (length > ST_MAX_SOURCE_SIZE)
        return read_too_large(error, name, ST_MAX_SOURCE_SIZE);
    struct project_file *file = file_list_find(&project->files, name, NULL);
    if (file && file->view.length == length &&
        (length == 0 || memcmp(file->view.text, text, length) == 0))
        return ST_OK;

    char *copy = malloc(length + 1);
    if (!copy)
        return error_no_memory(error);
    if (length > 0)
        memcpy(copy, text, length);
    copy[length] = '\0';

    bool is_revisable = file && revision_set_aside(project, file);
    if (file) {
        if (!is_revisable)
            free((char *)file->view.text);
        file->view.text = copy;
        file->view.length = length;
        project_forget_tree(file);
        project_set_dialect(project, file, file->asked_dialect);
    } else if (project_add_file(project, name, NULL, copy, length, ST_DIALECT_AUTO, error)) {
        return ST_ERROR_MEMORY;
    }
    if (!is_revisable)
        project_forget_check(project);
    return ST_OK;
}

st_status st_project_remove_source(st_project *project, const char *name, st_error *error)
{
    struct project_file *file = file_list_find(&project->files, name, NULL);
    if (!file)
        return error_set(error, ST_ERROR_NOT_FOUND, "the project has no source '%s'", name);

    /* A tree does not hold its file's number, but diagnostics, tasks and listings do. */
    for (uint32_t i = file->source.file + 1; i < project->files.count; i++) {
        struct project_file *moved = project->files.items[i];
        if (moved->diags.all.count > 0 || moved->syntax.task || moved->listing)
            project_forget_tree(moved);
    }
    delete_file(project, file);
    project_forget_check(project);
    return ST_OK;
}

size_t st_project_file_count(const st_project *project)
{
    return project->files.count;
}

const st_file *st_project_file(const st_project *project, size_t file)
{
    return file < project->files.count ? &project->files.items[file]->view : NULL;
}

const st_project_settings *st_project_get_settings(const st_project *project)
{
    return &project->settings;
}

bool st_is_source_name(const char *name)
{
    return form_may_be_source(name) && !form_needs_look(name);
}

const char *project_file_encoding(const st_project *project, uint32_t file)
{
    uint32_t count = project->files.count;
    if (count == 0)
        return project->encoding;
    return project->files.items[file < count ? file : count - 1]->encoding;
}

st_status project_note_encoding(st_project *project, const char *name, const char *encoding,
                                st_error *error)
{
    struct project_file *file = file_list_find(&project->files, name, NULL);
    if (!encoding || file->encoding)
        return ST_OK;
    file->encoding = strdup(encoding);
    return file->encoding ? ST_OK : error_no_memory(error);
}
