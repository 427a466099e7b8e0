/* Writing the architect's blocks into the copy. They go through the edit tool. One that the tool
 * refuses for its syntax is written all the same: it is a failed compile to learn from, and an
 * engineer may want to mend it. */
#include <stdio.h>

#include "forge/pipeline.h"
#include "tools/tool.h"

char *block_name(const cJSON *object, const char *member)
{
    return g_strstrip(g_strdelimit(g_strdup(json_string(object, member, "")), "\"", ' '));
}

const st_symbol *find_block(st_index *index, st_project *project, const char *name)
{
    for (uint32_t file = 0; index && file < st_project_file_count(project); file++) {
        st_symbols symbols = {0};
        st_index_symbols(&symbols, index, file, NULL);
        for (size_t i = 0; i < symbols.count; i++)
            if (g_ascii_strcasecmp(symbols.items[i]->path, name) == 0 &&
                symbols.items[i]->kind != ST_SYMBOL_NAMESPACE)
                return symbols.items[i];
    }
    return NULL;
}

static bool restore_baseline(struct task *task, GError **error)
{
    if (!task_refresh(task, error))
        return false;
    g_autoptr(GPtrArray) names = workspace_changes(task->baseline, task->workspace);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        GBytes *bytes = workspace_file(task->baseline, name);
        g_autofree char *path = g_build_filename(task->root, name, NULL);
        if (bytes ? !tree_write_bytes(task->root, name, bytes, error)
                  : remove(path) != 0 && !fail(error, "cannot remove %s", name))
            return false;
    }
    return task_refresh(task, error);
}

/* Where a block is in the copy, or would go. */
struct place {
    char *file;
    bool is_new;
    size_t start, end;
};

static struct place find_place(struct task *task, const char *name)
{
    st_project *project = task->workspace->project;
    g_autoptr(st_index) index = NULL;
    st_index_new(&index, project, NULL);
    const st_symbol *block = find_block(index, project, name);
    if (block)
        return (struct place){
            g_strdup(tree_name(task->root, st_project_file(project, block->span.file)->name)),
            false, block->span.start, block->span.end};
    g_autofree char *path = file_for_new_part(task, name, ST_DIALECT_SCL);
    GBytes *others = workspace_file(task->workspace, tree_name(task->root, path));
    size_t end = others ? g_bytes_get_size(others) : 0;
    return (struct place){g_strdup(tree_name(task->root, path)), true, end, end};
}

/* The place counts in the loaded text, which for a file in a named encoding is not its bytes. */
static bool is_plain_scl(const struct workspace *workspace, const char *name)
{
    const st_file *file = workspace_source_file(workspace, name);
    g_autoptr(GBytes) loaded = file ? g_bytes_new_static(file->text, file->length) : NULL;
    GBytes *saved = workspace_file(workspace, name);
    return file && saved && file->dialect == ST_DIALECT_SCL && g_bytes_equal(loaded, saved);
}

static bool write_unparsed(struct task *task, const struct place *place, const char *code,
                           GError **error)
{
    const st_file *file = workspace_source_file(task->workspace, place->file);
    g_autoptr(GString) text =
        file ? g_string_new_len(file->text, (gssize)file->length) : g_string_new(NULL);
    g_autofree char *block =
        place->is_new ? g_strconcat(text->len ? "\n" : "", code, "\n", NULL) : g_strdup(code);
    g_string_erase(text, (gssize)place->start, (gssize)(place->end - place->start));
    g_string_insert(text, (gssize)place->start, block);
    return tree_write(task->root, place->file, text->str, text->len, error) &&
           task_refresh(task, error);
}

/* Sets *is_unparsed in place of writing a block that has a syntax error. */
static bool edit_block(bool *is_unparsed, struct pipeline *pipeline, const char *name,
                       const char *code, GError **fault)
{
    struct task *task = pipeline->task;
    struct place place = find_place(task, name);
    g_autofree char *file = place.file;
    g_autoptr(cJSON) arguments = cJSON_CreateObject();
    json_set_text(arguments, "name", "%s", name);
    json_set_text(arguments, "text", "%s\n", code);
    json_set_text(arguments, "file", "%s", file);
    json_set_flag(arguments, "break_users", true);
    g_autoptr(cJSON) reply = tools_call(&pipeline->session, "edit", arguments);
    *is_unparsed =
        g_str_equal(json_string(reply, "refusal", ""), st_edit_refusal_name(ST_EDIT_SYNTAX)) &&
        (!workspace_file(task->workspace, file) || is_plain_scl(task->workspace, file));
    return *is_unparsed || is_accepted(reply, fault);
}

static char *code_of(const cJSON *block)
{
    return g_strstrip(g_strdup(json_string(block, "code", "")));
}

bool write_blocks(struct pipeline *pipeline, const cJSON *blocks, GError **fault)
{
    struct task *task = pipeline->task;
    g_autoptr(GPtrArray) unparsed = g_ptr_array_new();
    if (!restore_baseline(task, fault))
        return false;
    int number = 0;
    JSON_EACH (block, blocks) {
        g_autofree char *name = block_name(block, "name"), *code = code_of(block);
        bool is_unparsed = false;
        if (!edit_block(&is_unparsed, pipeline, name, code, fault)) {
            g_prefix_error(fault, "output.blocks[%d], %s: ", number, name);
            return false;
        }
        if (is_unparsed)
            g_ptr_array_add(unparsed, block);
        number++;
    }

    /* These come last, as a broken block can hide those after it from the edit tool. */
    for (guint i = 0; i < unparsed->len; i++) {
        g_autofree char *name = block_name(unparsed->pdata[i], "name");
        g_autofree char *code = code_of(unparsed->pdata[i]);
        struct place place = find_place(task, name);
        g_autofree char *file = place.file;
        if (!write_unparsed(task, &place, code, fault))
            return false;
        if (!workspace_source_file(task->workspace, file))
            return fail(fault, "output.blocks, %s: the project would not load %s", name, file);
    }
    return true;
}
