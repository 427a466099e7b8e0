/* Getting compiled code: the switch under `auto`, the cache, and all that can go wrong with st-jit.
 * Scripts stand in for an st-jit, or an assembler, that misbehaves. */
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/pace.h"
#include "native/cache.h"
#include "native/locate.h"
#include "rig.h"

enum { TOTAL = 16, IMAGE_SIZE = 64, BATCH = 20000 };

static uint32_t step;

static void build_adder(uint32_t amount)
{
    step = amount;
    rig_reset();
    rig_begin_scan();
    ir_store(b, at(TOTAL), ir_binary_const(b, OP_ADD, load32(TOTAL), amount));
    rig_end_scan(IMAGE_SIZE);
}

static void set_up(void)
{
    build_adder(3);
}

static void assert_adds_up(struct run *run, uint64_t scans)
{
    uint64_t before = run->machine.scans;
    ck_assert(run_scans(run, scans));
    ck_assert_uint_eq(run->machine.scans, before + scans);
    ck_assert_int_eq(run->machine.now, (int64_t)run->machine.scans * RIG_CYCLE);
    ck_assert_uint_eq(run_read32(run, TOTAL), (uint32_t)(run->machine.scans * step));
}

static void assert_jit_works(void)
{
    struct run run;
    run_open(&run, ST_ENGINE_JIT);
    assert_adds_up(&run, 10);
    ck_assert_int_eq(engine_current(run.engine), ST_ENGINE_JIT);
    run_close(&run);
}

static void assert_jit_fails(const char *reason)
{
    struct run run;
    st_error error;
    ck_assert_int_eq(run_try(&run, (st_engine_options){.engine = ST_ENGINE_JIT}, &error),
                     ST_ERROR_ENGINE);
    ck_assert_msg(strstr(error.message, reason), "\"%s\" lacks \"%s\"", error.message, reason);
}

/* Counts the paths that match, and gives the first. */
static size_t find_files(const char **first, const char *pattern)
{
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    size_t count = found.gl_pathc;
    if (first && count > 0)
        *first = arena_printf(b->arena, "%s", found.gl_pathv[0]);
    globfree(&found);
    return count;
}

static size_t count_files(const char *pattern)
{
    return find_files(NULL, rig_path(pattern));
}

static bool has_children(void)
{
    return waitid(P_ALL, 0, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) == 0;
}

static void assert_nothing_left(void)
{
    ck_assert(!has_children());
    ck_assert_uint_eq(count_files("st-jit-*"), 0);
}

static const char *write_file(const char *name, const char *text)
{
    FILE *file = fopen(rig_path(name), "w");
    ck_assert_ptr_nonnull(file);
    fputs(text, file);
    fclose(file);
    chmod(rig_path(name), S_IRWXU);
    return rig_path(name);
}

static const char *write_script(const char *name, const char *commands)
{
    return write_file(name, arena_printf(b->arena, "#!/bin/sh\n%s\n", commands));
}

/* The real st-jit, after some commands of the shell. */
static void wrap_compiler(const char *commands)
{
    char real[PATH_MAX];
    unsetenv("ST_JIT");
    ck_assert_int_eq(locate_program(real, &compiler_program, NULL, NULL), ST_OK);
    const char *script = arena_printf(b->arena, "%s\nexec '%s' \"$@\"", commands, real);
    setenv("ST_JIT", write_script("wrapper", script), true);
}

static void count_compiles(void)
{
    wrap_compiler("mktemp \"$TMPDIR/compile-XXXXXX\" >&2");
}

static void put_first_on_path(const char *name, const char *commands)
{
    write_script(name, commands);
    setenv("PATH", arena_printf(b->arena, "%s:%s", rig_path(""), getenv("PATH")), true);
}

static void open_long_run(struct run *run)
{
    run_open(run, ST_ENGINE_AUTO);
    engine_expect(run->engine, UINT64_MAX);
}

