/* The record of compile results, and learning from the repairs among them. A bridge's compiles are
 * a series of their own within a run, since only that compiler can say that its errors are gone. */
#include "core/task.h"
#include "patterns/library.h"

/* Selects the compiles of run $1 in the series of origin $2. */
#define SAME_SERIES "run = $1 AND (origin = 'bridge') = ($2 = 'bridge')"

static const char *name_of(const struct compile *compile, const st_file *file)
{
    return compile->root ? tree_name(compile->root, file->name) : file->name;
}

static const st_file *file_called(const struct compile *compile, const char *name)
{
    const st_file *file = NULL;
    for (size_t i = 0; (file = st_project_file(compile->project, i)); i++)
        if (g_str_equal(name_of(compile, file), name))
            break;
    return file;
}

static cJSON *list_diagnostics(const struct compile *compile, GError **error)
{
    st_error cause;
    if (compile->foreign_errors)
        return cJSON_Duplicate(compile->foreign_errors, true);
    if (st_project_check(compile->project, &cause) != ST_OK) {
        fail_as(error, &cause);
        return NULL;
    }
    cJSON *list = cJSON_CreateArray();
    const st_diag *diag = NULL;
    for (size_t i = 0; (diag = st_project_diag(compile->project, i)); i++) {
        const st_file *file = st_project_file(compile->project, diag->span.file);
        st_position position = {0};
        st_project_position(&position, compile->project, diag->span.file, diag->span.start);
        cJSON *item = json_append_object(list);
        json_set_text(item, "file", "%s", file ? name_of(compile, file) : "");
        json_set_int(item, "line", position.line);
        json_set_int(item, "column", position.column);
        json_set_text(item, "severity", "%s", st_severity_name(diag->severity));
        json_set_text(item, "code", "%s", diag->code);
        json_set_text(item, "message", "%s", diag->message);
    }
    return list;
}

/* No author can supply a vendor's library that libst lacks. */
static bool is_error(const cJSON *diagnostic)
{
    return g_ascii_strcasecmp(json_string(diagnostic, "severity", "error"), "error") == 0 &&
           !g_str_equal(json_string(diagnostic, "code", ""), MISSING_LIBRARY_CODE);
}

static char *hash_sources(const struct compile *compile)
{
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    const st_file *file = NULL;
    for (size_t i = 0; (file = st_project_file(compile->project, i)); i++) {
        g_autofree char *head = g_strdup_printf("%s\n%zu\n", name_of(compile, file), file->length);
        g_checksum_update(hash, (const guchar *)head, -1);
        g_checksum_update(hash, (const guchar *)file->text, (gssize)file->length);
    }
    return g_strdup(g_checksum_get_string(hash));
}

/* From name to text, of the files with errors. NULL for a pass. */
static cJSON *failed_files(const struct compile *compile, const cJSON *diagnostics)
{
    cJSON *files = NULL;
    JSON_EACH (diagnostic, diagnostics) {
        if (!is_error(diagnostic))
            continue;
        const char *name = json_string(diagnostic, "file", "");
        const st_file *file = file_called(compile, name);
        files = files ? files : cJSON_CreateObject();
        if (file && !json_get(files, name))
            json_set_text(files, name, "%s", file->text);
    }
    return files;
}

/* `wrong` is a member of failed_files(), and `failure` the row that held it. */
static bool learn_file(cJSON *learnt, struct store *store, const struct compile *compile,
                       const cJSON *failure, const cJSON *wrong, GError **error)
{
    const st_file *file = file_called(compile, wrong->string);
    if (!file || !cJSON_IsString(wrong))
        return true;
    g_autoptr(cJSON) diagnostics = json_parse(json_string(failure, "diagnostics", NULL));
    g_autoptr(cJSON) foreign = cJSON_CreateArray();
    JSON_EACH (diagnostic, diagnostics)
        if (compile->provenance.origin == ORIGIN_BRIDGE && is_error(diagnostic) &&
            g_str_equal(json_string(diagnostic, "file", ""), wrong->string))
            cJSON_AddItemReferenceToArray(foreign, diagnostic);
    g_autofree char *correct = text_of(file->text, file->length);
    struct correction correction = {.name = file->name,
                                    .wrong = wrong->valuestring,
                                    .correct = correct,
                                    .project = compile->project,
                                    .foreign_errors = foreign};
    struct provenance provenance = compile->provenance;
    provenance.agent = json_string(failure, "agent", "");
    g_autoptr(cJSON) patterns = patterns_learn(store, &correction, &provenance, error);
    while (patterns && patterns->child)
        cJSON_AddItemToArray(learnt, cJSON_DetachItemViaPointer(patterns, patterns->child));
    return patterns != NULL;
}

