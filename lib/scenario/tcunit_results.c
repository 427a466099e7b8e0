/* Reading the built-in TcUnit's state, and making results of it. */
#include <stdio.h>

#include "scenario/tcunit.h"
#include "sim/var.h"

enum { PATH_SIZE = 64 };

static bool find(st_var *out, st_sim *sim, const char *format, va_list arguments)
{
    char path[PATH_SIZE] = "__tcunit.";
    size_t used = strlen(path);
    (void)vsnprintf(path + used, sizeof path - used, format, arguments);
    return st_sim_find(out, sim, path, NULL) == ST_OK;
}

uint64_t tcunit_number(st_sim *sim, const char *format, ...)
{
    st_var var;
    uint32_t address = 0;
    uint64_t number = 0;
    va_list arguments;
    va_start(arguments, format);
    if (find(&var, sim, format, arguments) && var_locate(&address, &var))
        memcpy(&number, sim->machine.image + address, var_shape(&var)->size);
    va_end(arguments);
    return number;
}

const char *tcunit_text(struct arena *arena, st_sim *sim, const char *format, ...)
{
    st_var var;
    uint32_t address = 0;
    va_list arguments;
    va_start(arguments, format);
    bool is_there = find(&var, sim, format, arguments) && var_locate(&address, &var);
    va_end(arguments);
    const char *text = (const char *)sim->machine.image + address;
    return is_there ? arena_utf8(arena, text, strnlen(text, var_shape(&var)->count)) : "";
}

st_status tcunit_choose(st_sim *sim, uint32_t suite, st_error *error)
{
    char number[PATH_SIZE];
    (void)snprintf(number, sizeof number, "%u", suite);
    return st_sim_set(sim, "__tcunit.chosen", number, error);
}

struct verdict {
    struct arena *arena;
    st_sim *sim;
    const struct suite_outcome *outcome;
    uint32_t test;
    st_test_result result;
};

/* The first finding gives the result its place. Each later one gets a line that starts with its
 * own.
 */
static void add_finding(struct verdict *v, const char *file, uint32_t line, const char *text)
{
    st_test_result *result = &v->result;
    if (!result->ok) {
        const char *place = file ? arena_printf(v->arena, "%s:%u: ", file, line) : "";
        result->message = arena_printf(v->arena, "%s\n%s%s", result->message, place, text);
        return;
    }
    result->ok = false;
    result->message = text;
    if (file) {
        result->file = file;
        result->line = line;
    }
}

static void add_assertions(struct verdict *v)
{
    st_sim *sim = v->sim;
    uint64_t count = tcunit_number(sim, "failure_count");
    for (uint32_t i = 1; i <= count; i++) {
        if (tcunit_number(sim, "failures[%u].test", i) != v->test ||
            tcunit_number(sim, "failures[%u].suite", i) != v->outcome->suite->number)
            continue;
        const struct site *site =
            &sim->program.sites.items[tcunit_number(sim, "failures[%u].site", i)];
        const char *message = tcunit_text(v->arena, sim, "failures[%u].message", i);
        add_finding(v, site->file, site->line,
                    arena_printf(v->arena, "%s%sexpected %s, got %s", message, *message ? ": " : "",
                                 tcunit_text(v->arena, sim, "failures[%u].expected", i),
                                 tcunit_text(v->arena, sim, "failures[%u].actual", i)));
    }
}

/* A test that an assertion has failed already did not fail on the fault. */
static void add_fault_finding(struct verdict *v, const char *file, uint32_t line, const char *text)
{
    v->result.faulted = v->result.ok;
    add_finding(v, file, line, text);
}

static void add_fault(struct verdict *v, const char *context)
{
    const st_fault *fault = st_sim_fault(v->sim);
    add_fault_finding(v, fault->file, fault->line,
                      arena_printf(v->arena, "fault%s: %s", context, fault->message));
}

static void add_timeout(struct verdict *v, const char *what)
{
    char limit[ST_DURATION_SIZE];
    add_finding(v, NULL, 0,
                arena_printf(v->arena, "%s within %s of virtual time", what,
                             st_duration_format(limit, v->outcome->limit)));
}

