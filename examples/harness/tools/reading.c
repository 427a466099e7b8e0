/* The tools that only look: ground, read, search and io. */
#include "tools/tool.h"

enum {
    GROUNDING_BUDGET = 4000,
    MOST_LINES = 300,
    MOST_BYTES = 24000,
    LONGEST_LINE = 400,
    MOST_FILES = 200,
    MOST_MATCHES = 40,
    MOST_ADDRESSES = 200
};

static st_index *open_index(struct call *call, GError **error)
{
    st_index *index = NULL;
    st_error cause;
    if (st_index_new(&index, call->task->workspace->project, &cause) != ST_OK)
        fail_as(error, &cause);
    return index;
}

static char *place_of(struct call *call, st_span span)
{
    st_project *project = call->task->workspace->project;
    st_position position = {0};
    st_project_position(&position, project, span.file, span.start);
    return g_strdup_printf("%s:%u",
                           st_project_file(project, span.file)
                               ? st_project_file(project, span.file)->name
                               : "built in",
                           position.line);
}

bool tool_ground(struct call *call, GError **error)
{
    g_autoptr(st_index) index = open_index(call, error);
    g_autoptr(st_grounding) grounding = NULL;
    st_error cause;
    if (!index)
        return false;
    size_t budget = (size_t)MIN(json_int(call->arguments, "budget", GROUNDING_BUDGET), MOST_BYTES);
    if (st_grounding_new(&grounding, index,
                         json_string(call->arguments, "text", call->task->requirement), budget,
                         &cause) != ST_OK)
        return fail_as(error, &cause);
    cJSON_AddArrayToObject(call->reply, "items");
    const st_ground_item *item = NULL;
    for (size_t i = 0; (item = st_grounding_item(grounding, i)); i++) {
        g_autofree char *place =
            item->symbol->in_source ? place_of(call, item->symbol->name_span) : g_strdup("");
        json_append_text(call->reply, "items", "%s%s%s", place, *place ? ": " : "", item->text);
    }
    if (st_grounding_omitted(grounding) > 0)
        json_set_int(call->reply, "omitted", (int64_t)st_grounding_omitted(grounding));
    return true;
}

static char **lines_of(const char *bytes, size_t length)
{
    g_autofree char *text = text_of(bytes, length);
    GPtrArray *lines = g_ptr_array_new();
    for (const char *line = text; *line;) {
        size_t width = 0;
        size_t end = measure_line(&width, line);
        g_ptr_array_add(lines, g_strndup(line, width));
        line += width + end;
    }
    g_ptr_array_add(lines, NULL);
    return (char **)g_ptr_array_free(lines, false);
}

/* A source is shown as it was loaded, and so in the encoding that the settings name. */
static char **file_lines(struct call *call, const char *name, GError **error)
{
    const struct workspace *workspace = call->task->workspace;
    g_autoptr(GBytes) bytes = tree_read(workspace->root, name, error);
    const st_file *source = bytes ? workspace_source_file(workspace, name) : NULL;
    if (!bytes)
        return NULL;
    const char *text = source ? source->text : g_bytes_get_data(bytes, NULL);
    size_t length = source ? source->length : g_bytes_get_size(bytes);
    if (length > 0 && memchr(text, '\0', length)) {
        fail(error, "%s is not text", name);
        return NULL;
    }
    return lines_of(text, length);
}

static bool read_lines(struct call *call, const char *name, int64_t from, int64_t to,
                       GError **error)
{
    g_auto(GStrv) lines = file_lines(call, name, error);
    if (!lines)
        return false;
    int64_t count = g_strv_length(lines);
    g_autoptr(GString) text = g_string_new(NULL);
    int64_t line = from;
    for (; line <= MIN(to, count) && line < from + MOST_LINES && text->len < MOST_BYTES; line++)
        g_string_append_printf(text, "%d| %.*s\n", (int)line, LONGEST_LINE, lines[line - 1]);
    json_set_text(call->reply, "file", "%s", name);
    json_set_int(call->reply, "lines", count);
    json_set_text(call->reply, "text", "%s", text->str);
    if (line <= MIN(to, count))
        json_set_text(call->reply, "next", "Read on from line %d.", (int)line);
    return true;
}

static bool read_part(struct call *call, const char *name, GError **error)
{
    st_project *project = call->task->workspace->project;
    g_autoptr(st_index) index = open_index(call, error);
    const st_symbol *symbol = NULL;
    st_error cause;
    if (!index)
        return false;
    if (st_index_find(&symbol, index, name, &cause) != ST_OK)
        return fail_as(error, &cause);
    if (!symbol->in_source)
        return fail(error, "%s is built in, and has no text in the project", name);
    st_position ends[2] = {0};
    st_project_position(&ends[0], project, symbol->span.file, symbol->span.start);
    st_project_position(&ends[1], project, symbol->span.file, symbol->span.end);
    g_autofree char *file = g_strdup(st_project_file(project, symbol->span.file)->name);
    g_autofree char *text = workspace_part_text(call->task->workspace, name);

    /* An edit replaces the comment above a part too, so that must be seen. */
    g_auto(GStrv) lines = text ? lines_of(text, strlen(text)) : NULL;
    int64_t first = (int64_t)ends[1].line + 1 - (lines ? g_strv_length(lines) : 0);
    if (!read_lines(call, file, CLAMP(first, 1, ends[0].line), ends[1].line, error))
        return false;

    /* In a vendor's XML the lines are for citing, and the ST is what edit takes. */
    if (text && strstr(json_string(call->reply, "text", ""), "]]>"))
        json_set_text(call->reply, "st", "%.*s", MOST_BYTES, text);
    return true;
}

