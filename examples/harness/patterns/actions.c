/* st-agent patterns ACTION */
#include "command.h"

#include <stdio.h>

#include "core/workspace.h"
#include "patterns/patterns.h"

struct request {
    struct invocation *invocation;
    char **operands; /* of the action */
    int operand_count;
    char *location, *project, *requirement, *agent, *status, *period;
    int limit;
    gboolean wants_logic, approves, wants_prompt;
    struct store *store;
    struct workspace *workspace; /* NULL without --project */
};

static char *read_text(const char *path, GError **error)
{
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (!g_file_get_contents(path, &bytes, &length, error))
        return NULL;
    if (memchr(bytes, '\0', length)) {
        fail(error, "%s has zero bytes; save it as UTF-8", path);
        return NULL;
    }
    return text_of(bytes, length);
}

static void print_lines(const char *prefix, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *shown = printable(g_strdelimit(*line, "\t", ' '));
        printf("%s%s\n", prefix, shown);
    }
}

/* Takes the list, which is NULL after a failure. */
static bool show_patterns(const struct request *request, cJSON *patterns, const char *if_none)
{
    if (!patterns)
        return false;
    json_set(request->invocation->result, "patterns", patterns);
    g_autofree char *prompt = request->wants_prompt ? patterns_prompt(patterns) : NULL;
    if (prompt)
        json_set_text(request->invocation->result, "prompt", "%s", prompt);
    if (request->invocation->json)
        return true;
    if (prompt || !patterns->child) {
        print_lines("", prompt ? prompt : if_none);
        return true;
    }
    JSON_EACH (pattern, patterns) {
        const char *block = json_string(pattern, "block", "");
        g_autofree char *head = g_strdup_printf(
            "%d  %s%s%s  (%s, seen %dx)", (int)json_int(pattern, "id", 0),
            json_string(pattern, "code", ""), *block ? " in " : "", block,
            json_string(pattern, "status", ""), (int)json_int(pattern, "repeats", 0));
        print_lines("", head);
        print_lines("    ", json_string(pattern, "message", ""));
        print_lines("  - ", json_string(pattern, "wrong", ""));
        print_lines("  + ", json_string(pattern, "correct", ""));
    }
    return true;
}

/* A project knows its files by their real paths. */
static char *source_name(const char *path)
{
    char *real = realpath(path, NULL);
    char *name = g_strdup(real ? real : path);
    free(real);
    return name;
}

static bool learn(struct request *request, GError **error)
{
    g_autofree char *wrong = read_text(request->operands[0], error);
    g_autofree char *correct = wrong ? read_text(request->operands[1], error) : NULL;
    if (!correct)
        return false;
    g_autofree char *name = source_name(request->operands[1]);
    struct correction correction = {
        .name = name,
        .wrong = wrong,
        .correct = correct,
        .project = request->workspace ? request->workspace->project : NULL,
        .wants_logic = request->wants_logic,
    };
    struct provenance provenance = {ORIGIN_ENGINEER, request->agent, request->requirement};
    return show_patterns(request, patterns_learn(request->store, &correction, &provenance, error),
                         "Nothing was learnt: the code is the same, or its patterns are rejected.");
}

static bool find(struct request *request, GError **error)
{
    const char *path = request->operand_count ? request->operands[0] : NULL;
    if (!path && !request->requirement)
        return fail(error, "give a FILE, a --requirement or both");
    if (request->limit < 1)
        return fail(error, "--limit must be at least 1");
    g_autofree char *text = path ? read_text(path, error) : NULL;
    if (path && !text)
        return false;
    g_autofree char *name = path ? source_name(path) : NULL;
    g_autoptr(GError) warning = NULL;
    struct pattern_query query = {
        .requirement = request->requirement,
        .name = name,
        .text = text,
        .project = request->workspace ? request->workspace->project : NULL,
        .limit = (size_t)request->limit,
        .warning = &warning,
    };
    cJSON *patterns = patterns_find(request->store, &query, error);
    if (warning) {
        g_autofree char *shown = printable(warning->message);
        fprintf(stderr, "st-agent: ranking without embeddings: %s\n", shown);
        json_set_text(request->invocation->result, "warning", "%s", warning->message);
    }
    return show_patterns(request, patterns, "No pattern is related.");
}

static bool list(struct request *request, GError **error)
{
    return show_patterns(request, patterns_list(request->store, request->status, error),
                         "There are no patterns.");
}

static bool set_status(struct request *request, const char *status, GError **error)
{
    if (!store_begin(request->store, error))
        return false;
    bool is_set = true;
    for (int i = 0; is_set && i < request->operand_count; i++) {
        gint64 id = 0;
        is_set = (g_ascii_string_to_signed(request->operands[i], 10, 1, G_MAXINT64, &id, NULL) ||
                  fail(error, "'%s' is not the number of a pattern", request->operands[i])) &&
                 patterns_set_status(request->store, id, status, error);
    }
    if (!store_end(request->store, is_set, error))
        return false;
    json_set_int(request->invocation->result, status, request->operand_count);
    if (!request->invocation->json)
        printf("%d %s\n", request->operand_count, status);
    return true;
}

static bool approve(struct request *request, GError **error)
{
    return set_status(request, "approved", error);
}

static bool reject(struct request *request, GError **error)
{
    return set_status(request, "rejected", error);
}

