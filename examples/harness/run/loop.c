/* What to do next follows from the transcript alone, so a resumed run takes the same steps. */
#include "run/loop.h"

#include "model/keys.h"
#include "run/lessons.h"
#include "run/prompt.h"

enum { QUOTED_CHARACTERS = 160 };

/* A recap gets this share of the conversation that did not fit, and none if that is below the
 * least. */
enum { RECAP_DIVISOR = 3, LEAST_RECAP = 300 };

struct loop {
    struct transcript *transcript;
    struct task *task;
    struct model *model;
    const struct loop_options *options;
    struct session session;
    struct lessons lessons;
    cJSON *tools;
};

static const cJSON *last_message(const struct loop *loop)
{
    return json_last(loop->transcript->messages);
}

static bool has_stopped_for(const cJSON *message, const char *reason)
{
    return g_str_equal(json_string(message, "stop", ""), reason);
}

/* A conversation opens with one message, since some chat templates need the roles to alternate. */
static bool open_conversation(struct loop *loop, const char *background, const char *recap,
                              GError **error)
{
    g_autofree char *task = prompt_task(loop->task);
    g_autofree char *gate = prompt_gate(loop->task, error);
    if (!gate)
        return false;
    g_autofree char *text = g_strconcat(background, task, recap, gate, NULL);
    cJSON *message = message_from_user(text);
    json_set_int(message, "background_bytes", (int64_t)strlen(background));
    json_set_int(message, "recap_bytes", (int64_t)strlen(recap));
    return transcript_restart(loop->transcript, message, error);
}

static bool begin(struct loop *loop, GError **error)
{
    g_autofree char *background = prompt_background(&loop->session, loop->options->examples);
    g_autofree char *hidden = keys_hide(background);
    return open_conversation(loop, hidden, "", error);
}

/* Each overflow in a row gives up more: the turns for a recap, most of that, then the background.
 */
static bool compact(struct loop *loop, const GError *overflow, GError **error)
{
    const cJSON *opening = loop->transcript->messages->child;
    size_t background_size = (size_t)json_int(opening, "background_bytes", 0);
    size_t used = (size_t)json_int(opening, "recap_bytes", 0);
    for (const cJSON *message = opening->next; message; message = message->next) {
        g_autofree char *printed = json_print(message);
        used += strlen(printed);
    }
    if (used == 0 && background_size == 0) {
        g_set_error(error, MODEL_ERROR, MODEL_ERROR_OVERFLOW,
                    "the model has no room even for the tools and the requirement: %s",
                    overflow->message);
        return false;
    }
    size_t room = used / RECAP_DIVISOR;
    g_autofree char *background =
        g_strndup(json_string(opening, "text", ""), used ? background_size : 0);
    g_autofree char *recap = room >= LEAST_RECAP
                                 ? prompt_recap(loop->task, loop->transcript->history, room)
                                 : g_strdup("");
    observer_tell(&loop->options->observer,
                  "the conversation is too long for the model; shortening it");
    return open_conversation(loop, background, recap, error);
}

/* Only `finish` ends a run, so a model that has answered in prose loses nothing by being made to
 * call. */
static bool has_been_idle(const struct loop *loop)
{
    JSON_EACH (message, loop->transcript->history)
        if (message_is_from(message, "assistant") &&
            !cJSON_GetArraySize(json_get(message, "calls")))
            return true;
    return false;
}

static bool ask(struct loop *loop, GError **error)
{
    struct transcript *transcript = loop->transcript;
    struct model_request request = {prompt_system(), transcript->messages, loop->tools,
                                    has_been_idle(loop), NULL};
    g_autoptr(GError) cause = NULL;
    cJSON *reply = model_chat(loop->model, &request, &cause);
    transcript->usage = model_usage(loop->model);
    /* A small model that sees itself ramble goes on rambling. */
    if (has_stopped_for(reply, "truncated")) {
        g_autofree char *start = text_excerpt(json_string(reply, "text", ""), QUOTED_CHARACTERS);
        json_set_text(reply, "text", "%s", start);
    }
    if (reply)
        return transcript_add(transcript, reply, error);
    if (g_error_matches(cause, MODEL_ERROR, MODEL_ERROR_OVERFLOW))
        return compact(loop, cause, error);
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}

static void show(const struct loop *loop, const char *subject, const char *details)
{
    const struct model_usage *usage = &loop->transcript->usage;
    g_autofree char *hidden = keys_hide(details);
    g_autofree char *excerpt = text_excerpt(hidden, QUOTED_CHARACTERS);
    observer_tell(&loop->options->observer,
                  "[request %" G_GINT64_FORMAT ", %" G_GINT64_FORMAT " tokens] %s: %s",
                  usage->requests, usage->input_tokens + usage->output_tokens, subject, excerpt);
}

