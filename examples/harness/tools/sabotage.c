/* Breaking the code on purpose. A scenario or a proof that holds however the code is broken says
 * nothing about it, whatever its words: it may be TRUE, look only at inputs, or force what it
 * expects. Only statements that coverage lists are broken, and so no test and no model of a plant.
 */
#include <stdio.h>

#include "tools/tool.h"

enum { MOST_TRIALS = 2000, LONGEST_SABOTAGE = 30 * G_USEC_PER_SEC };

/* Harms are tried by the sum of these, the highest first. */
enum promise { SPOILS_RESULT = 1, IS_CHANGED = 2, IS_IN_FOCUS = 4 };

struct harm {
    const st_file *file;
    uint32_t start, end;
    const char *before, *after; /* go around the span, which is dropped if they are NULL */
    int promise;
};

struct planner {
    const struct victims *victims;
    st_index *index;
    const st_symbol *focus;
    GArray *harms;
    GStringChunk *texts;

    uint32_t number;
    const st_file *file;
    const st_tree *tree;
    const GArray *changed;
    GHashTable *runs; /* from a statement's line to the point that says whether it has run */

    st_span outermost; /* statement around the node */
    bool has_outermost_run, has_run;
    int promise;
    GHashTable *spoilt; /* after the outermost statement */
};

static void plan(struct planner *planner, st_span span, const char *before, const char *after,
                 int promise)
{
    span = st_tree_locate(planner->tree, span);
    struct harm harm = {planner->file, span.start, span.end,
                        before,        after,      planner->promise + promise};
    if (span.start <= span.end && span.end <= planner->file->length)
        g_array_append_val(planner->harms, harm);
}

static const char *type_of(const struct planner *planner, const st_node *value)
{
    const char *type = NULL;
    return value && st_index_type_of(&type, planner->index, planner->number, value, NULL) == ST_OK
               ? type
               : NULL;
}

static void plan_for_value(struct planner *planner, const st_node *value)
{
    const char *type = planner->has_run ? type_of(planner, value) : NULL;
    if (!type)
        return;
    st_span span = st_node_span(value);
    bool is_time = g_str_has_suffix(type, "TIME");
    if (g_str_equal(type, "BOOL")) {
        plan(planner, span, "NOT (", ")", 0);
    } else {
        plan(planner, span, "(", is_time ? ") * 0" : ") + 1", 0);
        plan(planner, span, "(", is_time ? ") + T#1d" : ") * 10 - 100", 0);
    }
}

/* That a variable stays as it is may rest on several conditions, none of which changes it when it
 * is broken alone. So it is also overwritten, after the outermost statement. */
static void plan_for_target(struct planner *planner, const st_node *target)
{
    const char *type = planner->has_outermost_run ? type_of(planner, target) : NULL;
    if (!type)
        return;
    st_text name = st_node_text(planner->tree, target);
    bool is_flag = g_str_equal(type, "BOOL");
    g_autofree char *text = g_strdup_printf("; %.*s := %s%.*s%s;", (int)name.length, name.bytes,
                                            is_flag ? "NOT " : "", (int)name.length, name.bytes,
                                            is_flag                          ? ""
                                            : g_str_has_suffix(type, "TIME") ? " + T#1d"
                                                                             : " + 100");
    char *kept = g_string_chunk_insert_const(planner->texts, text);
    if (g_hash_table_add(planner->spoilt, kept))
        plan(planner, planner->outermost, "", kept, SPOILS_RESULT);
}

/* False for a statement that is not the project's own code. */
static bool enter_statement(struct planner *planner, const st_node *node)
{
    st_span span = st_node_span(node);
    uint32_t line = line_at(planner->tree, span.start);
    const st_coverage_point *point = g_hash_table_lookup(planner->runs, &line);
    if (!point)
        return false;
    const st_symbol *focus = planner->focus;
    planner->has_run = point->count > 0 || !planner->victims->have_run;
    planner->promise = lines_have(planner->changed, line) ? IS_CHANGED : 0;
    if (focus && focus->span.file == planner->number && span.start >= focus->span.start &&
        span.end <= focus->span.end)
        planner->promise += IS_IN_FOCUS;
    if (span.start < planner->outermost.start || span.end > planner->outermost.end) {
        planner->outermost = span;
        planner->has_outermost_run = planner->has_run;
        g_hash_table_remove_all(planner->spoilt);
    }
    return true;
}