static void judge_suite(struct verdict *v)
{
    const struct suite *suite = v->outcome->suite;
    v->result.name = WHOLE_SUITE;
    v->result.file = suite->file;
    v->result.line = suite->line;
    add_assertions(v);
    if (st_sim_fault(v->sim))
        add_fault(v, suite->number == 0                 ? " while initialising"
                     : tcunit_number(v->sim, "running") ? " outside a test, which stops the suite"
                                                        : " in the program around the suite");
    else if (!tcunit_number(v->sim, "suites[%u].has_run", suite->number))
        add_timeout(v, "the program did not call TcUnit.RUN()");
    else if (!suite->is_member && !tcunit_number(v->sim, "suites[%u].first", suite->number))
        add_timeout(v, "the suite has no tests: it did not call TEST()");
}

static void judge_test(struct verdict *v)
{
    st_sim *sim = v->sim;
    const struct site *site =
        &sim->program.sites.items[tcunit_number(sim, "tests[%u].site", v->test)];
    v->result.name = tcunit_text(v->arena, sim, "tests[%u].name", v->test);
    v->result.file = site->file;
    v->result.line = site->line;
    if (tcunit_number(sim, "tests[%u].has_failed", v->test)) {
        add_assertions(v);
        if (v->result.ok)
            add_finding(v, NULL, 0, "an assertion failed, after too many others to be recorded");
    }
    if (st_sim_fault(sim) && tcunit_number(sim, "inside") == v->test)
        add_fault(v, "");
    else if (tcunit_number(sim, "tests[%u].is_finished", v->test))
        v->result.time = (int64_t)tcunit_number(sim, "tests[%u].ended", v->test) -
                         v->outcome->began + st_sim_cycle(sim);
    else if (st_sim_fault(sim))
        add_fault_finding(v, NULL, 0, "a fault stopped the suite before this test finished");
    else if (tcunit_number(sim, "tests[%u].is_ordered", v->test) &&
             tcunit_number(sim, "suites[%u].turn", v->outcome->suite->number) != v->test)
        add_timeout(v, "an earlier ordered test did not finish");
    else
        add_timeout(v, "the test did not call TEST_FINISHED()");
    if (v->result.ok && tcunit_number(sim, "tests[%u].is_repeated", v->test))
        v->result.message = "note: a later test has this name too, and its assertions are ignored";
}

st_test_result tcunit_result(struct arena *arena, st_sim *sim, const struct suite_outcome *outcome,
                             uint32_t test)
{
    struct verdict v = {.arena = arena, .sim = sim, .outcome = outcome, .test = test};
    v.result = (st_test_result){
        .group = outcome->suite->group, .ok = true, .time = st_sim_time(sim) - outcome->began};
    if (test)
        judge_test(&v);
    else
        judge_suite(&v);
    v.result.scans = (uint64_t)(v.result.time / st_sim_cycle(sim));
    return v.result;
}

static st_test_result final_result(struct arena *arena, st_sim *sim,
                                   const struct suite_outcome *outcome, uint32_t test)
{
    for (uint32_t i = 0; i < outcome->abandoned.count; i++)
        if (outcome->abandoned.items[i].number == test)
            return outcome->abandoned.items[i].result;
    return tcunit_result(arena, sim, outcome, test);
}

void tcunit_report(struct worker *worker, st_sim *sim, const struct suite_outcome *outcome)
{
    struct arena *arena = worker_arena(worker);
    for (uint32_t test = (uint32_t)tcunit_number(sim, "suites[%u].first", outcome->suite->number);
         test != 0; test = (uint32_t)tcunit_number(sim, "tests[%u].next", test)) {
        st_test_result result = final_result(arena, sim, outcome, test);
        if (!tcunit_number(sim, "tests[%u].is_disabled", test))
            worker_report(worker, &result);
    }
    st_test_result whole = tcunit_result(arena, sim, outcome, 0);
    if (!whole.ok)
        worker_report(worker, &whole);
}
