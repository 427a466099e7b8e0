/* Keeps the budgets, and takes each reply from the server or from a recording. */
#include "model/model.h"

#include "model/recording.h"
#include "model/server.h"

G_DEFINE_QUARK(st_agent_model_error, model_error)

struct model {
    struct model_config config;
    struct model_observer observer;
    struct model_usage usage;
    /* One of these two. */
    struct server *server;
    cJSON *replayed;
};

struct model *model_new(const struct model_settings *settings, GError **error)
{
    g_autoptr(model_t) model = g_new0(struct model, 1);

    if (!model_config_read(&model->config, settings, error))
        return NULL;
    if (model->config.replay)
        model->replayed = recording_load(model->config.replay, error);
    else
        model->server = server_new(&model->config, &model->observer);
    return model->server || model->replayed ? g_steal_pointer(&model) : NULL;
}

void model_free(struct model *model)
{
    if (!model)
        return;
    server_free(model->server);
    cJSON_Delete(model->replayed);
    model_config_clear(&model->config);
    g_free(model);
}

void model_observe(struct model *model, struct model_observer observer)
{
    model->observer = observer;
}

bool observer_cancels(const struct model_observer *observer)
{
    return observer->cancelled && observer->cancelled(observer->data);
}

void observer_tell(const struct model_observer *observer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (observer->notice)
        observer->notice(observer->data, text);
}

bool model_is_repeatable(const struct model *model)
{
    return model->replayed || model->config.record;
}

const char *model_name(const struct model *model)
{
    return model->replayed ? "a recording" : model->config.name;
}

struct model_usage model_usage(const struct model *model)
{
    return model->usage;
}

struct model_usage usage_from_json(const cJSON *object)
{
    return (struct model_usage){json_int(object, "requests", 0),
                                json_int(object, "input_tokens", 0),
                                json_int(object, "output_tokens", 0)};
}

void usage_to_json(cJSON *object, struct model_usage usage)
{
    json_set_int(object, "requests", usage.requests);
    json_set_int(object, "input_tokens", usage.input_tokens);
    json_set_int(object, "output_tokens", usage.output_tokens);
}

void model_resume(struct model *model, struct model_usage spent)
{
    model->usage = spent;
}

double model_backoff(const struct model *model, int retries)
{
    return model->replayed ? 0 : model_config_backoff(&model->config, retries);
}

static bool has_budget(const struct model *model, GError **error)
{
    const struct model_config *config = &model->config;

    if ((double)model->usage.requests >= config->max_requests)
        g_set_error(error, MODEL_ERROR, MODEL_ERROR_BUDGET,
                    "the budget of %.0f requests is spent (--max-requests)", config->max_requests);
    else if ((double)(model->usage.input_tokens + model->usage.output_tokens) >= config->max_tokens)
        g_set_error(error, MODEL_ERROR, MODEL_ERROR_BUDGET,
                    "the budget of %.0f tokens is spent (--max-tokens)", config->max_tokens);
    else
        return true;
    return false;
}

/* Some servers give a call no id, or the same one as another. */
static void make_ids_distinct(cJSON *reply, gint64 number)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int index = 0;

    JSON_EACH (call, json_get(reply, "calls")) {
        const char *id = json_string(call, "id", "");
        if (*id && g_hash_table_add(seen, g_strdup(id)))
            continue;
        g_autofree char *made = g_strdup_printf("made_%" G_GINT64_FORMAT "_%d", number, index++);
        cJSON_ReplaceItemInObjectCaseSensitive(call, "id", cJSON_CreateString(made));
    }
}

cJSON *model_chat(struct model *model, const struct model_request *request, GError **error)
{
    if (!has_budget(model, error))
        return NULL;

    gint64 number = model->usage.requests + 1;
    struct model_usage spent = {0};
    g_autoptr(GError) failure = NULL;
    g_autoptr(cJSON) reply =
        model->server ? server_ask(model->server, request, &spent, &failure)
                      : recording_answer(model->replayed, number, request, &spent, &failure);

    /* An overflow is an answer too: the caller acts on it, and so must a replay. */
    if (reply || g_error_matches(failure, MODEL_ERROR, MODEL_ERROR_OVERFLOW)) {
        make_ids_distinct(reply, number);
        model->usage.requests = number;
        model->usage.input_tokens += spent.input_tokens;
        model->usage.output_tokens += spent.output_tokens;
        if (model->config.record &&
            !recording_append(model->config.record, number, request, reply, spent, error))
            return NULL;
    }
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return g_steal_pointer(&reply);
}

char *model_complete(struct model *model, const char *system, const char *prompt,
                     const cJSON *schema, GError **error)
{
    g_autoptr(cJSON) messages = cJSON_CreateArray();
    cJSON_AddItemToArray(messages, message_from_user(prompt));
    struct model_request request = {.system = system, .messages = messages, .schema = schema};
    g_autoptr(cJSON) reply = model_chat(model, &request, error);
    if (!reply)
        return NULL;

    const char *stop = json_string(reply, "stop", ""), *text = json_string(reply, "text", "");
    if (g_str_equal(stop, "truncated"))
        g_set_error(error, MODEL_ERROR, MODEL_ERROR_TRUNCATED,
                    "the reply was cut off; its limit is %.0f tokens (--reply-tokens)",
                    model->config.reply_tokens);
    else if (g_str_equal(stop, "refusal"))
        g_set_error(error, MODEL_ERROR, MODEL_ERROR_REFUSED, "the model refused%s%s",
                    *text ? ": " : "", text);
    else
        return g_strdup(text);
    return NULL;
}