static bool export(struct request *request, GError **error)
{
    g_autoptr(cJSON) exported = patterns_export(request->store, error);
    if (!exported)
        return false;
    g_autofree char *text = cJSON_Print(exported);
    if (request->operand_count)
        return g_file_set_contents(request->operands[0], text, -1, error);
    json_merge(request->invocation->result, exported);
    if (!request->invocation->json)
        puts(text);
    return true;
}

static bool import(struct request *request, GError **error)
{
    g_autofree char *text = read_text(request->operands[0], error);
    g_autoptr(cJSON) exported = json_parse(text);
    g_autoptr(cJSON) counts =
        text ? patterns_import(request->store, exported, request->approves, error) : NULL;
    json_merge(request->invocation->result, counts);
    if (counts && !request->invocation->json)
        printf("%d added%s, %d known already\n", (int)json_int(counts, "added", 0),
               request->approves ? "" : " for approval", (int)json_int(counts, "known", 0));
    return counts != NULL;
}

static void print_rate(const char *period, const char *origin, const cJSON *entry)
{
    int runs = (int)json_int(entry, "runs", 0);
    int passed = (int)json_int(entry, "passed", 0);
    if (runs)
        printf("%-10s  %-8s  %5d  %10d  %3.0f%%\n", period, origin, runs, passed,
               100.0 * passed / runs);
}

static bool report(struct request *request, GError **error)
{
    g_autoptr(cJSON) rates =
        compiles_report(request->store, request->period ? request->period : "day", error);
    json_merge(request->invocation->result, rates);
    if (!rates || request->invocation->json)
        return rates != NULL;
    puts(json_get(rates, "periods")->child ? "period      whose      runs  first pass  rate"
                                           : "No compile has been recorded.");
    JSON_EACH (entry, json_get(rates, "periods"))
        print_rate(json_string(entry, "period", ""), json_string(entry, "origin", ""), entry);
    print_rate("all", "agent", rates);
    return true;
}

static const struct action {
    const char *name, *operands;
    int fewest, most;
    bool (*run)(struct request *request, GError **error);
} actions[] = {
    {"learn", "WRONG CORRECT", 2, 2, learn},
    {"find", "[FILE]", 0, 1, find},
    {"list", "", 0, 0, list},
    {"approve", "ID...", 1, G_MAXINT, approve},
    {"reject", "ID...", 1, G_MAXINT, reject},
    {"export", "[FILE]", 0, 1, export},
    {"import", "FILE", 1, 1, import},
    {"report", "", 0, 0, report},
};

static bool act(struct request *request, GError **error)
{
    const char *name = request->invocation->argv[1];
    const struct action *action = actions;
    while (!g_str_equal(action->name, name))
        if (++action == actions + G_N_ELEMENTS(actions))
            return fail(error, "there is no action '%s'; see 'st-agent patterns --help'", name);
    request->operands = request->invocation->argv + 2;
    request->operand_count = request->invocation->argc - 2;
    if (request->operand_count < action->fewest || request->operand_count > action->most)
        return fail(error, "usage: st-agent patterns %s %s", name, action->operands);
    if (request->project && (action->run == learn || action->run == find)) {
        g_autofree char *root = tree_root(request->project, error);
        if (!root || !(request->workspace = workspace_load(root, error)))
            return false;
    }
    request->store = store_open_for(request->project, request->location, error);
    return request->store && action->run(request, error);
}

static enum status run(struct invocation *invocation, GError **error)
{
    struct request request = {.invocation = invocation, .limit = 5};
    const GOptionEntry entries[] = {
        OPTION_STORE(&request.location),
        OPTION_TEXT("project", &request.project, "DIR",
                    "the project to compile the files in (default: each alone, with this folder's "
                    "ledger)"),
        OPTION_TEXT("requirement", &request.requirement, "TEXT",
                    "learn, find: what the code is for"),
        OPTION_TEXT("agent", &request.agent, "NAME", "learn: who wrote WRONG"),
        {"logic", 0, 0, G_OPTION_ARG_NONE, &request.wants_logic,
         "learn: beside changes that mend errors, also the others", NULL},
        {"limit", 0, 0, G_OPTION_ARG_INT, &request.limit, "find: at most so many (5)", "N"},
        {"prompt", 0, 0, G_OPTION_ARG_NONE, &request.wants_prompt,
         "find: word them as a model gets them", NULL},
        OPTION_TEXT("status", &request.status, "STATUS", "list: approved, pending or rejected"),
        {"approve", 0, 0, G_OPTION_ARG_NONE, &request.approves,
         "import: approve the new patterns at once", NULL},
        OPTION_TEXT("by", &request.period, "PERIOD", "report: day, week or month (day)"),
        {0},
    };
    bool is_done =
        command_parse(invocation, entries, NULL, 1, G_MAXINT, error) && act(&request, error);
    store_close(request.store);
    workspace_free(request.workspace);
    char *texts[] = {request.location, request.project, request.requirement,
                     request.agent,    request.status,  request.period};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    return is_done ? STATUS_GOOD : STATUS_BAD_INPUT;
}

const struct command patterns_command = {
    "patterns",
    "learn WRONG CORRECT | find [FILE] | list | approve ID... | reject ID... | export [FILE] | "
    "import FILE | report",
    "Keep and search the library of corrected mistakes",
    run,
};