START_TEST(auto_switches_between_scans)
{
    struct run run;
    run_open(&run, ST_ENGINE_AUTO);
    ck_assert_int_eq(engine_current(run.engine), ST_ENGINE_INTERP);
    /* With nothing announced: in large calls, or scan by scan. */
    while (engine_current(run.engine) != ST_ENGINE_JIT) {
        for (int i = 0; i < BATCH * _i; i++)
            run_scans(&run, 1);
        assert_adds_up(&run, _i ? 1 : BATCH);
    }
    assert_adds_up(&run, BATCH);
    assert_nothing_left();
    run_close(&run);
}
END_TEST

START_TEST(a_short_run_starts_no_compile)
{
    count_compiles();
    struct run run;
    run_open(&run, ST_ENGINE_AUTO);
    assert_adds_up(&run, 100);
    ck_assert_int_eq(engine_current(run.engine), ST_ENGINE_INTERP);
    run_close(&run);
    ck_assert_uint_eq(count_files("compile-*"), 0);
    ck_assert_uint_eq(count_files("libst"), 0);
}
END_TEST

static struct pace pace_after(uint64_t scans, double scan_time, uint64_t ahead)
{
    struct pace pace = pace_start(b->module, true);
    pace.ahead = scans + ahead;
    for (uint64_t i = 0; i < scans; i++) {
        pace_count(&pace, 1);
        if (pace.unsampled == pace.interval)
            pace_sample(&pace, 1, scan_time);
    }
    return pace;
}

START_TEST(work_ahead_or_behind_decides)
{
    struct pace brief = pace_after(100, 1000, 100);
    ck_assert(!pace_favours_look_up(&brief) && !pace_favours_compile(&brief));
    struct pace middling = pace_after(100, 1000, 5000);
    ck_assert(pace_favours_look_up(&middling) && !pace_favours_compile(&middling));
    struct pace announced = pace_after(1000, 1000, 1000000);
    ck_assert(pace_favours_look_up(&announced) && pace_favours_compile(&announced));
    struct pace unannounced = pace_after(100000, 1000, 0);
    ck_assert(pace_favours_look_up(&unannounced) && pace_favours_compile(&unannounced));
    struct pace one_slow_scan = pace_after(1, 100000, 10000);
    ck_assert(!pace_favours_look_up(&one_slow_scan));
}
END_TEST

START_TEST(a_single_core_goes_to_whichever_would_end_first)
{
    uint64_t scans_in_compile = (uint64_t)pace_start(b->module, true).compile_cost / 1000;
    struct pace shorter = pace_after(scans_in_compile / 3, 1000, scans_in_compile * 2 / 3);
    ck_assert(pace_favours_compile(&shorter) && !pace_favours_giving_way(&shorter, shorter.spent));
    shorter.has_other_cores = false;
    ck_assert(!pace_favours_compile(&shorter));
    struct pace longer = pace_after(1000, 1000, 2 * scans_in_compile);
    longer.has_other_cores = false;
    ck_assert(pace_favours_compile(&longer) && pace_favours_giving_way(&longer, longer.spent));
}
END_TEST

START_TEST(cached_code_is_used_by_both_engines)
{
    count_compiles();
    assert_jit_works();
    assert_jit_works();
    struct run run;
    open_long_run(&run);
    while (engine_current(run.engine) != ST_ENGINE_JIT)
        assert_adds_up(&run, BATCH);
    run_close(&run);
    ck_assert_uint_eq(count_files("compile-*"), 1);

    struct stat folder;
    ck_assert_int_eq(stat(rig_path("libst"), &folder), 0);
    ck_assert_uint_eq(folder.st_mode & (S_IRWXG | S_IRWXO), 0);
}
END_TEST

