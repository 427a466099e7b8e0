/* Which dialect each file is read in. */
#include <sys/stat.h>

#include "project/project.h"
#include "project/state.h"

void project_set_dialect(st_project *project, struct project_file *file, st_dialect dialect)
{
    file->asked_dialect = dialect;
    dialect = project->dialect ? project->dialect : dialect;
    dialect = dialect_for(dialect ? dialect : form_dialect(file->name, file->view.text), NULL)->id;
    if (dialect == file->view.dialect)
        return;
    file->view.dialect = dialect;
    project_forget_tree(file);
}

static void change_dialects(st_project *project, const char *const *paths, size_t count,
                            st_dialect dialect)
{
    for (size_t i = 0; i < count; i++) {
        struct stat info;
        if (stat(paths[i], &info) != 0)
            continue;
        struct project_file *file = file_list_find(
            &project->files, paths[i], &(struct file_identity){info.st_dev, info.st_ino});
        if (!file || file->asked_dialect != ST_DIALECT_AUTO)
            continue;
        project_forget_check(project);
        project_set_dialect(project, file, dialect);
        file->asked_dialect = ST_DIALECT_AUTO;
    }
}

st_status project_prefer_dialect(st_project *project, const char *const *paths, size_t count,
                                 st_dialect dialect, st_error *error)
{
    st_status status = st_project_check(project, error);
    size_t errors = st_project_diag_count(project, ST_SEVERITY_ERROR);
    change_dialects(project, paths, count, dialect);
    if (status == ST_OK)
        status = st_project_check(project, error);
    if (st_project_diag_count(project, ST_SEVERITY_ERROR) > errors)
        change_dialects(project, paths, count, ST_DIALECT_AUTO);
    return status;
}
