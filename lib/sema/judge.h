/* ST that comes from outside the project, such as a test's conditions. It is checked after the
 * analysis, as the code of a made-up POU that sees everything its entry has. */
#ifndef LIBST_SEMA_JUDGE_H
#define LIBST_SEMA_JUDGE_H

#include "sema/typed.h"

/* What stands before a condition where it is parsed, and so counts in its spans. */
#define CONDITION_PREFIX "PROGRAM p IF "

enum moment { AT_START, BEFORE_SCAN, AFTER_SCAN, MOMENT_COUNT };

/* The statements that keep what a judge's conditions need of earlier scans. */
struct history {
    struct stmt *first[MOMENT_COUNT], *last[MOMENT_COUNT];
    VEC(struct memory {
        struct name spelling;
        struct expr *place;
    })
    memories;
};

/* A variable that lasts only as long as `arena`, of an owner that does too. */
struct variable *sema_new_static(struct sema *sema, struct arena *arena, struct pou *owner,
                                 struct symbol symbol, const struct type *type);

/* A judge is a made-up POU that sees all the variables of `entry`. Its code comes from texts, each
 * of which gives NULL and a `problem` if it is wrong. Call sema_check_additions() after them.
 * A condition's text is replaced by the one that its spans refer to. Its home may be
 * another POU, and it then has no history. */
struct pou *sema_new_judge(struct arena *arena, struct pou *entry);
struct expr *sema_condition(struct sema *sema, struct arena *arena, struct pou *home,
                            struct history *history, const char **text, const char **problem);
struct stmt *sema_statement(struct sema *sema, struct arena *arena, struct pou *judge,
                            const char *text, const char **problem);
bool sema_judge_knows(struct sema *sema, struct pou *judge, struct name name);

#endif
