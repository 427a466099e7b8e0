/* Which lines of a source the task has changed. */
#include "base/diff.h"
#include "tools/tool.h"

/* Lines are counted by any line end, and compared without it and without their indentation. */
static GBytes *source_text(const st_file *file)
{
    if (!file)
        return NULL;
    GString *text = g_string_sized_new(file->length);
    bool is_indentation = true;
    for (const char *at = file->text; at < file->text + file->length; at++) {
        bool ends_line = *at == '\n' || *at == '\r';
        if ((is_indentation && (*at == ' ' || *at == '\t')) || (at[0] == '\r' && at[1] == '\n'))
            continue;
        g_string_append_c(text, ends_line ? '\n' : *at);
        is_indentation = ends_line;
    }
    return g_string_free_to_bytes(text);
}

GArray *changed_lines(const struct task *task, const st_file *file)
{
    const char *name = tree_name(task->root, file->name);
    GBytes *ends[] = {workspace_file(task->baseline, name), workspace_file(task->workspace, name)};
    if (!ends[1] || (ends[0] && g_bytes_equal(ends[0], ends[1])))
        return g_array_new(false, false, sizeof(struct hunk));
    g_autoptr(GBytes) before = source_text(workspace_source_file(task->baseline, name));
    g_autoptr(GBytes) after = source_text(file);
    return diff_hunks(before, after);
}

bool lines_have(const GArray *hunks, uint32_t line)
{
    for (guint i = 0; i < hunks->len; i++) {
        struct hunk hunk = g_array_index(hunks, struct hunk, i);
        if ((int)line >= hunk.new_start && (int)line < hunk.new_start + hunk.new_count)
            return true;
    }
    return false;
}

uint32_t line_at(const st_tree *tree, uint32_t offset)
{
    uint32_t line = 0;
    st_tree_position(&line, NULL, tree,
                     st_tree_locate(tree, (st_span){.start = offset, .end = offset}).start);
    return line;
}

struct widener {
    const st_tree *tree;
    GArray *hunks;
};

static st_walk widen_to_statement(const st_node *node, size_t depth, void *context)
{
    struct widener *widener = context;
    st_node_kind kind = st_node_get_kind(node);
    const st_node *head = kind == ST_NODE_BRANCH || kind == ST_NODE_WHILE
                              ? st_node_child(node, ST_ROLE_CONDITION)
                          : kind == ST_NODE_ASSIGN || kind == ST_NODE_EVALUATE ? node
                                                                               : NULL;
    (void)depth;
    int first = head ? (int)line_at(widener->tree, st_node_span(node).start) : 0;
    int last = head ? (int)line_at(widener->tree, st_node_span(head).end) : 0;
    for (guint i = 0; first < last && i < widener->hunks->len; i++) {
        /* A deletion lies after its start. */
        struct hunk hunk = g_array_index(widener->hunks, struct hunk, i);
        if (hunk.new_start + (hunk.new_count == 0) <= last &&
            hunk.new_start + MAX(hunk.new_count, 1) > first) {
            g_array_append_vals(widener->hunks, &(struct hunk){.new_start = first, .new_count = 1},
                                1);
            break;
        }
    }
    return ST_WALK_CONTINUE;
}

GArray *changed_statements(const struct task *task, const st_file *file)
{
    GArray *hunks = changed_lines(task, file);
    const st_tree *tree = hunks->len > 0 ? workspace_tree(task->workspace, file) : NULL;
    if (tree)
        st_node_walk(st_tree_root(tree), widen_to_statement, &(struct widener){tree, hunks});
    return hunks;
}
