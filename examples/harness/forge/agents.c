#include "forge/agents.h"

#include "base/schema.h"

#include "agents_page.h"

#define STANDARDS "standards"

enum { DEEPEST_REFERENCE = 16 };

static const struct {
    const char *name;
    enum role role;
} required_agents[] = {
    {"planner", ROLE_PLANNER},   {LIBRARIAN, ROLE_LIBRARIAN},     {ARCHITECT, ROLE_ARCHITECT},
    {STANDARDS, ROLE_REVIEWER},  {"io_validator", ROLE_REVIEWER}, {"safety", ROLE_REVIEWER},
    {"reporter", ROLE_REPORTER},
};

static const char file_schema[] =
    "{'type':'object','additionalProperties':false,'required':['agents'],'properties':{"
    "'definitions':{'type':'object'},'agents':{'type':'array','items':{"
    "'type':'object','additionalProperties':false,"
    "'required':['name','title','needs','input','output'],'properties':{"
    "'name':{'type':'string','minLength':1},'title':{'type':'string'},"
    "'needs':{'type':'array','items':{'type':'string'}},"
    "'rules':{'type':'array','items':{'type':'string'}},"
    "'prompt':{'type':'array','items':{'type':'string'}},"
    "'input':{'type':'object'},'output':{'type':'object'}}}}}}";

const char *agents_built_in(void)
{
    return (const char *)agents_page;
}

const char *agent_name(const cJSON *agent)
{
    return json_string(agent, "name", "");
}

enum role agent_role(const cJSON *agent)
{
    for (size_t i = 0; i < G_N_ELEMENTS(required_agents); i++)
        if (g_str_equal(agent_name(agent), required_agents[i].name))
            return required_agents[i].role;
    return ROLE_REVIEWER;
}

static const cJSON *find_agent(const cJSON *agents, const char *name)
{
    JSON_EACH (agent, agents)
        if (g_str_equal(agent_name(agent), name))
            return agent;
    return NULL;
}

const char *agents_rule_owner(const cJSON *agents, const char *rule)
{
    JSON_EACH (agent, agents)
        JSON_EACH (listed, json_get(agent, "rules"))
            if (g_str_equal(listed->valuestring, rule))
                return agent_name(agent);
    return STANDARDS;
}

static bool replace_references(cJSON *json, const cJSON *definitions, int depth, GError **error)
{
    static const char prefix[] = "#/definitions/";
    const char *reference = json_string(json, "$ref", NULL);
    if (reference) {
        const cJSON *target = g_str_has_prefix(reference, prefix)
                                  ? json_get(definitions, reference + strlen(prefix))
                                  : NULL;
        if (!cJSON_IsObject(target) || depth == DEEPEST_REFERENCE)
            return fail(error, "the schema %s %s", reference,
                        cJSON_IsObject(target) ? "refers to itself" : "is not defined");
        cJSON_DeleteItemFromObjectCaseSensitive(json, "$ref");
        json_merge(json, target);
        return replace_references(json, definitions, depth + 1, error);
    }
    JSON_EACH (item, json)
        if (!replace_references(item, definitions, depth, error))
            return false;
    return true;
}

static bool check_agent(const cJSON *agent, const cJSON *agents, GError **error)
{
    const char *name = agent_name(agent);
    if (find_agent(agents, name) != agent)
        return fail(error, "the agent %s is declared twice", name);
    JSON_EACH (need, json_get(agent, "needs"))
        if (!find_agent(agents, need->valuestring))
            return fail(error, "the agent %s needs %s, which is not declared", name,
                        need->valuestring);
    JSON_EACH (rule, json_get(agent, "rules")) {
        if (agent_role(agent) != ROLE_REVIEWER)
            return fail(error, "the agent %s has lint rules, and is no reviewer", name);
        if (!st_lint_is_rule(rule->valuestring))
            return fail(error, "the agent %s has %s, which is no lint rule", name,
                        rule->valuestring);
    }
    return agent_role(agent) == ROLE_LIBRARIAN || cJSON_GetArraySize(json_get(agent, "prompt")) ||
           fail(error, "the agent %s has no prompt", name);
}

static const char *unmet_need(const cJSON *agent, const cJSON *placed)
{
    JSON_EACH (need, json_get(agent, "needs"))
        if (!find_agent(placed, need->valuestring))
            return need->valuestring;
    return NULL;
}

/* Every agent that is left waits for another, so following the needs leads into a cycle. */
static bool fail_with_cycle(const cJSON *left, const cJSON *placed, GError **error)
{
    const cJSON *start = left->child;
    for (int steps = cJSON_GetArraySize(left); steps > 0; steps--)
        start = find_agent(left, unmet_need(start, placed));
    g_autoptr(GString) cycle = g_string_new(agent_name(start));
    const cJSON *agent = start;
    do {
        agent = find_agent(left, unmet_need(agent, placed));
        g_string_append_printf(cycle, " needs %s", agent_name(agent));
    } while (agent != start);
    return fail(error, "the agents form a cycle: %s", cycle->str);
}

static bool move_in_order(cJSON *placed, cJSON *left, GError **error)
{
    const cJSON *last = NULL;
    while (left->child) {
        cJSON *agent = left->child;
        while (agent && unmet_need(agent, placed))
            agent = agent->next;
        if (!agent)
            return fail_with_cycle(left, placed, error);
        if (last && agent_role(agent) < agent_role(last))
            return fail(error, "the agent %s would run before %s; make it need that",
                        agent_name(last), agent_name(agent));
        cJSON_AddItemToArray(placed, cJSON_DetachItemViaPointer(left, agent));
        last = agent;
    }
    return true;
}

cJSON *agents_parse(const char *text, GError **error)
{
    g_autoptr(cJSON) file = json_parse(text), schema = schema_parse(file_schema);
    if (!(file ? schema_check(schema, file, "file", error) : fail(error, "it is not JSON")))
        return NULL;
    cJSON *agents = json_get(file, "agents");
    JSON_EACH (agent, agents)
        if (!check_agent(agent, agents, error) ||
            !replace_references(agent, json_get(file, "definitions"), 0, error))
            return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(required_agents); i++) {
        if (!find_agent(agents, required_agents[i].name)) {
            fail(error, "the agent %s is missing", required_agents[i].name);
            return NULL;
        }
    }
    g_autoptr(cJSON) placed = cJSON_CreateArray();
    return move_in_order(placed, agents, error) ? g_steal_pointer(&placed) : NULL;
}
