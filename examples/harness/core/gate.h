/* The gate: what the ledger says of the project as it is now. It believes nothing else. */
#ifndef AGENT_CORE_GATE_H
#define AGENT_CORE_GATE_H

#include "core/task.h"

/* The kind of entry that makes a bridge part of the compile check. */
#define BRIDGE_ENTRY "bridge"

enum { REPAIRS = 2 };

enum verdict { VERDICT_UNCHECKED, VERDICT_PASSED, VERDICT_FAILED };

struct gate {
    enum verdict verdicts[CHECK_COUNT];
    int failures[CHECK_COUNT]; /* versions of the project that failed */
    bool has_ended;            /* a check is out of repairs, which is for good */
    bool is_done;
};

/* The task must be fresh. */
bool gate_read(struct gate *out, struct task *task, GError **error);

/* The body of the check's verdict on the present project. NULL if there is none, or on failure. */
cJSON *gate_evidence(struct task *task, enum check check, GError **error);

/* Gives every check its repairs back, for an engineer who takes over. No tool does this. */
bool gate_reopen(struct task *task, GError **error);

/* Logs a verdict, which passes if `evidence` has no "problems". It is refused if the project has
 * changed since the task was refreshed, as the check may then have seen some of either. */
bool gate_record(struct task *task, enum check check, cJSON *evidence, GError **error);

/* What a reader must know of a pass: libraries that are missing, sources that TwinCAT will not see,
 * scenarios that were weakened, branches that are unreachable, and clauses that are unverified.
 * Each is a list in a check's evidence. */
enum { GATE_NOTE_COUNT = 5 };
extern const struct gate_note {
    const char *key;
    enum check check;
} gate_notes[GATE_NOTE_COUNT];

/* done, state, checks, repairs_left, not_required, next and the notes. `task` may be NULL, for a
 * project that has none. */
cJSON *gate_status(struct task *task, GError **error);

/* What to do next, in a sentence. */
const char *gate_advice(struct task *task, const struct gate *gate);

#endif
