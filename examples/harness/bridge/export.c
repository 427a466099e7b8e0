#include "bridge/export.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/tree.h"

enum { LONGEST_STEM = 60 }; /* in characters */

/* In the order in which they are placed. Data comes first, so that a block that uses its own
 * instance is still imported before that instance. */
static const struct kind {
    st_node_kind node;
    const char *type, *extension;
} kinds[] = {
    {ST_NODE_TYPE_BLOCK, "UDT", "udt"},        {ST_NODE_DATA_BLOCK, "DB", "db"},
    {ST_NODE_FUNCTION, "FC", "scl"},           {ST_NODE_FUNCTION_BLOCK, "FB", "scl"},
    {ST_NODE_ORGANIZATION_BLOCK, "OB", "scl"},
};

struct exporter {
    struct export *export;
    st_project *project;
    const char *root;
    st_index *index;
    GPtrArray *found;      /* the artifacts, by file and position */
    GHashTable *filenames; /* those taken, folded */
    GHashTable *placed;    /* from artifact to itself once it is in order, and to NULL until then */
};

static void artifact_free(void *data)
{
    struct artifact *artifact = data;
    g_free(artifact->name);
    g_free(artifact->filename);
    g_free(artifact->text);
    g_ptr_array_unref(artifact->dependencies);
    g_free(artifact);
}

static const struct kind *kind_of(const st_node *node)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (kinds[i].node == st_node_get_kind(node))
            return &kinds[i];
    return NULL;
}

static char *choose_filename(GHashTable *taken, const char *name, const char *extension)
{
    g_autofree char *stem = g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), LONGEST_STEM));
    for (char *at = stem; *at; at++)
        if (g_ascii_iscntrl(*at) || strchr("<>:\"/\\|?*.", *at))
            *at = '_';
    bool is_device =
        g_regex_match_simple("^(con|prn|aux|nul|com\\d|lpt\\d) *$", stem, G_REGEX_CASELESS, 0);
    for (int number = is_device ? 2 : 1;; number++) {
        g_autofree char *filename = number == 1
                                        ? g_strdup_printf("%s.%s", stem, extension)
                                        : g_strdup_printf("%s_%d.%s", stem, number, extension);
        if (g_hash_table_add(taken, g_utf8_casefold(filename, -1)))
            return g_steal_pointer(&filename);
    }
}

/* Reads the name and the place of BEGIN from the artifact's own text. */
static void describe(struct artifact *artifact, const struct kind *kind)
{
    g_autoptr(st_tree) tree = NULL;
    const st_token *tokens = NULL;
    size_t count = 0;
    if (st_tree_parse(&tree, NULL, artifact->text, strlen(artifact->text), ST_DIALECT_SCL) !=
            ST_OK ||
        st_tree_tokens(&tokens, &count, tree) != ST_OK)
        g_error("out of memory");
    const st_node *node = st_node_first_child(st_tree_root(tree));
    while (node && kind_of(node) != kind)
        node = st_node_next_sibling(node);
    if (kind->node == ST_NODE_TYPE_BLOCK)
        node = st_node_child(node, ST_ROLE_ITEM);
    st_text name = node ? st_node_name(tree, node) : (st_text){0};
    artifact->name = name.length > 0 ? text_of(name.bytes, name.length) : g_strdup("unnamed");
    for (size_t i = 0; i < count && !artifact->begin_line; i++) {
        st_text word = st_tree_text(tree, tokens[i].span);
        if (tokens[i].kind == ST_TOKEN_KEYWORD && word.length == strlen("BEGIN") &&
            g_ascii_strncasecmp(word.bytes, "BEGIN", word.length) == 0)
            st_tree_position(&artifact->begin_line, NULL, tree, tokens[i].span.start);
    }
}

static struct artifact *cut_artifact(st_project *project, const char *type, st_span span)
{
    const char *source = st_project_file(project, span.file)->text;
    struct artifact *artifact = g_new0(struct artifact, 1);
    if (span.start == 0 && g_str_has_prefix(source, BYTE_ORDER_MARK))
        span.start = sizeof BYTE_ORDER_MARK - 1;
    span.start += (uint32_t)strspn(source + span.start, " \t\r\n;");
    span.start = MIN(span.start, span.end);
    artifact->type = type;
    artifact->span = span;
    artifact->text = text_of(source + span.start, span.end - span.start);
    artifact->dependencies = g_ptr_array_new();
    st_project_position(&artifact->start, project, span.file, span.start);
    return artifact;
}

