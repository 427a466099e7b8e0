/* Jobs of the prover. */
#include <unistd.h>

#include "job_kit.h"

/* The time is ample, so that a busy machine changes no verdict. */
static st_prove_options proving_by(st_method method)
{
    return (st_prove_options){
        .entry = "Oven", .methods = method, .timeout = 20 * ST_DEFAULT_PROOF_TIME};
}

static void prove(struct outcome *out, st_project *project, st_property property, st_method method)
{
    char path[PATH_SIZE];
    st_proof *proof = NULL;
    st_prove_options options = proving_by(method);
    own_path(path, "test.json");
    if (TRY(st_prove, &proof, project, &property, &options)) {
        note(out, "%s %s\n", st_verdict_name(proof->verdict), proof->reason);
        if (proof->step_count > 0 && TRY(st_proof_save, proof, path))
            note(out, "%s", st_proof_scenario(proof));
    }
    unlink(path);
    st_proof_free(proof);
}

static void refute(struct outcome *out, st_project *project)
{
    prove(out, project, (st_property){ST_PROPERTY_NEVER, "heater AND heat = 0.5"},
          ST_METHOD_STATES);
}

static void prove_assertions(struct outcome *out, st_project *project)
{
    prove(out, project, (st_property){ST_PROPERTY_ASSERTIONS, NULL}, ST_METHOD_STATES);
}

static void solve(struct outcome *out, st_project *project)
{
    prove(out, project, (st_property){ST_PROPERTY_NEVER, "start AND heat = 0.5"},
          ST_METHOD_BOUNDED);
}

static void diff(struct outcome *out, st_project *project)
{
    static const char text[] = "PROGRAM Oven VAR_INPUT start : BOOL; heat : REAL; END_VAR "
                               "VAR_OUTPUT heater AT %QX0.1 : BOOL; END_VAR END_PROGRAM";
    st_project *other = NULL;
    st_proof *proof = NULL;
    st_prove_options options = proving_by(ST_METHOD_STATES);
    if (TRY(st_project_new, &other, NULL) &&
        TRY(st_project_set_source, other, "cold.st", text, sizeof text - 1) &&
        TRY(st_diff, &proof, project, other, NULL, &options))
        note(out, "%s %s", st_verdict_name(proof->verdict), proof->reason);
    st_proof_free(proof);
    st_project_free(other);
}

static void cover(struct outcome *out, st_project *project)
{
    char path[PATH_SIZE];
    st_cover *found = NULL;
    st_prove_options options = proving_by(ST_METHOD_STATES);
    own_path(path, "cover.test.json");
    if (TRY(st_cover_branches, &found, project, &options) && TRY(st_cover_save, found, path) &&
        TRY(st_proof_discard, path))
        for (size_t i = 0; i < found->branch_count; i++)
            note(out, "%s ", found->branches[i].reach == ST_REACH_COVERED ? "covered" : "missed");
    st_cover_free(found);
}

static void read_requirements(struct outcome *out, st_project *project)
{
    (void)project;
    static const char json[] =
        "{\"property\": {\"job_req\": \"pattern\", \"pattern_id\": \"pattern-invariant\","
        "\"pattern_params\": {\"0\": \"instance.heat != 0.5\"}}}";
    st_requirements *found = NULL;
    if (TRY(st_plcverif_read, &found, json, sizeof json - 1))
        note(out, "%s", found->items[0].property.condition);
    st_requirements_free(found);
}

const struct job proving_jobs[] = {
    {"solve", solve, "0.5", NULL},
    {"refute", refute, "0.5", NULL},
    {"prove assertions", prove_assertions, "proved", NULL},
    {"diff", diff, "violated", NULL},
    {"cover", cover, "covered covered", NULL},
    {"read requirements", read_requirements, "heat <> 0.5", "libcjson"},
    {0},
};
