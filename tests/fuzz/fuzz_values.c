/* What a user types about a running program: values, the paths of variables, and conditions. Each
 * line of the part `lines` is PATH=VALUE or ?CONDITION, about the program in variables.st. */
#include <glib.h>
#include <stdlib.h>

#include "base/random.h"
#include "brief.h"
#include "fuzz.h"

enum { MOST_LINES = 8 };

static char *literal_of(const st_value *value)
{
    size_t size = st_value_format(NULL, 0, value, ST_STYLE_LITERAL) + 1;
    char *text = g_malloc(size);
    st_value_format(text, size, value, ST_STYLE_LITERAL);
    require_utf8(text);
    return text;
}

/* The value as libst spells it, or NULL if the text is refused. */
static char *respell(const char *text, st_value_kind kind)
{
    g_autofree char *buffer = g_malloc(ST_VALUE_BUFFER_SIZE(strlen(text)));
    st_value value;
    st_error error = {0};
    bool is_read =
        accepted(st_value_parse(&value, buffer, kind, text, strlen(text), &error), &error);
    return is_read ? literal_of(&value) : NULL;
}

static void try_value(const char *text)
{
    for (st_value_kind kind = ST_VALUE_NONE; kind <= ST_VALUE_ENUM; kind++) {
        g_autofree char *once = respell(text, kind);
        /* An enumerator's name is judged only when it is looked up. */
        if (!once || kind == ST_VALUE_ENUM)
            continue;
        g_autofree char *twice = respell(once, kind);
        REQUIRE(g_strcmp0(once, twice) == 0, "as %s, '%s' is %s and then %s",
                st_value_kind_name(kind), text, once, twice ? twice : "refused");
    }
}

static char *json_of(const st_var *var)
{
    char *json = NULL;
    st_error error = {0};
    if (accepted(st_var_format_json(&json, var, &error), &error))
        require_json(json);
    return json;
}

static void try_setting(st_sim *sim, const char *path, const char *text, bool forces)
{
    st_var var;
    st_error error = {0};
    if (!accepted(st_sim_find(&var, sim, path, &error), &error))
        return;
    require_utf8(st_var_describe(&var).type);
    g_autofree char *before = json_of(&var);
    st_status status = (forces ? st_var_force_text : st_var_write_text)(&var, text, &error);
    g_autofree char *after = json_of(&var);
    REQUIRE(accepted(status, &error) || g_strcmp0(before, after) == 0,
            "a write that has failed has changed %s", path);
}

static st_sim *load(st_project *project, const char *condition)
{
    st_sim_options options = {.budget = BRIEF_BUDGET,
                              .engine.engine = ST_ENGINE_INTERP,
                              .conditions = &condition,
                              .condition_count = condition != NULL};
    st_sim *sim = NULL;
    st_error error = {0};
    accepted(st_sim_new(&sim, project, &options, &error), &error);
    return sim;
}

static void try_condition(st_project *project, const char *condition)
{
    st_sim *sim = load(project, condition);
    if (!sim)
        return;
    bool holds = false;
    st_error error = {0};
    accepted(st_sim_run(sim, 2, &error), &error);
    accepted(st_sim_evaluate(&holds, sim, 0, &error), &error);
    const char *path = NULL;
    for (size_t i = 0; (path = st_sim_condition_path(sim, 0, i)); i++) {
        st_var var;
        accepted(st_sim_find(&var, sim, path, &error), &error);
    }
    st_sim_free(sim);
}

static void try_lines(st_project *project, const struct part *lines, uint64_t *random)
{
    st_sim *sim = load(project, NULL);
    REQUIRE(sim, "%s does not load", VARIABLES);
    char *line = NULL;
    for (size_t cursor = 0, i = 0; i < MOST_LINES && (line = part_next_line(lines, &cursor)); i++) {
        if (line[0] == '?') {
            try_condition(project, line + 1);
            continue;
        }
        char *text = line + strcspn(line, "=");
        if (*text)
            *text++ = '\0';
        try_value(text);
        try_setting(sim, line, text, random_below(random, 4) == 0);
    }
    st_error error = {0};
    accepted(st_sim_step(sim, &error), &error);
    st_sim_free(sim);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static st_project *project;
    if (!project) {
        REQUIRE_OK(st_project_new(&project, NULL, NULL));
        REQUIRE_OK(st_project_add_path(project, VARIABLES, NULL));
    }
    struct input input;
    input_split(&input, data, size);
    try_lines(project, input_part(&input, "lines"), &input.random);
    input_free(&input);
    return 0;
}
