/* What st-agent reads from models, bridges, users and its own ledger. The name of an input's first
 * part chooses the reader. */
#include "bridge/feed.h"
#include "bridge/order.h"
#include "harness_stubs.h"
#include "model/protocol.h"
#include "model/recording.h"
#include "patterns/patterns.h"
#include "run/transcript.h"
#include "tools/tools.h"

enum { MOST_CALLS = 12 };

/* Takes the value, which may be NULL. */
static void require_printable(cJSON *value)
{
    g_autofree char *text = value ? json_print(value) : NULL;
    if (text)
        require_json(text);
    cJSON_Delete(value);
}

static char *text_of_part(const struct part *part)
{
    return part ? text_of(part->text, part->length) : g_strdup("");
}

static cJSON *json_of_part(const struct part *part)
{
    g_autofree char *text = text_of_part(part);
    return json_parse(text);
}

/* A reply goes back to the provider as a part of the next request. */
static void read_reply(const struct input *input)
{
    const struct protocol *protocols[] = {&anthropic_protocol, &openai_protocol};
    g_autoptr(cJSON) body = json_of_part(input->parts);
    for (size_t i = 0; body && i < G_N_ELEMENTS(protocols); i++) {
        cJSON *reply = protocols[i]->decode(body, &(struct model_usage){0});
        if (!reply)
            continue;
        g_autoptr(cJSON) messages = cJSON_CreateArray();
        cJSON_AddItemToArray(messages, message_from_user("go"));
        cJSON_AddItemToArray(messages, reply);
        const cJSON *calls = json_get(reply, "calls");
        JSON_EACH (call, calls)
            cJSON_AddItemToArray(messages, message_from_tool(call, "done", false));
        require_printable(protocols[i]->encode(&(struct model_request){"", messages, 0, 0, 0}));
    }
}

/* The input's lines come before a true one, whose request they take if they have none. */
static void read_recording(const struct input *input)
{
    g_autoptr(cJSON) messages = cJSON_CreateArray();
    cJSON_AddItemToArray(messages, message_from_user("go"));
    struct model_request request = {.system = "", .messages = messages};
    struct model_usage usage = {0};
    if (!input_write(input))
        return;
    REQUIRE(recording_append("recording", 2, &request, NULL, usage, NULL), "cannot record");
    g_autoptr(cJSON) lines = recording_load("recording", NULL);
    JSON_EACH (line, lines)
        if (cJSON_IsObject(line) && !json_get(line, "request"))
            json_copy(line, "request", json_get(lines->child, "request"));
    if (lines)
        require_printable(recording_answer(lines, 1, &request, &usage, NULL));
}

static void read_frames(const struct input *input)
{
    stubs_set_received((st_text){input->parts->text, input->parts->length}, 1 + input->random % 40);
    g_autoptr(feed_t) feed = feed_open("http://bridge.invalid", NULL);
    while (feed_is_live(feed))
        cJSON_Delete(feed_next(feed, 1000));
}

/* The part after the job is its bundle, so that it need not be changed through base64. */
static void read_job(const struct input *input)
{
    g_autoptr(cJSON) job = json_of_part(input->parts);
    const struct part *bundle = input_part(input, "bundle");
    if (cJSON_IsObject(job) && bundle) {
        g_autofree char *encoded = g_base64_encode((const guchar *)bundle->text, bundle->length);
        json_set_text(job, "artifact_bundle", "%s", encoded);
    }
    order_free(job ? order_read(job, NULL) : NULL);
}

static void read_requirement(const struct input *input)
{
    g_autofree char *requirement = text_of_part(input->parts);
    g_autoptr(GPtrArray) sentences = split_sentences(requirement);
    for (guint i = 0; i < sentences->len; i++)
        require_utf8(sentences->pdata[i]);
}

static void read_patterns(const struct input *input)
{
    g_autoptr(store_t) store = store_open(":memory:", NULL);
    g_autoptr(cJSON) exported = json_of_part(input->parts);
    g_autofree char *wrong = text_of_part(input_part(input, "wrong"));
    g_autofree char *correct = text_of_part(input_part(input, "correct"));
    const char *name = strchr(correct, '#') ? "a.scl" : "a.st";
    if (exported)
        require_printable(patterns_import(store, exported, true, NULL));
    struct correction correction = {.name = name, .wrong = wrong, .correct = correct};
    require_printable(
        patterns_learn(store, &correction, &(struct provenance){.origin = ORIGIN_ENGINEER}, NULL));
    struct pattern_query query = {.requirement = correct, .name = name, .text = wrong};
    g_autoptr(cJSON) found = patterns_find(store, &query, NULL);
    g_autofree char *prompt = found ? patterns_prompt(found) : NULL;
    require_utf8(prompt);
    require_printable(patterns_export(store, NULL));
}

/* {"tool", "arguments"} is a call, and {"kind", "body"} an entry that appears in the ledger. */
static void take_step(struct session *session, const cJSON *step)
{
    const char *kind = json_string(step, "kind", BRIDGE_ENTRY);
    const char *tool = json_string(step, "tool", NULL);
    if (tool)
        require_printable(tools_call(session, tool, json_get(step, "arguments")));
    else if (session->task && json_get(step, "body") && !g_str_equal(kind, BRIDGE_ENTRY))
        task_log(session->task, kind, json_get(step, "body"), NULL);
}

static void call_tools(const struct input *input)
{
    if (!input_write(input))
        return;
    g_autofree char *project = g_get_current_dir();
    struct session session = {.project = project};
    const char *line = NULL;
    for (size_t at = 0, i = 0; i < MOST_CALLS && (line = part_next_line(input->parts, &at)); i++) {
        g_autoptr(cJSON) step = g_utf8_validate(line, -1, NULL) ? json_parse(line) : NULL;
        take_step(&session, step);
    }
    g_autoptr(transcript_t) transcript = session.task ? transcript_open(session.task, NULL) : NULL;
    if (transcript)
        transcript_pending_call(transcript);
    g_clear_pointer(&transcript, transcript_close);
    task_close(session.task);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct {
        const char *name;
        void (*read)(const struct input *input);
    } readers[] = {
        {"reply", read_reply},       {"recording", read_recording},     {"frames", read_frames},
        {"job", read_job},           {"requirement", read_requirement}, {"patterns", read_patterns},
        {"calls.jsonl", call_tools},
    };
    /* GLib reports a NULL where none may be, and goes on. */
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    struct input input;
    input_split(&input, data, size);
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++)
        if (g_str_equal(input.parts[0].name, readers[i].name))
            readers[i].read(&input);
    input_free(&input);
    return 0;
}
