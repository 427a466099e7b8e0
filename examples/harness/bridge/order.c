#include "bridge/order.h"

#include "base/schema.h"
#include "bridge/bundle.h"

static const char request_schema[] =
    "{'type':'object','required':['job_type'],'properties':{"
    "'job_id':{'type':'string'},'standalone':{'type':'boolean'},"
    "'job_type':{'enum':['IMPORT_ONLY','IMPORT_AND_COMPILE','COMPILE_ONLY','EXPORT_REPORT']}}}";

static const char import_schema[] =
    "{'type':'object','required':['manifest','artifact_bundle'],'properties':{"
    "'artifact_bundle':{'type':'string'},"
    "'manifest':{'type':'object','required':['artifacts'],'properties':{'artifacts':{"
    "'type':'array','maxItems':10000,'items':{'type':'object','required':['name','filename'],"
    "'properties':{'name':{'type':'string','minLength':1},'filename':{'type':'string'},"
    "'type':{'enum':['UDT','FB','FC','DB','OB','SCL_SOURCE','TAG_TABLE','" OTHER_SOURCE_TYPE "']},"
    "'dependencies':{'type':'array','items':{'type':'string'}},"
    "'compile_after_import':{'type':'boolean'},"
    "'overwrite_strategy':{'enum':['CREATE_OR_UPDATE','FAIL_IF_EXISTS','CREATE_NEW_VERSION']}"
    "}}}}}}}";

static bool fits(const char *schema_text, const cJSON *request, GError **error)
{
    g_autoptr(cJSON) schema = schema_parse(schema_text);
    return schema_check(schema, request, "job", error);
}

/* A name that the manifest lacks is taken to be in the project, and a cycle is cut. */
static void take_in_order(cJSON *ordered, GHashTable *waiting, const char *name)
{
    const cJSON *artifact = g_hash_table_lookup(waiting, name);
    if (!artifact)
        return;
    g_hash_table_remove(waiting, name);
    const cJSON *dependencies = json_get(artifact, "dependencies");
    JSON_EACH (dependency, dependencies)
        take_in_order(ordered, waiting, dependency->valuestring);
    cJSON_AddItemToArray(ordered, cJSON_Duplicate(artifact, true));
}

static bool read_imports(struct order *order, const cJSON *request, GError **error)
{
    const cJSON *listed = json_get(json_get(request, "manifest"), "artifacts");
    g_autoptr(GHashTable) waiting = g_hash_table_new(g_str_hash, g_str_equal);
    if (!fits(import_schema, request, error))
        return false;
    order->files = bundle_unpack(json_string(request, "artifact_bundle", ""), error);
    if (!order->files)
        return false;
    JSON_EACH (artifact, listed) {
        const char *filename = json_string(artifact, "filename", "");
        char *name = json_get(artifact, "name")->valuestring;
        if (!g_hash_table_contains(order->files, filename))
            return fail(error, "the manifest names %s, which artifact_bundle lacks", filename);
        if (!g_hash_table_insert(waiting, name, artifact))
            return fail(error, "the manifest has two artifacts called %s", name);
    }
    JSON_EACH (artifact, listed)
        take_in_order(order->artifacts, waiting, json_string(artifact, "name", ""));
    return true;
}

struct order *order_read(const cJSON *request, GError **error)
{
    g_autoptr(order_t) order = g_new0(struct order, 1);
    const char *type = json_string(request, "job_type", "");
    const char *id = json_string(request, "job_id", NULL);
    order->id = id ? g_strdup(id) : g_uuid_string_random();
    bool imports = g_str_has_prefix(type, "IMPORT_");
    order->compiles = !g_str_equal(type, "IMPORT_ONLY");
    order->is_standalone = json_flag(request, "standalone");
    order->artifacts = cJSON_CreateArray();
    if (!fits(request_schema, request, error))
        return NULL;
    if (!g_regex_match_simple("^[A-Za-z0-9_][A-Za-z0-9_.-]{0,127}\\z", order->id, 0, 0)) {
        fail(error, "job_id must be 1 to 128 letters, digits, '_', '-' and '.'");
        return NULL;
    }
    return !imports || read_imports(order, request, error) ? g_steal_pointer(&order) : NULL;
}

void order_free(struct order *order)
{
    if (!order)
        return;
    g_clear_pointer(&order->files, g_hash_table_unref);
    cJSON_Delete(order->artifacts);
    g_free(order->folder);
    g_free(order->id);
    g_free(order);
}
