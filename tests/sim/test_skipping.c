/* Skipping idle scans: when it happens, and that it changes no result. */
#include <stdio.h>
#include <stdlib.h>

#include <libst/coverage.h>

#include "rig.h"

enum { HOUR = 360000 };

static st_sim *idling(int engine, const char *declarations, const char *body)
{
    char source[1024];
    (void)snprintf(source, sizeof source,
                   "PROGRAM main VAR t : TON; %s END_VAR t(IN := TRUE, PT := T#30m); %s "
                   "END_PROGRAM",
                   declarations, body);
    return sim_of(engine, source);
}

#define ASSERT_MOSTLY_SKIPPED(sim) \
    ck_assert_uint_gt(st_sim_skipped_scans(sim), st_sim_scans(sim) / 100 * 95)

START_TEST(elapsed_time_is_right_at_the_end_and_at_the_deadline)
{
    st_sim *sim = idling(_i, "shown, before : TIME;",
                         "IF NOT t.Q THEN before := t.ET; END_IF; shown := T#1h - t.ET;");
    OK(st_sim_run(sim, 100001, &error));
    ASSERT_JSON(sim, "t.ET", "\"T#16m40s\"");
    ASSERT_JSON(sim, "shown", "\"T#43m20s\"");
    OK(st_sim_run(sim, (uint64_t)24 * HOUR, &error));
    ASSERT_JSON(sim, "before", "\"T#29m59s990ms\"");
    ASSERT_MOSTLY_SKIPPED(sim);
}
END_TEST

START_TEST(a_look_at_the_time_is_not_skipped)
{
    static const char *const bodies[] = {
        "IF t.ET = T#10m THEN n := n + 1; END_IF;",
        "IF TIME() = T#10m THEN n := n + 1; END_IF;",
        "p := ADR(t.ET); IF p^ = T#10m THEN n := n + 1; END_IF;",
        "IF copy.ET = T#10m THEN n := n + 1; END_IF; copy := t;",
        "IF TIME_TO_STRING(t.ET) = 'T#10m' THEN n := n + 1; END_IF;",
    };
    st_sim *sim = idling(0, "n : INT; p : POINTER TO TIME; copy : TON;", bodies[_i]);
    OK(st_sim_run(sim, HOUR / 4, &error));
    ASSERT_JSON(sim, "n", "1");
    ck_assert_uint_eq(st_sim_skipped_scans(sim), 0);
}
END_TEST

START_TEST(work_on_texts_that_rest_is_skipped)
{
    st_sim *sim = idling(_i, "s : STRING := '12'; w : WSTRING; n : INT; is_same : BOOL;",
                         "IF t.Q THEN s := '34'; END_IF; w := STRING_TO_WSTRING(s); "
                         "is_same := w = \"34\"; n := STRING_TO_INT(WSTRING_TO_STRING(w));");
    OK(st_sim_run(sim, (uint64_t)24 * HOUR, &error));
    ASSERT_JSON(sim, "n", "34");
    ASSERT_JSON(sim, "is_same", "true");
    ASSERT_MOSTLY_SKIPPED(sim);
}
END_TEST

START_TEST(a_counter_is_skipped_only_once_it_rests)
{
    st_sim *sim = idling(_i, "n : DINT;", "IF NOT t.Q THEN n := n + 1; END_IF;");
    OK(st_sim_run(sim, (uint64_t)24 * HOUR, &error));
    ASSERT_JSON(sim, "n", "180000");
    ASSERT_MOSTLY_SKIPPED(sim);
}
END_TEST

START_TEST(a_recording_skips_unless_it_holds_an_elapsed_time)
{
    st_sim *sim = idling(_i, "", "");
    OK(st_sim_record(sim, (const char *[]){"t.ET"}, 1, &error));
    OK(st_sim_run(sim, HOUR / 4, &error));
    ck_assert_uint_eq(st_sim_skipped_scans(sim), 0);

    OK(st_sim_record(sim, (const char *[]){"t.Q"}, 1, &error));
    OK(st_sim_run(sim, (uint64_t)100 * HOUR, &error));
    ck_assert_str_eq(changes_of(sim), "15m t.Q=FALSE, 30m t.Q=TRUE, end 4d4h15m");
    ASSERT_MOSTLY_SKIPPED(sim);
}
END_TEST

