/* Temporaries that are read as if they had kept a value from the last call. */
#include "lint/lint.h"

/* As in `IF a THEN t := 1; END_IF; IF a THEN x := t; END_IF`. */
static bool is_written_under_same_condition(access_list accesses, const struct access *read)
{
    FOR_EACH (write, accesses)
        if (write->kind != ACCESS_READ && write->site.guards &&
            site_can_follow(&write->site, &read->site) &&
            guards_mention(read->site.guards, write->site.guards->condition))
            return true;
    return false;
}

/* A routine's VAR starts from zero in every dialect, and sums and flags rely on that. So it counts
 * only if every write comes too late, and the last is never read. */
static bool expects_last_call(access_list accesses, const struct access *read)
{
    FOR_EACH (write, accesses)
        if (write->kind != ACCESS_READ &&
            (write->site.order < read->site.order ||
             regions_share_loop(write->site.region, read->site.region, NULL)))
            return false;
    return accesses.items[accesses.count - 1]->kind == ACCESS_WRITE;
}

static void check_temporary(st_lint *lint, const struct variable *variable)
{
    access_list accesses = accesses_of(&lint->run.flow, variable);

    /* An action shares its block's temporaries, and may run at any point. */
    FOR_EACH (access, accesses)
        if (access->site.body->pou != variable->owner->pou)
            return;
    uint32_t mark = ++lint->run.flow.mark;
    FOR_EACH (access, accesses) {
        if (access->kind != ACCESS_READ) {
            region_cover(access->site.region, mark);
            continue;
        }
        if (region_is_covered(access->site.region, mark) ||
            (variable->section == ST_TAG_VAR_TEMP
                 ? is_written_under_same_condition(accesses, access)
                 : !expects_last_call(accesses, access)))
            continue;
        diag_help(lint_report(lint, DIAG_READ_BEFORE_WRITE, access->place->span,
                              "the temporary '%.*s' may be read before it is written",
                              NAME_ARGS(variable->symbol.name)),
                  "it keeps nothing from the last call; write it first, or make it static");
        return;
    }
}

void lint_temporaries(st_lint *lint)
{
    FOR_EACH (variable, lint->run.flow.variables)
        if (variable->owner && variable_is_temporary(variable) && !variable->initial &&
            (variable->section == ST_TAG_VAR_TEMP || variable->section == ST_TAG_VAR) &&
            !variable->is_constant && !pou_is_organisation_block(variable->owner->pou) &&
            !may_be_used_unseen(&lint->run.flow, variable))
            check_temporary(lint, variable);
}
