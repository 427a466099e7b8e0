/* Outputs that nothing writes, or that several places do. */
#include "lint/addresses.h"
#include "lint/lint.h"
#include "lint/repeats.h"

static bool may_change(const struct flow *flow, const struct variable *variable)
{
    return first_access(flow, variable, ACCESS_CHANGE) || may_be_used_unseen(flow, variable);
}

static bool is_physical(const struct variable *variable)
{
    return variable_area(variable) == 'Q' && (!variable->owner || variable->owner->pou);
}

/* A body without statements only declares an interface. Pointers and instances are outputs by
 * what they lead to. */
static bool must_be_written(const struct body *body, const struct variable *variable)
{
    return variable->section == ST_TAG_VAR_OUTPUT && variable->node && body->statements > 0 &&
           !variable->initial && !body->pou->is_abstract && variable->type->kind != TYPE_ERROR &&
           !variable->type->holds_instance && !variable_area(variable);
}

static void report_unwritten(st_lint *lint, const struct variable *output)
{
    lint_report(lint, DIAG_OUTPUT_NEVER_WRITTEN, output->symbol.span,
                "the output '%.*s' is never written", NAME_ARGS(output->symbol.name));
}

static bool writes_collide(const struct access *a, const struct access *b)
{
    const struct variable *first = place_variable(a->place);
    const struct variable *second = place_variable(b->place);
    if (first->location && second->location && first != second)
        return a->place->kind == EXPR_VARIABLE && b->place->kind == EXPR_VARIABLE;
    return places_overlap(a->place, b->place);
}

static void report_second(st_lint *lint, const struct access *first, const struct access *second,
                          const char *what)
{
    st_diag *diag = lint_report(lint, DIAG_OUTPUT_WRITTEN_TWICE, second->place->span, "'%s' %s",
                                lint_text(lint, second->place->span), what);
    diag_note(diag, first->place->span, "the other write");
    diag_help(diag, "the last write wins; combine the conditions in one assignment");
}

static void check_physical(st_lint *lint, const struct variable *output, access_list writes)
{
    FOR_EACH (second, accesses_of(&lint->run.flow, output)) {
        FOR_EACH (first, writes) {
            if (second->kind != ACCESS_WRITE || first->site.order >= second->site.order ||
                !writes_collide(first, second))
                continue;
            if (first->site.body != second->site.body ||
                site_can_follow(&first->site, &second->site)) {
                report_second(lint, first, second, "is a physical output with several writers");
                break;
            }
        }
    }
}

/* Each instance has an open address such as %Q* to itself, but all share a fixed one. */
static void check_repeated(st_lint *lint, struct pou_runs *runs, const struct variable *output)
{
    const struct body *reported = NULL;
    FOR_EACH (write, accesses_of(&lint->run.flow, output)) {
        if (write->kind != ACCESS_WRITE || write->site.body == reported ||
            !place_is_fixed(write->place) ||
            (output->is_unplaced && output->storage == STORAGE_FIELD))
            continue;
        struct repeat repeat = repeats_find(runs, write->site.body->pou);
        if (!repeat.first)
            continue;
        st_diag *diag = lint_report(
            lint, DIAG_OUTPUT_WRITTEN_TWICE, write->place->span,
            "'%s' is one physical output, but '%.*s' runs several times in a scan",
            lint_text(lint, write->place->span), NAME_ARGS(write->site.body->pou->symbol.name));
        diag_note(diag, repeat.first->span, repeat.second ? "one call" : "called in a loop");
        if (repeat.second)
            diag_note(diag, repeat.second->span, "another call");
        diag_help(diag, "the last call wins; give the value to the caller as an output");
        reported = diag ? write->site.body : reported;
    }
}

/* What is done to some bits, through any of the variables that share them. */
struct driving {
    access_list writes;
    bool changes;
};

static void add_driver(struct driving *driving, const struct flow *flow,
                       const struct variable *output)
{
    driving->changes |= may_change(flow, output);
    FOR_EACH (access, accesses_of(flow, output))
        if (access->kind == ACCESS_WRITE)
            VEC_PUSH(flow->arena, &driving->writes, access);
}

struct located_outputs {
    variable_set variables;
    struct address_map map;  /* numbered like the variables */
    struct name_map driving; /* by address */
};

static struct driving driving_of(struct located_outputs *located, const struct flow *flow,
                                 const struct variable *output)
{
    if (!output->location) {
        struct driving alone = {0};
        add_driver(&alone, flow, output);
        return alone;
    }
    struct name address = name_of(output->location->text);
    struct driving *driving = name_map_get(&located->driving, address);
    if (driving)
        return *driving;
    driving = ARENA_NEW(flow->arena, struct driving);
    name_map_add(flow->arena, &located->driving, address, driving);
    address_numbers sharing = address_map_find(&located->map, output->location);
    FOR_EACH (number, sharing)
        add_driver(driving, flow, located->variables.items[number]);
    return *driving;
}

static void check_physical_outputs(st_lint *lint)
{
    const struct flow *flow = &lint->run.flow;
    variable_set outputs = {0};
    struct located_outputs located = {.map.arena = flow->arena};
    FOR_EACH (variable, flow->variables) {
        if (!is_physical(variable))
            continue;
        VEC_PUSH(flow->arena, &outputs, variable);
        if (variable->location) {
            VEC_PUSH(flow->arena, &located.variables, variable);
            address_map_add(&located.map, variable->location);
        }
    }
    struct pou_runs *runs = outputs.count > 0 ? repeats_start(flow) : NULL;
    FOR_EACH (output, outputs) {
        struct driving driving = driving_of(&located, flow, output);
        if (!driving.changes && output->node && !output->initial)
            report_unwritten(lint, output);
        check_physical(lint, output, driving.writes);
        check_repeated(lint, runs, output);
    }
}

/* A block's output may get a default first, so only a computed value that is always lost counts. */
static void check_overwritten(st_lint *lint, const struct variable *output)
{
    const struct access *last = NULL;
    FOR_EACH (access, accesses_of(&lint->run.flow, output)) {
        if (access->kind != ACCESS_WRITE || access->place->kind != EXPR_VARIABLE) {
            last = NULL;
            continue;
        }
        if (last && last->value && last->value->kind != EXPR_CONSTANT &&
            region_is_within(last->site.region, access->site.region) &&
            last->site.region->depth <= access->site.region->depth + 1 &&
            access->site.guards == NULL && site_can_follow(&last->site, &access->site) &&
            !calls_between(&last->site, &access->site))
            report_second(lint, last, access, "is written again before anything reads it");
        last = access;
    }
}

void lint_outputs(st_lint *lint)
{
    check_physical_outputs(lint);
    FOR_EACH (body, lint->run.flow.bodies) {
        FOR_EACH (variable, body->pou->record.variables) {
            if (!must_be_written(body, variable) || may_be_used_unseen(&lint->run.flow, variable))
                continue;
            if (!may_change(&lint->run.flow, variable))
                report_unwritten(lint, variable);
            check_overwritten(lint, variable);
        }
    }
}