START_TEST(tasks_skip_together_however_rare)
{
    st_sim *sim = sim_of(
        _i, "PROGRAM wait VAR t : TON; END_VAR t(IN := TRUE, PT := T#10h1ms); END_PROGRAM\n"
            "PROGRAM count VAR n : INT; END_VAR n := n + 1; END_PROGRAM\n"
            "CONFIGURATION c RESOURCE r ON PLC\n"
            "TASK fast(INTERVAL := T#20ms, PRIORITY := 1);\n"
            "TASK slow(INTERVAL := T#30ms, PRIORITY := 2);\n"
            "TASK rare(INTERVAL := T#1h, PRIORITY := 3);\n"
            "PROGRAM a WITH fast : wait; PROGRAM b WITH slow : wait; PROGRAM h WITH rare : count;\n"
            "END_RESOURCE END_CONFIGURATION");
    OK(st_sim_record(sim, (const char *[]){"a.t.Q", "b.t.Q"}, 2, &error));
    OK(st_sim_run(sim, (uint64_t)24 * HOUR, &error));
    ck_assert_str_eq(changes_of(sim), "0ms a.t.Q=FALSE, 0ms b.t.Q=FALSE, 10h20ms a.t.Q=TRUE, "
                                      "10h30ms b.t.Q=TRUE, end 1d");
    ASSERT_JSON(sim, "h.n", "24");
    ASSERT_MOSTLY_SKIPPED(sim);
}
END_TEST

START_TEST(an_elapsed_time_counts_as_changing_between_its_ticks)
{
    const char *source = "PROGRAM main VAR t : TON; n : INT; END_VAR\n"
                         "IF t.ET = T#2s THEN n := n + 1; END_IF; t(IN := TRUE, PT := T#1h);\n"
                         "END_PROGRAM";
    st_sim *sim =
        sim_with(0, project_of(source, ST_DIALECT_CODESYS), (st_sim_options){.cycle = MS / 20});
    OK(st_sim_run(sim, 100000, &error));
    ASSERT_JSON(sim, "n", "20");
}
END_TEST

START_TEST(what_tasks_undo_within_a_round_is_still_recorded)
{
    st_sim *sim = sim_of(0, "VAR_GLOBAL x : BOOL; END_VAR\n"
                            "PROGRAM raise x := TRUE; END_PROGRAM\n"
                            "PROGRAM drop x := FALSE; END_PROGRAM\n"
                            "CONFIGURATION c RESOURCE r ON PLC\n"
                            "TASK fast(INTERVAL := T#10ms, PRIORITY := 1);\n"
                            "TASK slow(INTERVAL := T#40ms, PRIORITY := 2);\n"
                            "PROGRAM a WITH fast : drop; PROGRAM b WITH slow : raise;\n"
                            "END_RESOURCE END_CONFIGURATION");
    OK(st_sim_record(sim, (const char *[]){"x"}, 1, &error));
    OK(st_sim_run(sim, 100000, &error));
    st_trace *trace = st_sim_take_trace(sim);
    ck_assert_uint_eq(st_trace_change_count(trace, 0), 50000);
    st_trace_free(trace);
}
END_TEST

/* Random programs */