/* In the second round, the first engine stops scanning and so never stores its code. */
START_TEST(engines_under_auto_share_a_compile)
{
    count_compiles();
    struct run first;
    struct run second;
    open_long_run(&first);
    open_long_run(&second);
    while (!has_children())
        assert_adds_up(&first, BATCH);

    /* Too few scans for the second to lose patience, but enough to want code. */
    assert_adds_up(&second, 2 * BATCH);
    while (!_i && engine_current(first.engine) != ST_ENGINE_JIT)
        assert_adds_up(&first, BATCH);
    while (engine_current(second.engine) != ST_ENGINE_JIT)
        assert_adds_up(&second, BATCH);
    engine_settle(first.engine);
    run_close(&first);
    run_close(&second);
    ck_assert_uint_eq(count_files("compile-*"), _i ? 2 : 1);
}
END_TEST

START_TEST(the_key_covers_module_and_compiler)
{
    count_compiles();
    assert_jit_works();
    build_adder(5);
    assert_jit_works();
    wrap_compiler("true");
    assert_jit_works();
    ck_assert_uint_eq(count_files("libst/*"), 3);
}
END_TEST

START_TEST(engines_that_live_together_keep_their_own_code)
{
    size_t descriptors = find_files(NULL, "/proc/self/fd/*");
    struct run first;
    run_open(&first, ST_ENGINE_JIT);
    build_adder(5);
    assert_jit_works();
    assert_jit_works();
    ck_assert_uint_eq(find_files(NULL, "/proc/self/fd/*"), descriptors);
    step = 3;
    assert_adds_up(&first, 10);
    run_close(&first);
}
END_TEST

START_TEST(a_damaged_entry_is_replaced)
{
    count_compiles();
    build_adder(5);
    assert_jit_works();
    const char *entry = NULL;
    ck_assert_uint_eq(find_files(&entry, rig_path("libst/*")), 1);
    ck_assert_int_eq(rename(entry, rig_path("other")), 0);
    build_adder(3);
    assert_jit_works();
    ck_assert_uint_eq(find_files(&entry, rig_path("libst/*")), 1);

    int file = open(entry, O_WRONLY);
    off_t size = lseek(file, 0, SEEK_END);
    if (_i < 2)
        ck_assert_int_eq(ftruncate(file, _i * size / 2), 0);
    else if (_i == 2)
        ck_assert_int_eq(pwrite(file, "damage", 6, size / 2), 6);
    else
        ck_assert_int_eq(rename(rig_path("other"), entry), 0);
    close(file);

    assert_jit_works();
    assert_jit_works();
    ck_assert_uint_eq(count_files("compile-*"), 3);
}
END_TEST

START_TEST(the_jit_works_without_a_cache)
{
    setenv("XDG_CACHE_HOME", write_file("plain", ""), true);
    assert_jit_works();
    unsetenv("XDG_CACHE_HOME");
    unsetenv("HOME");
    assert_jit_works();
    assert_nothing_left();
}
END_TEST

START_TEST(a_cache_that_others_can_write_is_not_used)
{
    count_compiles();
    assert_jit_works();
    ck_assert_int_eq(chmod(rig_path("libst"), S_IRWXU | S_IRWXO), 0);
    assert_jit_works();
    ck_assert_uint_eq(count_files("compile-*"), 2);
}
END_TEST

static void add_old_entry(int age, off_t size)
{
    const char *path = write_file(arena_printf(b->arena, "libst/%d.stjit", age), "");
    ck_assert_int_eq(truncate(path, size), 0);
    struct timespec time = {.tv_sec = 1000000 - age};
    ck_assert_int_eq(utimensat(AT_FDCWD, path, (struct timespec[]){time, time}, 0), 0);
}

START_TEST(the_cache_drops_its_oldest_entries)
{
    ck_assert_int_eq(mkdir(rig_path("libst"), S_IRWXU), 0);
    write_file("libst/notes.txt", "not an entry");
    int count = _i ? CACHE_MAX_ENTRIES : 4;
    for (int age = 1; age <= count; age++)
        add_old_entry(age, _i ? 0 : CACHE_MAX_BYTES / count);
    assert_jit_works();
    ck_assert_uint_eq(count_files("libst/*.stjit"), count);
    ck_assert_uint_eq(count_files(arena_printf(b->arena, "libst/%d.stjit", count)), 0);
    ck_assert_uint_eq(count_files("libst/notes.txt"), 1);
}
END_TEST