bool tool_read(struct call *call, GError **error)
{
    const cJSON *arguments = call->arguments;
    if (json_get(arguments, "name"))
        return read_part(call, json_string(arguments, "name", ""), error);
    if (json_get(arguments, "file"))
        return read_lines(call, json_string(arguments, "file", ""),
                          MIN(json_int(arguments, "from", 1), INT_MAX),
                          json_int(arguments, "to", INT_MAX), error);
    g_autoptr(GPtrArray) names = tree_list(call->task->root);
    cJSON_AddArrayToObject(call->reply, "files");
    for (guint i = 0; i < names->len && i < MOST_FILES; i++)
        json_append_text(call->reply, "files", "%s", (char *)names->pdata[i]);
    if (names->len > MOST_FILES)
        json_set_int(call->reply, "omitted", names->len - MOST_FILES);
    return true;
}

static bool search_symbol(int *count, struct call *call, const char *name, GError **error)
{
    g_autoptr(st_index) index = open_index(call, error);
    const st_symbol *symbol = NULL;
    st_references uses = {0};
    st_error cause;
    if (!index)
        return false;
    if (st_index_find(&symbol, index, name, &cause) != ST_OK ||
        st_index_uses(&uses, index, symbol, &cause) != ST_OK)
        return fail_as(error, &cause);
    for (size_t i = 0; i < uses.count; i++) {
        const st_reference *use = &uses.items[i];
        g_autofree char *place = place_of(call, use->span);
        if ((*count)++ < MOST_MATCHES)
            json_append_text(call->reply, "matches", "%s: %s%s%s", place, st_use_name(use->use),
                             use->within ? " in " : "", use->within ? use->within->path : "");
    }
    return true;
}

static void search_text(int *count, struct call *call, const char *text)
{
    g_autofree char *wanted = g_utf8_casefold(text, -1);
    for (GTreeNode *node = g_tree_node_first(call->task->workspace->files); node;
         node = g_tree_node_next(node)) {
        g_auto(GStrv) lines = file_lines(call, g_tree_node_key(node), NULL);
        for (int i = 0; lines && lines[i]; i++) {
            g_autofree char *folded = g_utf8_casefold(lines[i], -1);
            if (strstr(folded, wanted) && (*count)++ < MOST_MATCHES)
                json_append_text(call->reply, "matches", "%s:%d: %.*s",
                                 (char *)g_tree_node_key(node), i + 1, LONGEST_LINE / 2,
                                 g_strstrip(lines[i]));
        }
    }
}

bool tool_search(struct call *call, GError **error)
{
    const char *symbol = json_string(call->arguments, "symbol", NULL);
    const char *given = json_string(call->arguments, "text", "");
    g_autofree char *text = text_of(given, strlen(given));
    int count = 0;
    if (!symbol && !*text)
        return fail(error, "give a text or a symbol to search for");
    cJSON_AddArrayToObject(call->reply, "matches");
    if (!symbol)
        search_text(&count, call, text);
    else if (!search_symbol(&count, call, symbol, error))
        return false;
    if (count > MOST_MATCHES)
        json_set_int(call->reply, "omitted", count - MOST_MATCHES);
    return true;
}

static void append_users(GString *line, st_references uses, st_use use, const char *heading)
{
    const st_symbol *last = NULL;
    for (size_t i = 0; i < uses.count && line->len < LONGEST_LINE; i++) {
        const st_reference *reference = &uses.items[i];
        if (reference->use != use || !reference->within || reference->within == last)
            continue;
        g_string_append_printf(line, "%s%s", last ? ", " : heading, reference->within->path);
        last = reference->within;
    }
}

bool tool_io(struct call *call, GError **error)
{
    g_autoptr(st_index) index = open_index(call, error);
    st_symbols symbols = {0};
    st_error cause;
    if (!index)
        return false;
    if (st_index_io(&symbols, index, &cause) != ST_OK)
        return fail_as(error, &cause);
    cJSON_AddArrayToObject(call->reply, "io");
    for (size_t i = 0; i < symbols.count && i < MOST_ADDRESSES; i++) {
        const st_symbol *symbol = symbols.items[i];
        g_autoptr(GString) line = g_string_new(symbol->address);
        st_references uses = {0};
        if (symbol->kind != ST_SYMBOL_ADDRESS)
            g_string_append_printf(line, " %s : %s", symbol->path,
                                   symbol->type ? symbol->type : "?");
        if (symbol->comment)
            g_string_append_printf(line, " (%.80s)", symbol->comment);
        st_index_uses(&uses, index, symbol, NULL);
        append_users(line, uses, ST_USE_WRITE, "; written in ");
        append_users(line, uses, ST_USE_READ, "; read in ");
        json_append_text(call->reply, "io", "%s", line->str);
    }
    if (symbols.count > MOST_ADDRESSES)
        json_set_int(call->reply, "omitted", (int64_t)symbols.count - MOST_ADDRESSES);
    return true;
}