/* In a template, # is a number from 0 to 3, @ a duration and ? a condition. */
static const char *const quiet_statements[] = {
    "on[#](IN := ?, PT := @);",
    "on[#](IN := NOT on[#].Q, PT := @);",
    "on[#](IN := ?, PT := @, Q => b[#], ET => e[#]);",
    "off[#](IN := ?, PT := @);",
    "pulse[#](IN := ?, PT := @);",
    "b[#] := ?;",
    "bits.# := ?;",
    "e[#] := @ - pulse[#].ET;",
    "edge[#](CLK := ?); IF edge[#].Q AND NOT b[#] THEN n := n + 1; b[#] := TRUE; END_IF;",
    "edge[0](CLK := ?); IF edge[0].Q THEN n := n * 3 + TIME_TO_DINT(on[#].ET + e[#]); END_IF;",
    "edge[1](CLK := ?); IF edge[1].Q THEN stamp := TIME(); on[#] := on[#]; END_IF;",
    "spare := on[#];",
    "p := ADR(on[#].ET); e[#] := p^;",
    "s := SEL(?, 'idle', 'busy'); b[#] := s = 'idle';",
    "n := n + 1; n := n - 1;",
};

/* The timer `clock` always runs, and each change of `seen` leaves its time in `n`. */
static const char *const looking_statements[] = {
    "seen := clock.ET > @;",
    "IF clock.ET > @ THEN seen := TRUE; ELSE seen := FALSE; END_IF;",
    "seen := ? AND off[#].ET > @;",
    "seen := e[0] > @; e[0] := clock.ET;",
    "e[#] := clock.ET; seen := e[#] > @;",
    "seen := TIME() - stamp > @;",
    "IF TIME() > @ THEN seen := TRUE; END_IF;",
    "p := ADR(clock.ET); on[#](IN := p^ < @, PT := @, Q => seen);",
    "spare := clock; seen := spare.ET > @;",
    "spare := clock; spare(IN := TRUE, PT := @, Q => seen);",
    "s := TIME_TO_STRING(clock.ET); seen := FIND(s, '#s') > 0;",
    "MEMCPY(ADR(e[1]), ADR(clock.ET), 4); seen := e[1] > @;",
    "spare(IN := TRUE, PT := @ - clock.ET, Q => seen);",
    "IF ? THEN seen := NOT seen; END_IF;",
    "IF ? THEN n := n + 1; END_IF;",
};

static const char *const conditions[] = {
    "go",          "NOT go",         "b[#]",       "NOT b[#]", "bits.#", "on[#].Q",
    "NOT on[#].Q", "NOT pulse[#].Q", "pulse[#].Q", "off[#].Q", "TRUE",
};

static const char *const watchable[] = {"b[#]", "on[#].Q", "n > #", "on[#].ET > @", "e[#] > @"};
static const char *const recordable[] = {"b", "n", "bits", "s", "on[#].Q", "off[#].Q", "e[#]"};
static const char *const intervals[] = {"10ms", "20ms", "30ms", "70ms", "250ms", "41s"};

struct dice {
    unsigned short state[3];
};

static unsigned roll(struct dice *dice, size_t sides)
{
    return (unsigned)((size_t)nrand48(dice->state) % sides);
}

#define PICK(dice, list) ((list)[roll((dice), sizeof(list) / sizeof *(list))])

static void expand(FILE *out, struct dice *dice, const char *template)
{
    for (const char *at = template; *at; at++) {
        if (*at == '#')
            fprintf(out, "%u", roll(dice, 4));
        else if (*at == '@')
            fprintf(out, "T#%ums", roll(dice, roll(dice, 4) ? 200000 : 100));
        else if (*at == '?')
            expand(out, dice, PICK(dice, conditions));
        else
            fputc(*at, out);
    }
}

enum { TEXT_SIZE = 8192 };

static const char *expanded(char out[TEXT_SIZE], struct dice *dice, const char *template)
{
    FILE *stream = fmemopen(out, TEXT_SIZE, "w");
    expand(stream, dice, template);
    fclose(stream);
    return out;
}

static void write_body(FILE *out, struct dice *dice, unsigned count)
{
    while (count-- > 0)
        expand(out, dice, PICK(dice, quiet_statements));
}

