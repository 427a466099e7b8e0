/* The spec check. Whether the cited code does what a clause says is the model's claim. That the
 * code exists, and that the evidence holds and could have failed, is checked here. */
#include "tools/tool.h"

struct auditor {
    struct task *task;
    cJSON *evidence;
    cJSON *passed_tests; /* NULL if the gate does without the runtime check */
    cJSON *cited_tests;
    cJSON *proofs;
};

static bool line_has_code(st_tree *tree, uint64_t line)
{
    const st_token *tokens = NULL;
    size_t count = 0;
    if (tree)
        st_tree_tokens(&tokens, &count, tree);
    for (size_t i = 0; i < count; i++) {
        uint32_t at = 0;
        if (tokens[i].kind == ST_TOKEN_NAME || tokens[i].kind == ST_TOKEN_ADDRESS ||
            tokens[i].kind == ST_TOKEN_NUMBER)
            at = line_at(tree, tokens[i].span.start);
        if (at == line && line > 0)
            return true;
    }
    return false;
}

/* FILE:LINE, or FILE:FIRST-LAST, of which the first line counts. */
static void check_code(struct auditor *auditor, int number, const char *citation)
{
    const struct workspace *workspace = auditor->task->workspace;
    const char *colon = strrchr(citation, ':');
    g_autofree char *name =
        colon ? g_strndup(citation, (size_t)(colon - citation)) : g_strdup(citation);
    g_autofree char *path = tree_path(workspace->root, name, NULL);
    const st_file *file = path ? workspace_source_file(workspace, name) : NULL;
    char *end = NULL;
    uint64_t first = colon ? g_ascii_strtoull(colon + 1, &end, 10) : 0;
    uint64_t last = end && *end == '-' ? g_ascii_strtoull(end + 1, &end, 10) : first;
    st_position final = {0};
    if (file)
        st_project_position(&final, workspace->project, (uint32_t)workspace_source(workspace, name),
                            UINT32_MAX);
    if (!file || !end || *end)
        json_append_text(auditor->evidence, "problems",
                         "clause %d: '%s' is not FILE:LINE in a source of the project", number,
                         citation);
    else if (last < first || last > final.line ||
             !line_has_code(workspace_tree(workspace, file), first))
        json_append_text(auditor->evidence, "problems", "clause %d: there is no code at %s", number,
                         citation);
}

static void check_scenario(struct auditor *auditor, int number, const char *name)
{
    JSON_EACH (test, auditor->passed_tests) {
        g_autofree char *title =
            g_strdup_printf("%s: %s", json_string(test, "file", ""), json_string(test, "name", ""));
        if (!g_str_equal(name, title) && !g_str_equal(name, json_string(test, "name", "")))
            continue;
        JSON_EACH (cited, auditor->cited_tests)
            if (cJSON_Compare(cited, test, true))
                return;
        cJSON_AddItemToArray(auditor->cited_tests, cJSON_Duplicate(test, true));
        return;
    }
    json_append_text(auditor->evidence, "problems", "clause %d: no scenario called '%s' has passed",
                     number, name);
}

/* A proof is cheap, so it is made again for the code as it is now. */
static void check_proof(struct auditor *auditor, int number, int proof)
{
    cJSON *body =
        json_get(proof >= 1 ? cJSON_GetArrayItem(auditor->proofs, proof - 1) : NULL, "body");
    g_autoptr(GError) cause = NULL;
    if (json_flag(body, "is_checked"))
        return;
    if (!body || !proof_is_evidence(auditor->task, json_get(body, "question"), &cause)) {
        json_append_text(auditor->evidence, "problems", "clause %d: proof %d is no evidence: %s",
                         number, proof, cause ? cause->message : "there is none");
        return;
    }
    json_set_flag(body, "is_checked", true);
    cJSON *question = cJSON_Duplicate(json_get(body, "question"), true);
    json_set_int(question, "proof", proof);
    json_append(auditor->evidence, "proofs", question);
}

static void check_claim(struct auditor *auditor, int number, const cJSON *clause,
                        const cJSON *claim)
{
    const char *excuse = json_string(claim, "unverifiable", NULL);
    bool has_evidence = cJSON_GetArraySize(json_get(claim, "scenarios")) +
                            cJSON_GetArraySize(json_get(claim, "proofs")) >
                        0;
    if (excuse && !has_evidence)
        json_append_text(auditor->evidence, "unverifiable", "%s: %s",
                         json_string(clause, "text", ""), excuse);
    else if (cJSON_GetArraySize(json_get(claim, "code")) == 0)
        json_append_text(auditor->evidence, "problems", "clause %d cites no code", number);
    else if (!has_evidence && auditor->passed_tests)
        json_append_text(auditor->evidence, "problems", "clause %d cites no scenario or proof",
                         number);
    JSON_EACH (citation, json_get(claim, "code"))
        check_code(auditor, number, citation->valuestring);
    JSON_EACH (name, auditor->passed_tests ? json_get(claim, "scenarios") : NULL)
        check_scenario(auditor, number, name->valuestring);
    JSON_EACH (proof, json_get(claim, "proofs"))
        check_proof(auditor, number, proof->valueint);
}

static void check_clauses(struct auditor *auditor, const cJSON *clauses, const cJSON *claims)
{
    int number = 0;
    JSON_EACH (clause, clauses) {
        int count = 0;
        number++;
        JSON_EACH (claim, claims)
            if (json_int(claim, "clause", 0) == number && count++ == 0)
                check_claim(auditor, number, clause, claim);
        if (count != 1)
            json_append_text(auditor->evidence, "problems", "clause %d is %s: %s", number,
                             count ? "given twice" : "missing", json_string(clause, "text", ""));
    }
    JSON_EACH (claim, claims)
        if (json_int(claim, "clause", 0) < 1 || json_int(claim, "clause", 0) > number)
            json_append_text(auditor->evidence, "problems", "there is no clause %d",
                             json_get(claim, "clause")->valueint);
    if (2 * cJSON_GetArraySize(json_get(auditor->evidence, "unverifiable")) > number)
        json_append_text(auditor->evidence, "problems",
                         "more than half of the clauses are called unverifiable");
}

bool tool_audit(struct call *call, GError **error)
{
    struct task *task = call->task;
    bool needs_tests = task_needs(task, CHECK_RUNTIME);
    g_autoptr(cJSON) clauses = task_clauses(task, error);
    g_autoptr(cJSON) proofs = clauses ? task_entries(task, "proof", error) : NULL;
    if (!proofs)
        return false;
    if (!require_compiling(call, error))
        return false;
    if (!clauses->child)
        return fail(error, "the requirement has not been split into clauses");
    if (needs_tests && call->gate.verdicts[CHECK_RUNTIME] != VERDICT_PASSED)
        return fail(error, "the runtime check has not passed for the project as it is now");
    g_autoptr(cJSON) runtime = needs_tests ? gate_evidence(task, CHECK_RUNTIME, NULL) : NULL;
    g_autoptr(cJSON) evidence = cJSON_Duplicate(call->arguments, true);
    g_autoptr(cJSON) cited = cJSON_CreateArray();
    struct auditor auditor = {task, evidence, json_get(runtime, "tests"), cited, proofs};
    check_clauses(&auditor, clauses, json_get(call->arguments, "clauses"));
    if (!drop_tests_that_can_fail(cited, task, error))
        return false;
    JSON_EACH (test, cited)
        json_append_text(evidence, "problems",
                         "'%s' passes however the code is broken, and so is no evidence",
                         json_string(test, "name", ""));
    return conclude_check(call, CHECK_SPEC, evidence, error);
}