static void add_artifact(struct exporter *exporter, const struct kind *kind, st_span span)
{
    struct artifact *artifact = cut_artifact(exporter->project, kind->type, span);
    describe(artifact, kind);
    artifact->filename = choose_filename(exporter->filenames, artifact->name, kind->extension);
    g_ptr_array_add(exporter->found, artifact);
}

static void leave_out(struct exporter *exporter, st_span span)
{
    const st_file *file = st_project_file(exporter->project, span.file);
    struct artifact *other = cut_artifact(exporter->project, OTHER_SOURCE_TYPE, span);
    g_autofree char *stem = text_of(basename(file->name), strlen(basename(file->name)));
    bool is_scl = file->dialect == ST_DIALECT_SCL;
    char *dot = strrchr(stem, '.');
    if (dot)
        *dot = '\0';
    other->filename = choose_filename(exporter->filenames, stem,
                                      is_scl ? "scl"
                                      : dot  ? dot + 1
                                             : "st");
    other->name = g_strdup(other->filename);
    g_ptr_array_add(exporter->export->others, other);

    const char *name = exporter->root ? tree_name(exporter->root, file->name) : file->name;
    g_ptr_array_add(exporter->export->left_out,
                    is_scl ? g_strdup_printf("%s:%u: this is no block, type or data block", name,
                                             other->start.line)
                           : g_strdup_printf("%s: this is not SCL", name));
}

/* Text that is no declaration stays with its neighbour, so a compiler still sees what is wrong. */
static void split_file(struct exporter *exporter, uint32_t number, const st_node *root)
{
    const st_file *file = st_project_file(exporter->project, number);
    uint32_t start = 0;
    for (const st_node *node = st_node_first_child(root); node; node = st_node_next_sibling(node)) {
        const struct kind *kind = kind_of(node);
        if (st_node_get_kind(node) == ST_NODE_ERROR)
            continue;
        const st_node *next = st_node_next_sibling(node);
        while (next && st_node_get_kind(next) == ST_NODE_ERROR)
            next = st_node_next_sibling(next);
        uint32_t end = next ? st_node_span(node).end : (uint32_t)file->length;
        if (kind)
            add_artifact(exporter, kind, (st_span){number, start, end});
        else
            leave_out(exporter, (st_span){number, start, end});
        start = end;
    }
    if (start + strspn(file->text + start, " \t\r\n" BYTE_ORDER_MARK) < file->length)
        leave_out(exporter, (st_span){number, start, (uint32_t)file->length});
}

static int by_place(const void *key, const void *item)
{
    const st_span *place = key;
    const st_span *span = &(*(struct artifact *const *)item)->span;
    if (place->file != span->file)
        return place->file < span->file ? -1 : 1;
    return place->start < span->start ? -1 : place->start >= span->end;
}

static struct artifact *artifact_at(const struct exporter *exporter, st_span place)
{
    const GPtrArray *found = exporter->found;
    struct artifact **item =
        found->len > 0 ? bsearch(&place, found->pdata, found->len, sizeof(void *), by_place) : NULL;
    return item ? *item : NULL;
}

static void link_uses(struct exporter *exporter, st_references references)
{
    for (size_t i = 0; i < references.count; i++) {
        const st_reference *use = &references.items[i];
        struct artifact *user = artifact_at(exporter, use->span);
        struct artifact *used =
            use->symbol->in_source ? artifact_at(exporter, use->symbol->name_span) : NULL;
        if (user && used && !g_ptr_array_find(user->dependencies, used, NULL))
            g_ptr_array_add(user->dependencies, used);
    }
}

static void place(struct exporter *exporter, struct artifact *artifact)
{
    if (g_hash_table_contains(exporter->placed, artifact))
        return;
    g_hash_table_insert(exporter->placed, artifact, NULL);
    for (guint i = 0; i < artifact->dependencies->len;) {
        struct artifact *used = artifact->dependencies->pdata[i];
        place(exporter, used);
        if (g_hash_table_lookup(exporter->placed, used))
            i++;
        else
            g_ptr_array_remove_index(artifact->dependencies, i);
    }
    g_hash_table_insert(exporter->placed, artifact, artifact);
    g_ptr_array_add(exporter->export->artifacts, artifact);
}

static bool find_artifacts(struct exporter *exporter, st_error *cause)
{
    const st_file *file = NULL;
    for (uint32_t i = 0; (file = st_project_file(exporter->project, i)); i++) {
        const st_node *root = NULL;
        if (file->dialect != ST_DIALECT_SCL)
            leave_out(exporter, (st_span){i, 0, (uint32_t)file->length});
        else if (st_index_tree(&root, exporter->index, i, cause) == ST_OK)
            split_file(exporter, i, root);
        else
            return false;
    }
    for (uint32_t i = 0; i < st_project_file_count(exporter->project); i++) {
        st_references references = {0};
        if (st_index_file_references(&references, exporter->index, i, cause) != ST_OK)
            return false;
        link_uses(exporter, references);
    }
    return true;
}

