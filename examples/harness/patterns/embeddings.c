#include "patterns/embeddings.h"

#include <math.h>

#include "model/http.h"
#include "model/keys.h"

#define URL_VARIABLE "ST_AGENT_EMBEDDING_URL"
#define MODEL_VARIABLE "ST_AGENT_EMBEDDING_MODEL"
#define THRESHOLD_VARIABLE "ST_AGENT_EMBEDDING_THRESHOLD"

enum { BATCH = 32, LONGEST_INPUT = 1500 /* characters */, TIMEOUT_SECONDS = 60, HTTP_OK = 200 };

struct endpoint {
    struct http *http;
    const char *model;
    double threshold;
};

static bool open_endpoint(struct endpoint *endpoint, const char *base, GError **error)
{
    const char *threshold = g_getenv(THRESHOLD_VARIABLE);
    const char *key = g_getenv(EMBEDDING_KEY_VARIABLE);
    char *end = NULL;
    endpoint->model = g_getenv(MODEL_VARIABLE);
    endpoint->threshold = g_ascii_strtod(threshold ? threshold : "0.6", &end);
    if (!g_str_has_prefix(base, "http://") && !g_str_has_prefix(base, "https://"))
        return fail(error, URL_VARIABLE " must start with http:// or https://");
    if (!endpoint->model || !*endpoint->model)
        return fail(error, "set " MODEL_VARIABLE " beside " URL_VARIABLE);
    if (*end || !(endpoint->threshold > 0 && endpoint->threshold <= 1))
        return fail(error, THRESHOLD_VARIABLE " must be above 0 and at most 1");
    if (key && strpbrk(key, "\r\n"))
        return fail(error, EMBEDDING_KEY_VARIABLE " holds a line break");
    g_autofree char *url = g_build_path("/", base, "embeddings", NULL);
    g_autofree char *header = key && *key ? g_strconcat("Authorization: Bearer ", key, NULL) : NULL;
    endpoint->http = http_new(url, (const char *const[]){header, NULL}, TIMEOUT_SECONDS);
    return true;
}

static bool is_vector(const cJSON *vector)
{
    JSON_EACH (number, vector)
        if (!cJSON_IsNumber(number) || !isfinite(number->valuedouble))
            return false;
    return cJSON_IsArray(vector) && cJSON_GetArraySize(vector) > 0;
}

/* The list of the texts' vectors, in their order. */
static cJSON *embed(const struct endpoint *endpoint, const GPtrArray *texts, GError **error)
{
    g_autoptr(cJSON) request = cJSON_CreateObject();
    json_set_text(request, "model", "%s", endpoint->model);
    for (guint i = 0; i < texts->len; i++) {
        g_autofree char *text = text_of(texts->pdata[i], strlen(texts->pdata[i]));
        text_shorten(text, LONGEST_INPUT);
        json_append_text(request, "input", "%s", text);
    }
    g_autofree char *sent = json_print(request);
    struct http_response response = {0};
    http_send(endpoint->http, sent, &(struct model_observer){0}, &response);
    g_autofree char *body = response.body;
    if (response.status != HTTP_OK) {
        g_autofree char *reason = keys_hide(body);
        fail(error, "the embeddings endpoint failed (status %ld): %.200s", response.status, reason);
        return NULL;
    }
    g_autoptr(cJSON) reply = json_parse(body);
    g_autoptr(cJSON) vectors = cJSON_CreateArray();
    for (guint i = 0; i < texts->len; i++) {
        const cJSON *vector = NULL;
        JSON_EACH (item, json_get(reply, "data"))
            if (json_int(item, "index", -1) == i)
                vector = json_get(item, "embedding");
        if (!is_vector(vector)) {
            fail(error, "the embeddings endpoint gave no vector for input %u", i);
            return NULL;
        }
        cJSON_AddItemToArray(vectors, cJSON_Duplicate(vector, true));
    }
    return g_steal_pointer(&vectors);
}

