#include "patterns/faults.h"

static void free_fault(void *data)
{
    struct fault *fault = data;
    g_free(fault->key);
    g_free(fault->code);
    g_free(fault->message);
    g_free(fault);
}

/* Settings can choose a dialect, and only the files tell which. */
static st_dialect common_dialect(const st_project *project, const char *name)
{
    const st_file *file = NULL;
    st_dialect dialect = ST_DIALECT_AUTO;
    bool has_name = false;
    for (size_t i = 0; project && (file = st_project_file(project, i)); i++) {
        if (i && file->dialect != dialect)
            return ST_DIALECT_AUTO;
        dialect = file->dialect;
        has_name |= g_str_equal(file->name, name);
    }
    return has_name ? dialect : ST_DIALECT_AUTO;
}

st_project *faults_project(const st_project *around, const char *name, GError **error)
{
    g_autoptr(st_project) project = NULL;
    st_project_options options = {.dialect = common_dialect(around, name)};
    st_error cause;

    /* The file comes first, so it is number 0 and a block that is defined twice is blamed
     * elsewhere. */
    bool is_made = st_project_new(&project, &options, &cause) == ST_OK &&
                   st_project_set_source(project, name, "", 0, &cause) == ST_OK;
    const st_file *file = NULL;
    for (size_t i = 0; is_made && around && (file = st_project_file(around, i)); i++)
        is_made =
            st_project_set_source(project, file->name, file->text, file->length, &cause) == ST_OK;
    return is_made || fail_as(error, &cause) ? g_steal_pointer(&project) : NULL;
}

static struct fault *fault_of(const st_diag *diag)
{
    struct fault *fault = g_new0(struct fault, 1);
    const char *help = diag->help ? diag->help : "";
    fault->key = g_strconcat(diag->code, " ", diag->message, NULL);
    fault->code = g_strdup(diag->code);
    fault->message = g_strdup_printf("%s%s%.*s", diag->message, *help ? "; " : "",
                                     (int)strcspn(help, "\n"), help);
    fault->bytes = (struct range){diag->span.start, diag->span.end};
    fault->related = diag->related_count && diag->related->span.file == 0
                         ? (gint64)diag->related->span.start
                         : -1;
    fault->is_error = diag->severity == ST_SEVERITY_ERROR;
    return fault;
}

struct bare_search {
    GPtrArray *faults;
    const st_tree *tree;
    GHashTable *locals; /* of the block that the walk is in, a function's result too */
    st_span body;
};

static st_walk note_bare_local(const st_node *node, size_t depth, void *context)
{
    struct bare_search *search = context;
    st_node_kind kind = st_node_get_kind(node);
    st_span span = st_node_span(node);
    if (depth == 1)
        g_hash_table_remove_all(search->locals);
    if (st_node_role(node) == ST_ROLE_BODY && span.start >= search->body.end)
        search->body = span;
    bool is_bare = kind == ST_NODE_NAME && st_node_tag(node) == ST_TAG_NONE &&
                   st_node_role(node) != ST_ROLE_NAME && span.start < search->body.end;
    if (kind != ST_NODE_VAR_DECL && kind != ST_NODE_FUNCTION && !is_bare)
        return ST_WALK_CONTINUE;
    st_text text = st_node_name(search->tree, node);
    g_autofree char *name = g_ascii_strup(text.length ? text.bytes : "", (gssize)text.length);
    if (!is_bare)
        g_hash_table_add(search->locals, g_steal_pointer(&name));
    else if (g_hash_table_contains(search->locals, name))
        g_ptr_array_add(search->faults,
                        fault_of(&(st_diag){.code = BARE_LOCAL_CODE,
                                            .severity = ST_SEVERITY_WARNING,
                                            .message = "a local name is written with '#'",
                                            .span = span}));
    return ST_WALK_CONTINUE;
}

static void add_bare_locals(GPtrArray *faults, const st_file *file)
{
    g_autoptr(st_tree) tree = NULL;
    g_autoptr(GHashTable) locals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (file->dialect == ST_DIALECT_SCL &&
        st_tree_parse(&tree, file->name, file->text, file->length, file->dialect) == ST_OK)
        st_node_walk(st_tree_root(tree), note_bare_local,
                     &(struct bare_search){.faults = faults, .tree = tree, .locals = locals});
}

