/* What the files of the pipeline share. */
#ifndef AGENT_FORGE_PIPELINE_H
#define AGENT_FORGE_PIPELINE_H

#include "forge/agents.h"
#include "forge/forge.h"
#include "patterns/patterns.h"
#include "tools/tools.h"

/* The kind of the entry that has the reviewers' verdict. */
#define REVIEW_ENTRY "review"

struct pipeline {
    struct task *task;
    struct session session;
    const struct forge_options *options;
    struct author author;
    struct model *model; /* NULL when an engineer's correction is checked */

    /* All that a later process needs to go on. It is logged after each step.
     *
     *     agents      as agents_parse() gives them
     *     position    in those, of the next to run
     *     facts       from which each agent's input schema picks
     *     outputs     the latest of each agent, by its name
     *     round       of the architect, from 1
     *     returns     how often each check, and "review", has sent the code back
     *     repairs     which of those did so last
     *     findings    of the reviewers so far in this round
     *     lesson      the changed sources by name, as they last compiled before a correction
     *     objector    who objected to those
     *     left        the hash of the copy as the agents left it
     *     has_passed  whether that passed the gate and the reviewers
     *     model, requests, input_tokens, output_tokens, milliseconds */
    cJSON *state;
    cJSON *facts; /* borrowed from the state */

    gint64 started;  /* on the monotonic clock, as if there had been no pauses */
    GError *trouble; /* why an event could not be logged */
};

/* steps.c */

bool has_steps_left(const struct pipeline *pipeline);

/* Runs the next agent, and the checks that follow it. */
bool take_step(struct pipeline *pipeline, GError **error);

/* The gate and the reviewers' lint, without a model. */
bool judge_correction(struct pipeline *pipeline, GError **error);

/* events.c */

/* `agent` may be NULL. */
cJSON *pipeline_event(const char *name, const char *agent);

/* Takes the event. */
void pipeline_emit(struct pipeline *pipeline, cJSON *event);

/* It turns notices into events. */
struct model_observer pipeline_observer(struct pipeline *pipeline);

/* facts.c */

/* Whether a tool has not refused the call. */
bool is_accepted(const cJSON *reply, GError **error);

/* Calls a tool, and takes the arguments. NULL if it is refused. */
cJSON *pipeline_call(struct pipeline *pipeline, const char *tool, cJSON *arguments, GError **error);

/* Each adds the facts that are known from then on. */
bool facts_of_project(struct pipeline *pipeline, GError **error);
bool facts_of_plan(struct pipeline *pipeline, const cJSON *plan, GError **error);
bool facts_of_change(struct pipeline *pipeline, GError **error);

/* The text of each source that differs from the baseline's, by its name. */
cJSON *changed_sources(const struct task *task);

/* ask.c */

/* Its latest, or NULL. */
const cJSON *agent_output(const struct pipeline *pipeline, const char *name);

/* What the agent's input schema names: facts, and the outputs of the agents that it needs. NULL if
 * they break the schema. */
cJSON *agent_input(const struct pipeline *pipeline, const cJSON *agent, GError **error);

/* Acts on an output that fits its schema, or says what is wrong with it. */
typedef bool output_taker(struct pipeline *pipeline, const cJSON *output, GError **fault);

/* Asks the model until an output fits and is taken. `take` may be NULL. Running out of attempts is
 * FORGE_ERROR_OUTPUT. */
cJSON *agent_ask(struct pipeline *pipeline, const cJSON *agent, output_taker *take, GError **error);

#define FORGE_ERROR (g_quark_from_static_string("st-agent-forge"))

/* Either makes the outcome OUTCOME_FAILED. */
enum forge_error { FORGE_ERROR_OUTPUT, FORGE_ERROR_UNMENDED };

/* blocks.c */

/* Puts the copy back as the baseline is, then writes the blocks. */
bool write_blocks(struct pipeline *pipeline, const cJSON *blocks, GError **fault);

/* A member that names a block, without the quotes that SCL puts around it. */
char *block_name(const cJSON *object, const char *member);

/* A type, block or data block of the project by its name alone, or NULL. */
const st_symbol *find_block(st_index *index, st_project *project, const char *name);

/* evidence.c */

bool write_scenarios(struct pipeline *pipeline, const cJSON *design, GError **fault);

/* Logs the reason for every scenario that is changed or gone, and needs one. */
bool explain_scenarios(struct pipeline *pipeline, const char *reason, GError **error);

/* Runs the task's checks up to the first that fails, whose name goes into *failed and whose
 * problems into the facts. False is trouble, and no verdict. */
bool pass_gate(const char **failed, struct pipeline *pipeline, GError **error);

/* review.c */

/* Adds the reviewer's findings to the round's. Gives its output, which is empty without a model. */
cJSON *review(struct pipeline *pipeline, const cJSON *agent, GError **error);

/* Puts the findings that block into the facts as "problems", and the rest as "remarks", and logs
 * the verdict. */
bool conclude_review(bool *has_passed, struct pipeline *pipeline, GError **error);

/* librarian.c */

cJSON *retrieve_examples(struct pipeline *pipeline, const cJSON *agent, GError **error);

/* Empties the list into an event. */
void tell_learnt(struct pipeline *pipeline, cJSON *patterns);

/* After the compile check: lists the sources that have errors in the facts. */
void note_uncompiled(struct pipeline *pipeline);

/* Keeps the changed sources as the wrong side of a later correction, if they compile. */
void keep_lesson(struct pipeline *pipeline, const char *objector);

/* For a copy that has met the objection: learns how it differs from what was kept. */
bool learn_lesson(struct pipeline *pipeline, GError **error);

#endif
