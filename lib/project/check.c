/* Taking a project through the passes: parse, analyze, lower. */
#include "project/project.h"

#include "project/state.h"

/* One block then holds the tree of well-commented text, and two that of dense code. Much of
 * an XML file is markup, which leaves nothing in the tree. */
enum { FIRST_BLOCK_PER_BYTE = 3 };

static void parse(struct project_file *file)
{
    /* Running out of memory may have left a part of a tree behind. */
    project_forget_tree(file);
    arena_expect(&file->arena,
                 file->view.length * (file->form == FORM_TEXT ? FIRST_BLOCK_PER_BYTE : 1));
    file->listing = form_parse(&file->syntax, &file->source, &file->diags);
    file->is_parsed = true;
}

st_status project_parse_file(st_project *project, struct project_file *file, st_error *error)
{
    if (setjmp(project->escape))
        return error_no_memory(error);
    if (!file->is_parsed)
        parse(file);
    return ST_OK;
}

/* The analyzer's spans may lie in composed text, which the caller does not have. */
static void locate(const st_project *project, st_diag *diag)
{
    for (size_t i = 0; i <= diag->related_count; i++) {
        uint32_t file = (i < diag->related_count ? diag->related[i].span : diag->span).file;
        if (file < project->files.count)
            diag_locate(diag, &project->files.items[file]->source);
    }
}

static void analyse(st_project *project, enum check_depth depth)
{
    project_forget_check(project);
    struct arena *arena = &project->analysis;
    uint32_t count = project->files.count;
    const struct syntax **trees = ARENA_ARRAY(arena, const struct syntax *, count);
    for (uint32_t i = 0; i < count; i++)
        trees[i] = &project->files.items[i]->syntax;

    struct diag_list *semantic = project->semantic = ARENA_NEW(arena, struct diag_list);
    semantic->arena = arena;
    project_link(project, semantic);
    if (depth == CHECK_ALL)
        project->sema =
            sema_analyze(arena, &project->scratch, trees, count, &project->options, semantic);
    for (uint32_t i = 0; i < semantic->all.count; i++)
        locate(project, semantic->all.items[i]);
}

static void merge_diagnostics(st_project *project)
{
    uint32_t count = project->files.count;
    arena_reset(&project->merged);
    const struct diag_list **lists =
        ARENA_ARRAY(&project->merged, const struct diag_list *, count + 1);
    for (uint32_t i = 0; i < count; i++)
        lists[i] = &project->files.items[i]->diags;
    lists[count] = project->semantic;
    project->diags = (struct diag_list){.arena = &project->merged};
    diag_merge(&project->diags, lists, count + 1);
}

static void run_passes(st_project *project, enum check_depth depth)
{
    for (uint32_t i = 0; i < project->files.count; i++)
        if (!project->files.items[i]->is_parsed)
            parse(project->files.items[i]);
    if (depth != CHECK_ALL || !project->sema || !revision_apply(project))
        analyse(project, depth);
    merge_diagnostics(project);
    project->checked = depth;
}

st_status project_give_up(st_project *project, st_error *error)
{
    project_forget_check(project);
    arena_free(&project->scratch);
    return error_no_memory(error);
}

static st_status check(st_project *project, enum check_depth depth, st_error *error)
{
    if (project->checked == depth)
        return ST_OK;
    if (setjmp(project->escape))
        return project_give_up(project, error);
    run_passes(project, depth);
    return ST_OK;
}

st_status st_project_check(st_project *project, st_error *error)
{
    return check(project, CHECK_ALL, error);
}

/* The diagnostics that a caller may hold are in the revision's own arena, which stays. */
st_status project_check_whole(st_project *project, st_error *error)
{
    if (project->revision_count > 0 || project->checked != CHECK_ALL)
        project_forget_check(project);
    return st_project_check(project, error);
}

st_status project_check_for_index(st_project *project, st_error *error)
{
    if (!project->options.keeps_mentions)
        project_forget_check(project);
    project->options.keeps_mentions = true;
    return st_project_check(project, error);
}

uint64_t project_generation(const st_project *project)
{
    return project->generation;
}

st_status st_project_check_syntax(st_project *project, st_error *error)
{
    return check(project, CHECK_SYNTAX, error);
}

static st_status survey(struct tcunit_survey *out, struct arena *arena, st_project *project,
                        st_error *error)
{
    if (setjmp(project->escape))
        return project_give_up(project, error);
    sema_survey_tcunit(out, arena, project->sema);
    return ST_OK;
}

st_status project_survey_tcunit(struct tcunit_survey *out, struct arena *arena, st_project *project,
                                st_error *error)
{
    st_status status = project_check_whole(project, error);
    if (status == ST_OK && !project->options.prefers_built_in_tcunit &&
        sema_has_tcunit_sources(project->sema)) {
        project->options.prefers_built_in_tcunit = true;
        project_forget_check(project);
        status = st_project_check(project, error);
    }
    return status == ST_OK ? survey(out, arena, project, error) : status;
}

static st_status lower(struct program *out, st_project *project,
                       const struct lower_request *request, st_error *error)
{
    if (setjmp(project->escape))
        return project_give_up(project, error);
    return lower_program(out, &project->scratch, project->sema, request, error);
}

st_status project_lower(struct program *out, st_project *project,
                        const struct lower_request *request, st_error *error)
{
    *out = (struct program){0};
    st_status status = project_check_whole(project, error);
    if (status != ST_OK)
        return status;
    uint32_t errors = project->diags.error_count;
    if (errors > 0 &&
        !(request->tolerates_missing && sema_only_lacks(project->sema, &project->diags)))
        return error_set(error, ST_ERROR_PROGRAM, "the program has %u error%s", errors,
                         errors == 1 ? "" : "s");

    struct lower_request completed = *request;
    completed.hosts = project->hosts;
    if (!completed.entry)
        completed.entry = project->settings.pou;
    out->arena.escape = &project->escape;
    status = lower(out, project, &completed, error);
    out->arena.escape = NULL;
    if (status != ST_OK) {
        arena_free(&out->arena);
        *out = (struct program){0};
    }
    return status;
}

const struct syntax *project_syntax(const st_project *project, uint32_t file)
{
    return &project->files.items[file]->syntax;
}

struct sema *project_analysis(const st_project *project)
{
    return project->sema;
}

jmp_buf *project_escape(st_project *project)
{
    return &project->escape;
}