static cJSON *learn_repairs(struct store *store, const struct compile *compile, GError **error)
{
    const char *origin = origin_names[compile->provenance.origin];
    g_autoptr(cJSON) failures =
        store_query(store, error,
                    "SELECT agent, diagnostics, unrepaired FROM compiles WHERE id IN (SELECT "
                    "min(id) FROM compiles WHERE " SAME_SERIES " AND unrepaired <> '' "
                    "GROUP BY hash) ORDER BY id",
                    compile->run, origin, NULL);
    g_autoptr(cJSON) learnt = failures ? cJSON_CreateArray() : NULL;
    JSON_EACH (failure, failures) {
        g_autoptr(cJSON) files = json_parse(json_string(failure, "unrepaired", NULL));
        JSON_EACH (wrong, files)
            if (!learn_file(learnt, store, compile, failure, wrong, error))
                return NULL;
    }
    if (failures && failures->child &&
        !store_execute(store, error, "UPDATE compiles SET unrepaired = '' WHERE " SAME_SERIES,
                       compile->run, origin, NULL))
        return NULL;
    return g_steal_pointer(&learnt);
}

/* Sources that are still unchanged are nobody's first pass. */
static cJSON *record(struct store *store, const struct compile *compile, bool is_unchanged,
                     GError **error)
{
    g_autoptr(cJSON) diagnostics = list_diagnostics(compile, error);
    if (!diagnostics)
        return NULL;
    g_autoptr(cJSON) failed = failed_files(compile, diagnostics);
    g_autofree char *hash = hash_sources(compile);
    g_autofree char *diagnostics_text = json_print(diagnostics);
    g_autofree char *unrepaired = failed ? json_print(failed) : g_strdup("");
    const char *agent = compile->provenance.agent;
    if (!store_execute(store, error,
                       "INSERT INTO compiles (time, run, origin, agent, passed, hash, diagnostics, "
                       "unrepaired, first_pass) VALUES ({now}, $1, $2, $3, $4, $5, $6, $7, "
                       "CASE WHEN $8 = 'unchanged' OR EXISTS (SELECT 1 FROM compiles "
                       "WHERE " SAME_SERIES " AND first_pass = 1) THEN 0 ELSE 1 END)",
                       compile->run, origin_names[compile->provenance.origin], agent ? agent : "",
                       failed ? "0" : "1", hash, diagnostics_text, unrepaired,
                       is_unchanged ? "unchanged" : "", NULL))
        return NULL;
    return failed ? cJSON_CreateArray() : learn_repairs(store, compile, error);
}

cJSON *compiles_record(struct store *store, const struct compile *compile, GError **error)
{
    return record(store, compile, false, error);
}

void compiles_record_task(cJSON *evidence, struct task *task, const cJSON *foreign_errors)
{
    if (!task->folder)
        return;

    g_autofree char *run = text_of(task->folder, strlen(task->folder));
    struct author usual = {ORIGIN_AGENT, task->works_on_copy ? "run" : "tools", NULL};
    const struct author *author = task->author ? task->author : &usual;
    struct compile compile = {
        .run = run,
        .provenance = {foreign_errors ? ORIGIN_BRIDGE : author->origin, author->agent,
                       task->requirement},
        .project = task->workspace->project,
        .root = task->root,
        .foreign_errors = foreign_errors,
    };
    bool is_unchanged =
        !*task->requirement || !task_baseline(task, NULL) || task_code_is_untouched(task);
    g_autoptr(GError) cause = NULL;
    g_autoptr(store_t) opened = task->library ? NULL : store_open_for(task->project, NULL, &cause);
    struct store *library = task->library ? task->library : opened;
    g_autoptr(cJSON) learnt = library ? record(library, &compile, is_unchanged, &cause) : NULL;
    if (cause)
        json_append_text(evidence, "warnings", "the pattern library missed this compile: %s",
                         cause->message);
    JSON_EACH (pattern, author->learnt ? learnt : NULL)
        cJSON_AddItemToArray(author->learnt, cJSON_Duplicate(pattern, true));
}
