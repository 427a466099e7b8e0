/* Bounded checking: ever longer runs from the start, in which a step may be a wait of any length.
 */
#include "solve.h"

/* libst stops this program at the first run that is real. After so many false ones, the formulas
 * are too loose for a longer run to fare better. */
enum { MOST_RUNS = 200 };

void solve_bounded(struct job *job)
{
    const struct system_roots *roots = &job->system.roots;
    struct unrolling u = unrolling_new(job, false);
    u.may_wait = true;
    bool is_clear = true;
    for (uint64_t depth = 1, runs = 0; runs < MOST_RUNS; depth++) {
        const Z3_ast *terms = unroll(&u);
        require(&u, terms[roots->allowed]);
        Z3_model model = find_model(&u, terms[roots->bad]);
        if (model) {
            say_run(&u, model);
            runs++;
        }
        is_clear = is_clear && !model &&
                   (roots->doubt == TERM_FALSE || !find_model(&u, terms[roots->doubt]));
        if (is_clear)
            say(ANSWER_DEPTH, &depth, 1);
        require(&u, Z3_mk_not(job->z, terms[roots->doubt]));
    }
}