static st_walk plan_for_node(const st_node *node, size_t depth, void *context)
{
    struct planner *planner = context;
    st_node_kind kind = st_node_get_kind(node);
    bool is_statement = kind >= ST_NODE_ASSIGN && kind <= ST_NODE_REPEAT &&
                        kind != ST_NODE_BRANCH && kind != ST_NODE_CASE_ARM &&
                        st_node_role(node) == ST_ROLE_ITEM;
    (void)depth;
    if (kind == ST_NODE_VAR_BLOCK || kind == ST_NODE_TYPE_BLOCK || kind == ST_NODE_CONFIGURATION ||
        (is_statement && !enter_statement(planner, node)))
        return ST_WALK_SKIP;
    for (const st_node *branch = kind == ST_NODE_IF ? st_node_first_child(node) : NULL; branch;
         branch = st_node_next_sibling(branch))
        plan_for_value(planner, st_node_child(branch, ST_ROLE_CONDITION));
    if (kind == ST_NODE_ASSIGN || kind == ST_NODE_ARGUMENT)
        plan_for_value(planner, st_node_child(node, ST_ROLE_VALUE));
    if (kind == ST_NODE_ASSIGN)
        plan_for_target(planner, st_node_child(node, ST_ROLE_TARGET));
    if ((kind == ST_NODE_ASSIGN || kind == ST_NODE_EVALUATE) && planner->has_run)
        plan(planner, st_node_span(node), NULL, NULL, 0);
    return ST_WALK_CONTINUE;
}

static void plan_for_file(struct planner *planner, struct task *task,
                          const st_coverage_file *covered)
{
    const st_file *file = covered->file;
    g_autoptr(GHashTable) runs = g_hash_table_new(g_int_hash, g_int_equal);
    for (size_t i = covered->point_count; i-- > 0;)
        if (!covered->points[i].is_branch)
            g_hash_table_insert(runs, (void *)&covered->points[i].line,
                                (void *)&covered->points[i]);

    /* The index's tree has the types, and this one, whose spans are the same, the texts. */
    const st_tree *tree = workspace_tree(task->workspace, file);
    g_autoptr(GArray) changed = changed_statements(task, file);
    const st_node *root = NULL;
    planner->number = (uint32_t)workspace_source(task->workspace, file->name);
    if (!tree || st_index_tree(&root, planner->index, planner->number, NULL) != ST_OK)
        return;
    planner->file = file;
    planner->tree = tree;
    planner->changed = changed;
    planner->runs = runs;
    planner->outermost = (st_span){0};
    st_node_walk(root, plan_for_node, planner);
}

static int by_promise(const void *a, const void *b)
{
    return ((const struct harm *)b)->promise - ((const struct harm *)a)->promise;
}

static GArray *plan_harms(struct task *task, const struct victims *victims, GStringChunk *texts,
                          GError **error)
{
    g_autoptr(st_index) index = NULL;
    st_error cause;
    if (st_index_new(&index, task->workspace->project, &cause) != ST_OK) {
        fail_as(error, &cause);
        return NULL;
    }
    g_autoptr(GHashTable) spoilt = g_hash_table_new(NULL, NULL);
    struct planner planner = {.victims = victims,
                              .index = index,
                              .harms = g_array_new(false, false, sizeof(struct harm)),
                              .texts = texts,
                              .spoilt = spoilt};
    if (victims->pou)
        st_index_find(&planner.focus, index, victims->pou, NULL);
    const st_coverage_file *file = NULL;
    for (size_t i = 0; (file = st_coverage_file_at(victims->code, i)); i++)
        if (file->statements_run > 0 || !victims->have_run)
            plan_for_file(&planner, task, file);
    g_array_sort(planner.harms, by_promise);
    return planner.harms;
}

/* Says whether the project has no more errors than it had. */
static bool do_harm(st_project *project, const struct harm *harm, size_t errors)
{
    g_autoptr(GString) text = g_string_new_len(harm->file->text, (gssize)harm->file->length);
    if (harm->before) {
        g_string_insert(text, harm->end, harm->after);
        g_string_insert(text, harm->start, harm->before);
    } else {
        g_string_erase(text, harm->start, harm->end - harm->start);
    }
    return st_project_set_source(project, harm->file->name, text->str, text->len, NULL) == ST_OK &&
           st_project_check(project, NULL) == ST_OK &&
           st_project_diag_count(project, ST_SEVERITY_ERROR) <= errors;
}

bool sabotage(struct task *task, const struct victims *victims, sabotage_trial *trial,
              void *context, GError **error)
{
    g_autoptr(GStringChunk) texts = g_string_chunk_new(BUFSIZ);
    g_autoptr(GArray) harms =
        task_baseline(task, error) ? plan_harms(task, victims, texts, error) : NULL;
    g_autoptr(st_project) copy = harms ? workspace_reload(task->workspace, error) : NULL;
    size_t errors = st_project_diag_count(task->workspace->project, ST_SEVERITY_ERROR);
    gint64 deadline = g_get_monotonic_time() + LONGEST_SABOTAGE;
    bool goes_on = copy != NULL;
    for (guint i = 0;
         goes_on && i < MIN(harms->len, MOST_TRIALS) && g_get_monotonic_time() < deadline; i++) {
        const struct harm *harm = &g_array_index(harms, struct harm, i);
        goes_on = !do_harm(copy, harm, errors) || trial(copy, context);
        st_project_set_source(copy, harm->file->name, harm->file->text, harm->file->length, NULL);
    }
    return copy != NULL;
}