/* Embeds and stores some of the examples that lack a vector. *is_done says if none does. */
static bool embed_batch(bool *is_done, struct store *store, const struct endpoint *endpoint,
                        GError **error)
{
    g_autofree char *limit = g_strdup_printf("%d", BATCH);
    g_autoptr(cJSON) rows = store_query(
        store, error,
        "SELECT examples.id AS id, requirement, block, correct FROM examples JOIN patterns ON "
        "pattern = patterns.id WHERE status = 'approved' AND NOT EXISTS (SELECT 1 FROM embeddings "
        "WHERE example = examples.id AND model = $1) ORDER BY examples.id LIMIT $2",
        endpoint->model, limit, NULL);
    *is_done = !rows || !rows->child;
    if (*is_done)
        return rows != NULL;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    JSON_EACH (row, rows)
        g_ptr_array_add(texts, g_strjoin("\n", json_string(row, "requirement", ""),
                                         json_string(row, "block", ""),
                                         json_string(row, "correct", ""), NULL));
    g_autoptr(cJSON) vectors = embed(endpoint, texts, error);
    if (!vectors || !store_begin(store, error))
        return false;
    bool is_stored = true;
    for (cJSON *row = rows->child, *vector = vectors->child; row && is_stored;
         row = row->next, vector = vector->next) {
        g_autofree char *text = json_print(vector);
        is_stored = store_execute(store, error,
                                  "INSERT INTO embeddings (example, model, vector) "
                                  "VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                                  json_string(row, "id", ""), endpoint->model, text, NULL);
    }
    return store_end(store, is_stored, error);
}

/* 0 for vectors of different lengths. */
static double cosine(const cJSON *left, const cJSON *right)
{
    double product = 0;
    double squares[2] = {0};
    const cJSON *a = left ? left->child : NULL;
    const cJSON *b = right->child;
    for (; a && b; a = a->next, b = b->next) {
        product += a->valuedouble * b->valuedouble;
        squares[0] += a->valuedouble * a->valuedouble;
        squares[1] += b->valuedouble * b->valuedouble;
    }
    return a || b || product == 0 ? 0 : product / sqrt(squares[0] * squares[1]);
}

static double *compare(struct store *store, const struct endpoint *endpoint, const cJSON *rows,
                       const char *requirement, GError **error)
{
    for (bool is_done = false; !is_done;)
        if (!embed_batch(&is_done, store, endpoint, error))
            return NULL;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(texts, g_strdup(requirement));
    g_autoptr(cJSON) wanted = embed(endpoint, texts, error);
    g_autoptr(cJSON) stored =
        wanted
            ? store_query(store, error, "SELECT example, vector FROM embeddings WHERE model = $1",
                          endpoint->model, NULL)
            : NULL;
    if (!stored)
        return NULL;
    g_autoptr(GHashTable) by_example = g_hash_table_new(g_str_hash, g_str_equal);
    JSON_EACH (row, stored)
        g_hash_table_insert(by_example, json_get(row, "example")->valuestring, row);
    double *cosines = g_new0(double, (gsize)cJSON_GetArraySize(rows) + 1);
    double *next = cosines;
    JSON_EACH (row, rows) {
        const cJSON *found = g_hash_table_lookup(by_example, json_string(row, "example", ""));
        g_autoptr(cJSON) vector = json_parse(json_string(found, "vector", NULL));
        double value = cosine(vector, wanted->child);
        *next++ = value >= endpoint->threshold ? value : 0;
    }
    return cosines;
}

double *embeddings_compare(struct store *store, const cJSON *rows, const char *requirement,
                           GError **error)
{
    const char *base = g_getenv(URL_VARIABLE);
    struct endpoint endpoint = {0};
    if (!base || !*base || !open_endpoint(&endpoint, base, error))
        return NULL;
    double *cosines = compare(store, &endpoint, rows, requirement, error);
    http_free(endpoint.http);
    return cosines;
}