/* One look at a time, so that no other hides it by keeping the scans busy. */
static void write_look(FILE *out, struct dice *dice)
{
    const char *tick = "clock(IN := NOT clock.Q, PT := T#200s);";
    bool looks_first = roll(dice, 2);
    fputs(looks_first ? "" : tick, out);
    expand(out, dice, PICK(dice, looking_statements));
    fputs(looks_first ? tick : "", out);
    fputs("IF seen <> was THEN was := seen; n := n * 3 + TIME_TO_DINT(TIME()); END_IF;", out);
}

static void write_source(char source[TEXT_SIZE], struct dice *dice)
{
    FILE *out = fmemopen(source, TEXT_SIZE, "w");
    fputs("VAR_GLOBAL on : ARRAY[0..3] OF TON; off : ARRAY[0..3] OF TOF; spare : TON;"
          "pulse : ARRAY[0..3] OF TP; edge : ARRAY[0..3] OF R_TRIG; b : ARRAY[0..3] OF BOOL;"
          "e : ARRAY[0..3] OF TIME; go : BOOL; bits : BYTE; n : DINT; stamp : TIME; s : STRING;"
          "p : POINTER TO TIME; clock : TON; seen, was : BOOL; END_VAR\nPROGRAM model ",
          out);
    write_body(out, dice, 2);
    unsigned tasks = 1 + roll(dice, 3);
    for (unsigned i = 0; i < tasks; i++) {
        fprintf(out, "END_PROGRAM\nPROGRAM p%u ", i);
        write_body(out, dice, 1 + roll(dice, 9 / tasks));
        if (i == 0 && roll(dice, 2))
            write_look(out, dice);
    }
    fputs("END_PROGRAM\nCONFIGURATION c RESOURCE r ON PLC ", out);
    for (unsigned i = 0; i < tasks; i++)
        fprintf(out, "TASK t%u(%sINTERVAL := T#%s, PRIORITY := %u);", i,
                roll(dice, 8) ? "" : "SINGLE := go, ", PICK(dice, intervals), roll(dice, 3));
    for (unsigned i = 0; i < tasks; i++)
        fprintf(out, "PROGRAM i%u WITH t%u : p%u;", i, i, i);
    fputs("END_RESOURCE END_CONFIGURATION", out);
    fclose(out);
}

static void disturb(st_sim *sim, struct dice *dice)
{
    char path[TEXT_SIZE];
    st_var var = var_at(sim, expanded(path, dice, roll(dice, 2) ? "b[#]" : "on[#].IN"));
    const char *value = roll(dice, 2) ? "TRUE" : "FALSE";
    unsigned how = roll(dice, 4);
    OK(how == 0   ? st_var_force_text(&var, value, &error)
       : how == 1 ? st_var_release(&var, &error)
                  : st_var_write_text(&var, value, &error));
    st_watch watch = {.stops_on = roll(dice, 2)};
    OK(st_sim_watch(sim, &watch, roll(dice, 3) == 0, &error));
}

static void tell_state(FILE *story, st_sim *sim)
{
    st_var globals = st_sim_globals(sim);
    char *json = NULL;
    OK(st_var_format_json(&json, &globals, &error));
    fprintf(story, "%zu %zu %s\n", (size_t)st_sim_scans(sim), st_sim_stopped_by(sim), json);
    free(json);
    st_write write;
    for (size_t i = 0; st_sim_last_write(&write, sim, i); i++)
        fprintf(story, "%d %u %zu\n", write.writer, write.place.column, (size_t)write.scan);
}

static void tell_counts(FILE *story, st_project *project, st_sim *sim)
{
    st_coverage *coverage = NULL;
    OK(st_coverage_new(&coverage, project, &error));
    st_coverage_add(coverage, sim);
    const st_coverage_file *file = st_coverage_file_at(coverage, 0);
    for (size_t i = 0; i < file->point_count; i++)
        fprintf(story, "%zu ", (size_t)file->points[i].count);
    st_coverage_free(coverage);
}

