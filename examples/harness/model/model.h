/* One client for the Anthropic Messages API and for OpenAI-compatible chat completions.
 *
 * A conversation is a JSON array that belongs to no provider:
 *   {"role": "user", "text": "..."}
 *   {"role": "assistant", "text": "...", "stop": "end" | "truncated" | "refusal",
 *    "calls": [{"id", "name", "arguments": {...}, "malformed"?: "what the model sent"}]}
 *   {"role": "tool", "id": "...", "text": "...", "failed": false}     one for each call, in order
 * A reply may hold further members, which its provider wants back unchanged. */
#ifndef AGENT_MODEL_MODEL_H
#define AGENT_MODEL_MODEL_H

#include "base/util.h"

#define MODEL_ERROR model_error_quark()
GQuark model_error_quark(void);

enum model_error {
    MODEL_ERROR_SETTINGS,  /* nothing is configured, or the server refuses the key or the name */
    MODEL_ERROR_SERVER,    /* no usable answer, after any retries */
    MODEL_ERROR_OVERFLOW,  /* the conversation is too long for the model: shorten it */
    MODEL_ERROR_BUDGET,    /* the requests or tokens are spent */
    MODEL_ERROR_CANCELLED, /* the observer asked to stop */
    MODEL_ERROR_RECORDING, /* a recording cannot be read or written, or a replay has diverged */
    MODEL_ERROR_TRUNCATED, /* from model_complete() only */
    MODEL_ERROR_REFUSED,   /* from model_complete() only */
};

/* Name, environment variable, kind of argument, help. */
#define MODEL_SETTINGS(X)                                                                     \
    X(model, "ST_AGENT_MODEL", "NAME", "The model")                                           \
    X(api, "ST_AGENT_API", "API", "anthropic or openai; with --url the default is openai")    \
    X(url, "ST_AGENT_URL", "URL", "The server's base URL; its key is read from ST_AGENT_KEY") \
    X(max_requests, "ST_AGENT_MAX_REQUESTS", "N", "Budget of requests (60)")                  \
    X(max_tokens, "ST_AGENT_MAX_TOKENS", "N", "Budget of input and output tokens (2000000)")  \
    X(reply_tokens, "ST_AGENT_REPLY_TOKENS", "N", "Limit of one reply (8192)")                \
    X(temperature, "ST_AGENT_TEMPERATURE", "T", "Sampling temperature (the server's)")        \
    X(request_timeout, "ST_AGENT_REQUEST_TIMEOUT", "SECONDS", "Limit of one attempt (600)")   \
    X(retries, "ST_AGENT_RETRIES", "N", "Further attempts when a server is busy or away (6)") \
    X(backoff, "ST_AGENT_BACKOFF", "SECONDS", "Wait before the first retry; it doubles (1)")  \
    X(record, "ST_AGENT_RECORD", "FILE", "Write every request and reply to FILE")             \
    X(replay, "ST_AGENT_REPLAY", "FILE", "Take the replies from a recording; needs no model")

/* As typed. NULL stands for the environment's value, else the default. */
struct model_settings {
#define X(name, variable, argument, help) char *name;
    MODEL_SETTINGS(X)
#undef X
};

/* Options that fill *settings, which starts zeroed. */
GOptionGroup *model_option_group(struct model_settings *settings);
/* Hands the settings to a child st-agent, in the manner of g_environ_setenv(). */
char **model_settings_export(const struct model_settings *settings, char **environment);
void model_settings_clear(struct model_settings *settings);

/* `requests` leaves out retries. Input tokens include those read from a provider's cache. */
struct model_usage {
    gint64 requests, input_tokens, output_tokens;
};

/* As members of those names. */
struct model_usage usage_from_json(const cJSON *object);
void usage_to_json(cJSON *object, struct model_usage usage);

/* Any member may be NULL. */
struct model_observer {
    bool (*cancelled)(void *data); /* polled several times a second */
    void (*notice)(void *data, const char *text);
    void *data;
};

/* For one thread at a time. */
typedef struct model model_t;

/* Contacts nobody and writes nothing. With no model configured, the error says what to set. */
struct model *model_new(const struct model_settings *settings, GError **error);
void model_free(struct model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(model_t, model_free)

void model_observe(struct model *model, struct model_observer observer);
const char *model_name(const struct model *model);
/* Whether it records or replays. A library that has grown since would change the requests of a
 * replay, so the model is then shown no patterns. */
bool model_is_repeatable(const struct model *model);
struct model_usage model_usage(const struct model *model);
/* Continues the budgets, and any recording, of an earlier process. */
void model_resume(struct model *model, struct model_usage spent);
/* The seconds to wait before asking again after so many retries; 0 in a replay. */
double model_backoff(const struct model *model, int retries);

struct model_request {
    const char *system;
    const cJSON *messages;
    const cJSON *tools; /* NULL, or [{"name", "description", "inputSchema"}] as MCP lists them */
    bool must_call;     /* a wish, which not every API can pass on */
    /* NULL, or the JSON schema of the reply's text. For both providers to take it, each object
     * needs all its properties required and "additionalProperties": false. Not every server
     * enforces it, so check the reply. */
    const cJSON *schema;
};

/* The assistant's message, which the caller owns. A truncated or refused one has no calls. */
cJSON *model_chat(struct model *model, const struct model_request *request, GError **error);

/* The whole text of a reply to one prompt, without tools. `schema` may be NULL. */
char *model_complete(struct model *model, const char *system, const char *prompt,
                     const cJSON *schema, GError **error);

/* Neither does anything for a NULL callback. */
bool observer_cancels(const struct model_observer *observer);
void observer_tell(const struct model_observer *observer, const char *format, ...)
    G_GNUC_PRINTF(2, 3);

cJSON *message_from_user(const char *text);
cJSON *message_from_tool(const cJSON *call, const char *text, bool failed);
bool message_is_from(const cJSON *message, const char *role);

#endif