static GPtrArray *compile(st_project *project, const char *name, const char *text, GError **error)
{
    st_error cause;
    if (st_project_set_source(project, name, text, strlen(text), &cause) != ST_OK ||
        st_project_check(project, &cause) != ST_OK) {
        fail_as(error, &cause);
        return NULL;
    }
    GPtrArray *faults = g_ptr_array_new_with_free_func(free_fault);
    const st_diag *diag = NULL;
    for (size_t i = 0; (diag = st_project_diag(project, i)); i++)
        if (diag->span.file == 0 && diag->severity != ST_SEVERITY_NOTE)
            g_ptr_array_add(faults, fault_of(diag));
    add_bare_locals(faults, st_project_file(project, 0));
    return faults;
}

static bool has_keyword(const struct code *code, const char *words)
{
    for (guint i = 0; i < code->token_count; i++) {
        const char *key = code->tokens[i].key;
        if (is_among(g_str_has_prefix(key, "END_") ? key + strlen("END_") : key, words))
            return true;
    }
    return false;
}

/* Statements, perhaps after their declarations, with no block around them. The statements in XML
 * are not, as its markup is their block. */
static bool is_fragment(const struct code *code)
{
    return code->token_count && code->text[strspn(code->text, BYTE_ORDER_MARK " \t\r\n")] != '<' &&
           !has_keyword(code, "PROGRAM FUNCTION FUNCTION_BLOCK ORGANIZATION_BLOCK DATA_BLOCK TYPE "
                              "CLASS INTERFACE METHOD PROPERTY ACTION NAMESPACE CONFIGURATION "
                              "VAR_GLOBAL VAR_CONFIG");
}

/* Alone, every fragment has the same error: that it is no block. Without declarations, its names
 * are not at fault either. */
static GPtrArray *compile_fragment(st_project *project, const char *name, const struct code *code,
                                   GError **error)
{
    static const char opening[] = "FUNCTION_BLOCK fragment\n";
    const gint64 shift = sizeof opening - 1, length = (gint64)strlen(code->text);
    bool declares = has_keyword(code, "VAR");
    g_autofree char *block = g_strconcat(opening, code->text, "\nEND_FUNCTION_BLOCK\n", NULL);
    GPtrArray *faults = compile(project, name, block, error);
    for (guint i = faults ? faults->len : 0; i-- > 0;) {
        struct fault *fault = faults->pdata[i];
        fault->bytes.start = (guint)CLAMP(fault->bytes.start - shift, 0, length);
        fault->bytes.end = (guint)CLAMP(fault->bytes.end - shift, 0, length);
        fault->related = MAX(fault->related - shift, -1);
        if (!declares && g_str_equal(fault->code, "undeclared-name"))
            g_ptr_array_remove_index(faults, i);
    }
    return faults;
}

GPtrArray *faults_find(st_project *project, const char *name, const char *text, GError **error)
{
    g_autoptr(code_t) code = code_read(name, text);
    return is_fragment(code) ? compile_fragment(project, name, code, error)
                             : compile(project, name, text, error);
}

static struct range line_bytes(const char *text, int64_t line)
{
    const char *start = text;
    for (const char *end; line > 1 && (end = strchr(start, '\n')); line--)
        start = end + 1;
    start += strspn(start, " \t");
    return (struct range){(guint)(start - text), (guint)(start - text + strcspn(start, "\r\n"))};
}

void faults_add_foreign(GPtrArray *faults, const char *text, const cJSON *errors)
{
    JSON_EACH (item, errors) {
        struct fault *fault = g_new0(struct fault, 1);
        fault->code = g_strdup(json_string(item, "code", "vendor"));
        fault->message = g_strdup(json_string(item, "message", ""));
        fault->key = g_strdup_printf("foreign %u", faults->len);
        fault->bytes = line_bytes(text, json_int(item, "line", 1));
        fault->related = -1;
        fault->is_error = fault->is_foreign = true;
        g_ptr_array_add(faults, fault);
    }
}

guint faults_count(const GPtrArray *faults, const char *key)
{
    guint count = 0;
    for (guint i = 0; i < faults->len; i++)
        count += g_str_equal(((const struct fault *)faults->pdata[i])->key, key);
    return count;
}