struct export *export_new(st_project *project, const char *root, GError **error)
{
    g_autoptr(export_t) export = g_new0(struct export, 1);
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(artifact_free);
    g_autoptr(GHashTable) filenames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    g_autoptr(st_index) index = NULL;
    st_error cause = {0};
    export->artifacts = g_ptr_array_new_with_free_func(artifact_free);
    export->others = g_ptr_array_new_with_free_func(artifact_free);
    export->left_out = g_ptr_array_new_with_free_func(g_free);
    st_index_new(&index, project, &cause);
    struct exporter exporter = {export, project, root, index, found, filenames, placed};
    if (!index || !find_artifacts(&exporter, &cause)) {
        fail_as(error, &cause);
        return NULL;
    }
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
        for (guint i = 0; i < found->len; i++)
            if (((struct artifact *)found->pdata[i])->type == kinds[kind].type)
                place(&exporter, found->pdata[i]);
    g_ptr_array_set_free_func(found, NULL);
    return g_steal_pointer(&export);
}

void export_free(struct export *export)
{
    if (!export)
        return;
    g_ptr_array_unref(export->artifacts);
    g_ptr_array_unref(export->others);
    g_ptr_array_unref(export->left_out);
    g_free(export);
}

void export_include_others(struct export *export)
{
    g_ptr_array_extend_and_steal(export->artifacts, export->others);
    export->others = g_ptr_array_new();
    g_ptr_array_set_size(export->left_out, 0);
}

const struct artifact *export_find(const struct export *export, const char *name)
{
    for (guint i = 0; i < export->artifacts->len; i++) {
        const struct artifact *artifact = export->artifacts->pdata[i];
        if (g_ascii_strcasecmp(artifact->name, name) == 0)
            return artifact;
    }
    return NULL;
}

st_position position_within(st_position start, st_position position)
{
    return (st_position){start.line + position.line - 1,
                         position.column + (position.line == 1 ? start.column - 1 : 0)};
}

cJSON *export_manifest(const struct export *export)
{
    cJSON *manifest = cJSON_CreateObject();
    json_set_text(manifest, "manifest_version", "1.0");
    json_set_text(manifest, "platform", "SIEMENS_TIA");
    cJSON_AddArrayToObject(manifest, "artifacts");
    for (guint i = 0; i < export->artifacts->len; i++) {
        const struct artifact *artifact = export->artifacts->pdata[i];
        cJSON *entry = cJSON_CreateObject();
        json_set_text(entry, "name", "%s", artifact->name);
        json_set_text(entry, "type", "%s", artifact->type);
        json_set_text(entry, "filename", "%s", artifact->filename);
        json_set_text(entry, "destination_folder", "%s",
                      g_str_equal(artifact->type, "UDT") ? "PLC data types" : "Program blocks");
        cJSON_AddArrayToObject(entry, "dependencies");
        for (guint j = 0; j < artifact->dependencies->len; j++)
            json_append_text(entry, "dependencies", "%s",
                             ((struct artifact *)artifact->dependencies->pdata[j])->name);
        json_set_flag(entry, "compile_after_import", false);
        json_set_text(entry, "overwrite_strategy", "CREATE_OR_UPDATE");
        json_append(manifest, "artifacts", entry);
    }
    return manifest;
}

GBytes *artifact_bytes(const struct artifact *artifact)
{
    GString *bytes = g_string_new(BYTE_ORDER_MARK);
    for (const char *line = artifact->text; *line;) {
        size_t length = 0;
        size_t end = measure_line(&length, line);
        g_string_append(g_string_append_len(bytes, line, (gssize)length), "\r\n");
        line += length + end;
    }
    return g_string_free_to_bytes(bytes);
}

bool export_write(const struct export *export, const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, ACCESSPERMS) != 0)
        return fail(error, "cannot make %s: %s", folder, g_strerror(errno));
    g_autofree char *root = tree_root(folder, error);
    for (guint i = 0; root && i < export->artifacts->len; i++) {
        const struct artifact *artifact = export->artifacts->pdata[i];
        g_autoptr(GBytes) bytes = artifact_bytes(artifact);
        if (!tree_write_bytes(root, artifact->filename, bytes, error))
            return false;
    }
    g_autoptr(cJSON) manifest = export_manifest(export);
    g_autofree char *text = cJSON_Print(manifest);
    return root && tree_write(root, MANIFEST_FILE, text, strlen(text), error);
}