static bool urge_on(struct loop *loop, GError **error)
{
    bool is_cut = has_stopped_for(last_message(loop), "truncated");
    g_autofree char *gate = prompt_gate(loop->task, error);
    if (!gate)
        return false;
    g_autofree char *text = g_strconcat(
        is_cut ? "Your reply was cut off, and none of its calls ran. Send a shorter one.\n"
               : "The task is not over until finish is accepted. Go on with a tool call.\n",
        gate, NULL);
    show(loop, is_cut ? "cut off" : "no call", json_string(last_message(loop), "text", ""));
    return transcript_add(loop->transcript, message_from_user(text), error);
}

static cJSON *call_tool(struct loop *loop, const char *name, const cJSON *arguments)
{
    cJSON *reply = tools_call(&loop->session, name, arguments);
    if (g_str_equal(name, "edit"))
        lessons_after_edit(&loop->lessons, arguments, reply);
    return reply;
}

static cJSON *answer(struct loop *loop, const cJSON *call)
{
    const char *malformed = json_string(call, "malformed", NULL);
    if (!malformed)
        return call_tool(loop, json_string(call, "name", ""), json_get(call, "arguments"));
    g_autofree char *excerpt = text_excerpt(malformed, QUOTED_CHARACTERS);
    cJSON *reply = cJSON_CreateObject();
    json_set_flag(reply, "ok", false);
    json_set_text(reply, "error", "the arguments must be one JSON object, and were: %s", excerpt);
    return reply;
}

static void show_call(const struct loop *loop, const cJSON *call, const cJSON *reply)
{
    const char *name = json_string(json_get(call, "arguments"), "name", NULL);
    const char *problem = cJSON_GetStringValue(cJSON_GetArrayItem(json_get(reply, "problems"), 0));
    g_autofree char *subject = g_strjoin(" ", json_string(call, "name", ""), name, NULL);
    show(loop, subject,
         json_flag(reply, "ok") ? "ok" : json_string(reply, "error", problem ? problem : "failed"));
}

/* A call that a kill cut short is made again. Edits replace by name, and the gate does not count a
 * second failure of the same project, so only the simulator can tell. */
static bool run_call(struct loop *loop, const cJSON *call, GError **error)
{
    g_autoptr(cJSON) reply = answer(loop, call);
    if (loop->transcript->has_loose_end)
        json_set_text(reply, "repeated", "The run was interrupted, so this call was made twice.");
    g_autofree char *text = json_print(reply);
    cJSON *message = message_from_tool(call, text, !json_flag(reply, "ok"));
    if (json_flag(reply, "ok") && g_str_equal(json_string(call, "name", ""), "finish"))
        json_set_text(message, "finished", "%s",
                      json_string(json_get(call, "arguments"), "summary", ""));
    show_call(loop, call, reply);
    return transcript_add(loop->transcript, message, error);
}

static bool step(struct loop *loop, GError **error)
{
    const cJSON *call = transcript_pending_call(loop->transcript);
    if (!last_message(loop))
        return begin(loop, error);
    if (call)
        return run_call(loop, call, error);
    return message_is_from(last_message(loop), "assistant") ? urge_on(loop, error)
                                                            : ask(loop, error);
}

static const char *exhausted_check(const struct task *task, const struct gate *gate)
{
    int check = 0;
    while (check + 1 < CHECK_COUNT && !(task_needs(task, check) && gate->failures[check] > REPAIRS))
        check++;
    return check_names[check];
}

static enum outcome take_steps(struct loop *loop, GError **error)
{
    struct gate gate;
    while (task_refresh(loop->task, error) && gate_read(&gate, loop->task, error)) {
        const cJSON *last = last_message(loop);
        if (gate.is_done && json_get(last, "finished"))
            return OUTCOME_DONE;
        if (gate.has_ended) {
            fail(error, "the %s check still failed after %d repairs",
                 exhausted_check(loop->task, &gate), REPAIRS);
            return OUTCOME_FAILED;
        }
        if (has_stopped_for(last, "refusal")) {
            const char *text = json_string(last, "text", "");
            fail(error, "the model refused%s%s", *text ? ": " : "", text);
            return OUTCOME_REFUSED;
        }
        if (observer_cancels(&loop->options->observer)) {
            fail(error, "interrupted");
            return OUTCOME_INTERRUPTED;
        }
        if (!step(loop, error))
            break;
    }
    return outcome_of(*error);
}

enum outcome loop_run(struct transcript *transcript, struct model *model,
                      const struct loop_options *options, GError **error)
{
    struct task *task = transcript->task;
    g_autoptr(cJSON) refused = cJSON_CreateObject();
    struct loop loop = {
        transcript,
        task,
        model,
        options,
        {.project = task->project, .task = task, .is_pinned = true, .bridge = options->bridge},
        {task, &options->observer, options->shows_patterns, refused},
        NULL};
    g_autoptr(cJSON) tools = tools_list(&loop.session);
    GError *cause = NULL;
    loop.tools = tools;
    model_observe(model, options->observer);
    model_resume(model, transcript->usage);
    enum outcome outcome = take_steps(&loop, &cause);
    if (cause)
        g_propagate_error(error, cause);
    return outcome;
}