static st_sim *random_sim(st_project *project, struct dice *dice, st_sim_options options)
{
    static const int64_t cycles[] = {0, 0, 10 * MS, 7 * MS, MS / 4};
    char text[TEXT_SIZE];
    options.condition_count = 1;
    options.conditions = &(const char *){expanded(text, dice, PICK(dice, watchable))};
    options.cycle = PICK(dice, cycles);
    options.plant = roll(dice, 3) ? NULL : &(st_plant){.pou = "model"};
    st_sim *sim = sim_with(0, project, options);

    unsigned rise = roll(dice, 300000);
    (void)snprintf(text, sizeof text, "time,go\n0ms,0\n%ums,1\n%ums,0\n", rise + 1,
                   rise + 2 + roll(dice, 300000));
    OK(st_sim_drive_file(sim, file_of(".csv", text), &error));
    OK(st_sim_record(sim, &(const char *){expanded(text, dice, PICK(dice, recordable))}, 1,
                     &error));
    st_sim_limit_recording(sim, roll(dice, 2) ? UINT64_MAX : roll(dice, 50000), 2000);
    if (options.marks)
        OK(st_sim_track_writes(sim, (st_var[]){var_at(sim, "b"), var_at(sim, "on[0].ET")}, 2,
                               &error));
    return sim;
}

/* All that a host can see of the run. Release it with free(). */
static char *story_of(uint64_t *skipped, unsigned seed, bool no_skip)
{
    struct dice dice = {{(unsigned short)seed, (unsigned short)(seed * 40503), 1}};
    char source[TEXT_SIZE];
    write_source(source, &dice);
    st_project *project = project_of(source, ST_DIALECT_CODESYS);
    st_sim_options options = {.no_skip = no_skip, .marks = seed % 3 == 0};
    st_sim *sim = random_sim(project, &dice, options);
    char *text = NULL;
    size_t size = 0;
    FILE *story = open_memstream(&text, &size);
    for (int run = 0; run < 4; run++) {
        OK(st_sim_run(sim, 30000 + roll(&dice, 20000), &error));
        tell_state(story, sim);
        disturb(sim, &dice);
    }
    fputs(changes_of(sim), story);
    if (options.marks)
        tell_counts(story, project, sim);
    fclose(story);
    *skipped += st_sim_skipped_scans(sim);
    return text;
}

enum { SEEDS_PER_TEST = 10 };
#ifdef __SANITIZE_ADDRESS__
enum { SEEDED_TESTS = 3 };
#else
enum { SEEDED_TESTS = 20 };
#endif

START_TEST(skipping_changes_nothing)
{
    uint64_t skipped = 0;
    uint64_t skipped_when_off = 0;
    for (unsigned seed = _i * SEEDS_PER_TEST; seed < (_i + 1u) * SEEDS_PER_TEST; seed++) {
        char *quick = story_of(&skipped, seed, false);
        char *full = story_of(&skipped_when_off, seed, true);
        ck_assert_msg(strcmp(quick, full) == 0, "seed %u runs differently", seed);
        free(quick);
        free(full);
    }
    ck_assert_uint_gt(skipped, 100000);
    ck_assert_uint_eq(skipped_when_off, 0);
}
END_TEST

TCase *skipping_case(void)
{
    TCase *tcase = rig_case("skipping");
    ADD_ON_ENGINES(tcase, elapsed_time_is_right_at_the_end_and_at_the_deadline);
    tcase_add_loop_test(tcase, a_look_at_the_time_is_not_skipped, 0, 5);
    ADD_ON_ENGINES(tcase, work_on_texts_that_rest_is_skipped);
    ADD_ON_ENGINES(tcase, a_counter_is_skipped_only_once_it_rests);
    ADD_ON_ENGINES(tcase, a_recording_skips_unless_it_holds_an_elapsed_time);
    ADD_ON_ENGINES(tcase, tasks_skip_together_however_rare);
    tcase_add_test(tcase, an_elapsed_time_counts_as_changing_between_its_ticks);
    tcase_add_test(tcase, what_tasks_undo_within_a_round_is_still_recorded);
    tcase_add_loop_test(tcase, skipping_changes_nothing, 0, SEEDED_TESTS);
    return tcase;
}