START_TEST(processes_share_a_cache)
{
    enum { PROCESSES = 4 };
    for (int i = 0; i < PROCESSES; i++) {
        if (check_fork() == 0) {
            assert_jit_works();
            assert_jit_works();
            _exit(EXIT_SUCCESS);
        }
    }
    for (int i = 0, status = 0; i < PROCESSES; i++)
        ck_assert(wait(&status) > 0 && status == 0);
    ck_assert_uint_eq(count_files("libst/*"), 1);
}
END_TEST

static const struct {
    const char *program, *commands, *reason;
} failures[] = {
    {"st-jit", "echo 'no luck' >&2; exit 1", "st-jit failed: no luck"},
    {"st-jit", "touch \"$1/litter\"; kill -KILL $$", "st-jit was killed by signal 9"},
    {"st-jit", "echo 'this is not a shared library at all'", "damaged"},
    {"st-jit", "exit 0", "st-jit failed"},
    {"as", "echo 'as: out of order' >&2; exit 1", "as: out of order"},
    {"as", "kill -KILL $PPID", "ended by signal 9"},
};

START_TEST(a_failed_compile_is_an_error_only_under_jit)
{
    put_first_on_path(failures[_i].program, failures[_i].commands);
    if (strcmp(failures[_i].program, "st-jit") == 0)
        setenv("ST_JIT", rig_path("st-jit"), true);
    assert_jit_fails(failures[_i].reason);
    assert_nothing_left();

    struct run run;
    open_long_run(&run);
    while (!has_children())
        assert_adds_up(&run, 100);
    while (has_children())
        assert_adds_up(&run, BATCH);
    assert_adds_up(&run, BATCH);
    ck_assert_int_eq(engine_current(run.engine), ST_ENGINE_INTERP);
    run_close(&run);
    assert_nothing_left();
    ck_assert_uint_eq(count_files("libst/*"), 0);
}
END_TEST

START_TEST(a_missing_program_is_named)
{
    const char *path = arena_printf(b->arena, "%s", getenv("PATH"));
    setenv("PATH", rig_path("nowhere"), true);
    assert_jit_fails("cannot execute 'as'");
    setenv("PATH", path, true);

    setenv("ST_JIT", rig_path("absent"), true);
    assert_jit_fails("absent: No such file or directory");
    struct run run;
    open_long_run(&run);
    assert_adds_up(&run, 10 * BATCH);
    run_close(&run);
}
END_TEST

START_TEST(options_come_before_the_environment)
{
    count_compiles();
    setenv("ST_JIT", rig_path("absent"), true);
    struct run run;
    st_engine_options options = {ST_ENGINE_JIT, rig_path("wrapper"), rig_path("my/own/cache")};
    ck_assert_int_eq(run_try(&run, options, NULL), ST_OK);
    run_close(&run);
    ck_assert_uint_eq(count_files("my/own/cache/*"), 1);
    ck_assert_uint_eq(count_files("libst"), 0);
}
END_TEST

/* Runs until an assembler that never ends has started, and gives its process id. */
static pid_t run_into_stuck_compile(struct run *run)
{
    put_first_on_path("as", "touch \"$XDG_CACHE_HOME/stuck-$$\"; exec sleep 1000");
    open_long_run(run);
    const char *marker = NULL;
    while (find_files(&marker, rig_path("stuck-*")) == 0)
        assert_adds_up(run, BATCH);
    return (pid_t)strtol(strrchr(marker, '-') + 1, NULL, 10);
}

START_TEST(freeing_the_engine_ends_the_compile)
{
    struct run run;
    pid_t assembler = run_into_stuck_compile(&run);
    run_close(&run);
    ck_assert(kill(assembler, 0) != 0 && errno == ESRCH);
    assert_nothing_left();
}
END_TEST

