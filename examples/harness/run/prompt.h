/* What the model is told at the start, and again when its conversation has to be shortened. */
#ifndef AGENT_RUN_PROMPT_H
#define AGENT_RUN_PROMPT_H

#include "tools/tools.h"

/* The same for every task, so that a server can cache it together with the tools. */
const char *prompt_system(void);

/* The requirement and the scope. */
char *prompt_task(const struct task *task);

/* The skills that the task calls for, the examples (which may be NULL), and the parts of the
 * project that it touches. A model can do without all that. */
char *prompt_background(struct session *session, const char *examples);

/* The clauses, the change so far and the latest of `messages`, in about `room` bytes. */
char *prompt_recap(struct task *task, const cJSON *messages, size_t room);

/* The gate's status and advice. */
char *prompt_gate(struct task *task, GError **error);

#endif
