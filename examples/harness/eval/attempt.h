/* One task of an evaluation: getting its answer, judging that, and keeping the result.
 *
 * The output folder holds:
 *     results/ID.json   written last and whole, so that a task with this file is done
 *     work/ID/          the project that the agent was given, with its ledger
 *     work/ID.log       its progress
 *     answers/ID/       what the agent made of it */
#ifndef AGENT_EVAL_ATTEMPT_H
#define AGENT_EVAL_ATTEMPT_H

#include "eval/track.h"
#include "model/model.h"

struct evaluation {
    const struct track *track;
    char *root, *out; /* of the tasks and of the results */

    /* Where answers come from: that folder, the references, or else an agent with those checks. */
    char *answers;
    gboolean takes_references;
    char *checks;
    struct model_settings model;

    int64_t timeout;
    gboolean skips_diff, redoes;
};

/* What decides the results, for people to read. */
cJSON *evaluation_settings(const struct evaluation *evaluation);

/* The result, which has `reused` if it is an earlier one. NULL if the task could not be scored. */
cJSON *attempt_task(const struct evaluation *evaluation, const cJSON *task, GError **error);

#endif