START_TEST(the_compile_ends_with_its_host)
{
    pid_t host = check_fork();
    if (host == 0) {
        struct run run;
        run_into_stuck_compile(&run);
        raise(SIGKILL);
    }
    ck_assert_int_eq(waitpid(host, NULL, 0), host);
    ck_assert_uint_eq(count_files("stuck-*"), 1);
    while (count_files("st-jit-*") > 0)
        usleep(1000);
}
END_TEST

START_TEST(the_compiler_inherits_no_descriptor)
{
    enum { HELD = 9 };
    ck_assert_int_eq(dup2(STDERR_FILENO, HELD), HELD);
    wrap_compiler("test -e /proc/$$/fd/9 && exit 1");
    assert_jit_works();
}
END_TEST

START_TEST(the_host_may_ignore_children_and_close_its_streams)
{
    signal(SIGCHLD, SIG_IGN);
    for (int stream = 0; stream <= STDERR_FILENO; stream++)
        close(stream);
    assert_jit_works();
    setenv("ST_JIT", write_script("st-jit", "echo 'no luck' >&2; exit 1"), true);
    assert_jit_fails("no luck");
}
END_TEST

START_TEST(a_limit_on_file_size_does_not_end_the_host)
{
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    struct run run;
    st_error error;
    st_status status = run_try(&run, (st_engine_options){.engine = ST_ENGINE_JIT}, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    ck_assert_int_eq(status, ST_ERROR_ENGINE);
    ck_assert_ptr_nonnull(strstr(error.message, "File too large"));
}
END_TEST

START_TEST(engines_have_names)
{
    for (st_engine engine = ST_ENGINE_AUTO, parsed; engine <= ST_ENGINE_JIT; engine++)
        ck_assert(st_engine_parse(&parsed, st_engine_name(engine)) == ST_OK && parsed == engine);
    st_engine engine = ST_ENGINE_AUTO;
    ck_assert(st_engine_parse(&engine, "JIT") == ST_OK && engine == ST_ENGINE_JIT);
    ck_assert_int_eq(st_engine_parse(&engine, "fast"), ST_ERROR_NOT_FOUND);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("tiers");
    TCase *tests = rig_case(suite, "tiers");
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, auto_switches_between_scans, 0, 2);
    tcase_add_loop_test(tests, engines_under_auto_share_a_compile, 0, 2);
    tcase_add_test(tests, a_short_run_starts_no_compile);
    tcase_add_test(tests, work_ahead_or_behind_decides);
    tcase_add_test(tests, a_single_core_goes_to_whichever_would_end_first);
    tcase_add_test(tests, cached_code_is_used_by_both_engines);
    tcase_add_test(tests, the_key_covers_module_and_compiler);
    tcase_add_test(tests, engines_that_live_together_keep_their_own_code);
    tcase_add_loop_test(tests, a_damaged_entry_is_replaced, 0, 4);
    tcase_add_test(tests, the_jit_works_without_a_cache);
    tcase_add_test(tests, a_cache_that_others_can_write_is_not_used);
    tcase_add_loop_test(tests, the_cache_drops_its_oldest_entries, 0, 2);
    tcase_add_test(tests, processes_share_a_cache);
    tcase_add_loop_test(tests, a_failed_compile_is_an_error_only_under_jit, 0, COUNT_OF(failures));
    tcase_add_test(tests, a_missing_program_is_named);
    tcase_add_test(tests, options_come_before_the_environment);
    tcase_add_test(tests, freeing_the_engine_ends_the_compile);
    tcase_add_test(tests, the_compile_ends_with_its_host);
    tcase_add_test(tests, the_compiler_inherits_no_descriptor);
    tcase_add_test(tests, the_host_may_ignore_children_and_close_its_streams);
    tcase_add_test(tests, a_limit_on_file_size_does_not_end_the_host);
    tcase_add_test(tests, engines_have_names);
    return suite;
}
