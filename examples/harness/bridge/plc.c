#include "bridge/plc.h"

#include "base/tree.h"
#include "bridge/export.h"

enum { LARGEST_PLC = 64 << 20 };

/* A block, or text that is not one, such as tags. */
struct piece {
    char *block; /* NULL if it is none */
    char *artifact;
    char *filename;
    char *text;
    st_position start; /* in the artifact */
};

struct plc {
    GPtrArray *pieces;
    size_t size;
};

static void piece_free(void *data)
{
    struct piece *piece = data;
    g_free(piece->block);
    g_free(piece->artifact);
    g_free(piece->filename);
    g_free(piece->text);
    g_free(piece);
}

struct plc *plc_new(void)
{
    struct plc *plc = g_new0(struct plc, 1);
    plc->pieces = g_ptr_array_new_with_free_func(piece_free);
    return plc;
}

void plc_free(struct plc *plc)
{
    if (plc)
        g_ptr_array_unref(plc->pieces);
    g_free(plc);
}

static struct piece *add_piece(struct plc *plc, const char *artifact, const struct artifact *part)
{
    struct piece *piece = g_new(struct piece, 1);
    *piece = (struct piece){
        g_str_equal(part->type, OTHER_SOURCE_TYPE) ? NULL : g_strdup(part->name),
        g_strdup(artifact), g_strdup(part->filename), g_strdup(part->text), part->start};
    plc->size += strlen(piece->text);
    g_ptr_array_add(plc->pieces, piece);
    return piece;
}

static struct export *split(const char *filename, const char *text, size_t length, GError **error)
{
    g_autoptr(st_project) project = NULL;
    st_error cause;
    if (st_project_new(&project, NULL, &cause) != ST_OK ||
        st_project_set_source(project, filename, text, length, &cause) != ST_OK) {
        fail_as(error, &cause);
        return NULL;
    }
    struct export *export = export_new(project, NULL, error);
    if (export)
        export_include_others(export);
    return export;
}

static bool has_room(const struct plc *plc, size_t length, GError **error)
{
    return plc->size + length <= LARGEST_PLC ||
           fail(error, "the project would have more than %d bytes of sources", LARGEST_PLC);
}

static bool open_file(struct plc *plc, const char *root, const char *name, GError **error)
{
    g_autoptr(GBytes) bytes = tree_read(root, name, error);
    g_autoptr(export_t) parts =
        bytes && has_room(plc, g_bytes_get_size(bytes), error)
            ? split(name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error)
            : NULL;
    for (guint i = 0; parts && i < parts->artifacts->len; i++) {
        const struct artifact *part = parts->artifacts->pdata[i];
        add_piece(plc, part->name, part)->start = (st_position){1, 1};
    }
    return parts != NULL;
}

struct plc *plc_open(const char *root, const char *folder, GError **error)
{
    g_autoptr(plc_t) plc = plc_new();
    g_autoptr(GPtrArray) names = tree_list(root);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(root, names->pdata[i], NULL);
        if (tree_name(folder, path) != path && st_is_source_name(path) &&
            !open_file(plc, root, names->pdata[i], error))
            return NULL;
    }
    return g_steal_pointer(&plc);
}

bool plc_import(struct plc *plc, const struct import *import, GError **error)
{
    size_t length = strlen(import->text);
    g_autoptr(export_t) parts =
        has_room(plc, length, error)
            ? split(import->filename ? import->filename : "source.scl", import->text, length, error)
            : NULL;
    if (!parts)
        return false;
    for (guint i = plc->pieces->len; i-- > 0;) {
        const struct piece *old = plc->pieces->pdata[i];
        if (g_ascii_strcasecmp(old->artifact, import->name) != 0 &&
            !(old->block && export_find(parts, old->block)))
            continue;
        if (!import->may_replace)
            return fail(error, "%s exists already", old->block ? old->block : old->artifact);
        plc->size -= strlen(old->text);
        g_ptr_array_remove_index(plc->pieces, i);
    }
    for (guint i = 0; i < parts->artifacts->len; i++)
        add_piece(plc, import->name, parts->artifacts->pdata[i]);
    return true;
}

static cJSON *describe_message(const struct plc *plc, st_project *project, const st_diag *diag)
{
    cJSON *message = cJSON_CreateObject();
    st_position position = {0};
    bool has_place =
        st_project_position(&position, project, diag->span.file, diag->span.start) == ST_OK;
    const struct piece *piece = has_place ? plc->pieces->pdata[diag->span.file] : NULL;
    if (piece)
        position = position_within(piece->start, position);
    json_set_text(message, "artifact_name", "%s", piece ? piece->artifact : "");
    json_set(message, "line", piece ? cJSON_CreateNumber(position.line) : cJSON_CreateNull());
    json_set(message, "column", piece ? cJSON_CreateNumber(position.column) : cJSON_CreateNull());
    json_set_text(message, "error_text", "%s", diag->message);
    json_set_text(message, "severity", diag->severity == ST_SEVERITY_ERROR ? "ERROR" : "WARNING");
    json_set_text(message, "code", "%s", diag->code);
    return message;
}

cJSON *plc_compile(const struct plc *plc, GError **error)
{
    g_autoptr(st_project) project = NULL;
    st_error cause;
    st_status status = st_project_new(&project, NULL, &cause);
    for (guint i = 0; status == ST_OK && i < plc->pieces->len; i++) {
        const struct piece *piece = plc->pieces->pdata[i];
        g_autofree char *name = g_strdup_printf("%u/%s", i, piece->filename);
        status = st_project_set_source(project, name, piece->text, strlen(piece->text), &cause);
    }
    if (status != ST_OK || st_project_check(project, &cause) != ST_OK) {
        fail_as(error, &cause);
        return NULL;
    }
    cJSON *result = cJSON_CreateObject();
    json_set_flag(result, "success", st_project_diag_count(project, ST_SEVERITY_ERROR) == 0);
    cJSON_AddArrayToObject(result, "errors");
    cJSON_AddArrayToObject(result, "warnings");
    const st_diag *diag = NULL;
    for (size_t i = 0; (diag = st_project_diag(project, i)); i++)
        if (diag->severity != ST_SEVERITY_NOTE)
            json_append(result, diag->severity == ST_SEVERITY_ERROR ? "errors" : "warnings",
                        describe_message(plc, project, diag));
    json_set_now(result, "compiled_at");
    return result;
}

cJSON *plc_sources(const struct plc *plc)
{
    cJSON *sources = cJSON_CreateObject();
    for (guint i = 0; i < plc->pieces->len; i++) {
        const struct piece *piece = plc->pieces->pdata[i];
        if (piece->block)
            json_set_text(sources, piece->block, "%s", piece->text);
    }
    return sources;
}
