/* What st-agent reads from models, bridges, users and its own ledger. The name of an input's first
 * part chooses the reader. */
#include "bridge/feed.h"
#include "bridge/order.h"
#include "command.h"
#include "eval/folders.h"
#include "eval/track.h"
#include "forge/agents.h"
#include "forge/forge.h"
#include "harness_stubs.h"
#include "model/protocol.h"
#include "model/recording.h"
#include "patterns/patterns.h"
#include "run/transcript.h"
#include "tools/tools.h"

enum { MOST_CALLS = 12 };

#define BRIDGE "http://bridge.invalid"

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
    g_autoptr(feed_t) feed = feed_open(BRIDGE, NULL);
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

static void serve_mcp(const struct input *input)
{
    if (!input_write(input))
        return;
    char name[] = "mcp", *words[] = {name, NULL};
    struct invocation invocation = {.command = &mcp_command, .argc = 1, .argv = words};
    streams_replace(input->parts->text, input->parts->length);
    mcp_command.run(&invocation, NULL);
    struct part output = {0};
    output.text = streams_output(&output.length);
    const char *line = NULL;
    for (size_t cursor = 0; (line = part_next_line(&output, &cursor));)
        require_json(line);
    g_free(output.text);
}

static void require_notice(void *unused, const char *text)
{
    (void)unused;
    require_utf8(text);
}

/* The part `frames` is what the bridge's feed sends. */
static void compile_at_bridge(const struct input *input)
{
    if (!input_write(input))
        return;
    const struct part *frames = input_part(input, "frames");
    stubs_set_received(frames ? (st_text){frames->text, frames->length} : (st_text){"", 0}, 64);
    stubs_set_replies(input->parts);
    g_autofree char *project = g_get_current_dir();
    struct session session = {
        .project = project, .bridge = BRIDGE, .observer.notice = require_notice};
    require_printable(tools_call(&session, "check", NULL));
    task_close(session.task);
}

/* The part `agents` declares them, in place of the built-in ones. */
static void run_forge(const struct input *input)
{
    const struct part *declaration = input_part(input, "agents");
    g_autofree char *text = text_of_part(declaration);
    g_autoptr(cJSON) agents = declaration ? agents_parse(text, NULL) : NULL;
    if ((declaration && !agents) || !input_write(input))
        return;
    char name[] = "model", url[] = "http://model.invalid";
    g_autoptr(model_t) model = model_new(&(struct model_settings){.model = name, .url = url}, NULL);
    struct task_request request = {"Count to two.", NULL, ALL_CHECKS, true};
    g_autoptr(GError) error = NULL;
    g_autoptr(task_t) task = task_start(".", &request, &error);
    REQUIRE(model, "no model");
    if (!task)
        return;
    stubs_set_replies(input->parts);
    cJSON *result = cJSON_CreateObject();
    enum outcome outcome =
        forge_run(result, task, model, &(struct forge_options){.agents = agents}, &error);
    REQUIRE((outcome == OUTCOME_DONE) == !error, "the outcome and the error disagree");
    require_printable(result);
}

/* The answer is the task's reference. */
static void judge_first_task(const struct track *track)
{
    g_autofree char *root = tree_root(".", NULL);
    g_autoptr(cJSON) tasks = cJSON_CreateArray();
    if (!track->load(tasks, root, NULL) || !tasks->child)
        return;
    g_autofree char *answer = folder_make(root, "answer", NULL);
    g_autofree char *scratch = folder_make(root, "scratch", NULL);
    struct judging judging = {tasks->child, answer, scratch, ST_DEFAULT_PROOF_TIME, false};
    cJSON *results = cJSON_CreateArray();
    g_autoptr(cJSON) summary = cJSON_CreateObject();
    g_autoptr(GString) text = g_string_new("");
    if (answer && scratch && track->lay_project(tasks->child, root, answer, NULL) &&
        track->lay_reference(tasks->child, root, answer, NULL) &&
        track->judge(json_append_object(results), &judging, root, NULL))
        track->summarize(summary, text, results);
    require_utf8(text->str);
    require_printable(results);
}

static void judge_function(const struct input *input)
{
    if (input_write(input))
        judge_first_task(&function_track);
}

static void judge_project(const struct input *input)
{
    static const char *const places[][2] = {{"task.json", "tasks/t/task.json"},
                                            {"narrative", "tasks/t/narrative.md"},
                                            {"reference", "tasks/t/reference/a.st"},
                                            {"plant", "plants/p/a.st"}};
    if (!input_write(input))
        return;
    g_autofree char *root = tree_root(".", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        const struct part *part = input_part(input, places[i][0]);
        if (part)
            tree_write(root, places[i][1], part->text, part->length, NULL);
    }
    judge_first_task(&project_track);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct {
        const char *name;
        void (*read)(const struct input *input);
    } readers[] = {
        {"reply", read_reply},
        {"recording", read_recording},
        {"frames", read_frames},
        {"job", read_job},
        {"requirement", read_requirement},
        {"patterns", read_patterns},
        {"calls.jsonl", call_tools},
        {"mcp.jsonl", serve_mcp},
        {"bridge.jsonl", compile_at_bridge},
        {"forge.jsonl", run_forge},
        {"tasks.jsonl", judge_function},
        {"task.json", judge_project},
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
