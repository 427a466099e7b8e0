/* The simulators that pages drive. The page keeps the clock: it asks for so many scans, and gets
 * what changed in them. So nothing runs for a page that has gone, and no request runs for long. */
#include <inttypes.h>

#include "serve/workbench.h"

enum {
    MOST_SIMULATIONS = 8,
    MOST_SIGNALS = 200,
    MOST_CHANGES = 20000, /* in one reply */
    MOST_ELEMENTS = 16,   /* shown of one array */
    DEEPEST_SIGNAL = 3,
    LONGEST_ADVANCE = G_USEC_PER_SEC / 10,
};

struct simulation {
    int64_t id;
    st_sim *sim;
    GPtrArray *paths; /* of the signals */
};

struct simulations {
    GMutex lock;
    int64_t last_id;
    struct simulation slots[MOST_SIMULATIONS]; /* a new one replaces the oldest */
};

static void simulation_clear(struct simulation *simulation)
{
    g_clear_pointer(&simulation->sim, st_sim_free);
    g_clear_pointer(&simulation->paths, g_ptr_array_unref);
}

struct simulations *simulations_new(void)
{
    struct simulations *simulations = g_new0(struct simulations, 1);
    g_mutex_init(&simulations->lock);
    return simulations;
}

void simulations_free(struct simulations *simulations)
{
    for (size_t i = 0; i < MOST_SIMULATIONS; i++)
        simulation_clear(&simulations->slots[i]);
    g_mutex_clear(&simulations->lock);
    g_free(simulations);
}

/* `outer` is the role of the variable that this one is part of, if any. NULL for one that is not
 * shown: of an instance, only the outputs and the located variables are. */
static const char *role_of(st_var_info info, const char *outer)
{
    if (info.constant || info.section == ST_TAG_VAR_TEMP)
        return NULL;
    if (info.address && g_str_has_prefix(info.address, "%I"))
        return "input";
    if (info.address && g_str_has_prefix(info.address, "%Q"))
        return "output";
    if (outer)
        return info.section == ST_TAG_NONE || info.section == ST_TAG_VAR_OUTPUT ? outer : NULL;
    if (info.section == ST_TAG_VAR_INPUT || info.section == ST_TAG_VAR_IN_OUT)
        return "input";
    return info.section == ST_TAG_VAR_OUTPUT ? "output" : "state";
}

static char *element_path(const char *path, const st_var *array, size_t number)
{
    GString *indices = g_string_new("]");
    for (size_t dimension = st_var_describe(array).dimension_count; dimension-- > 0;) {
        int32_t lower = 0;
        int32_t upper = 0;
        st_var_bounds(&lower, &upper, array, dimension);
        size_t length = (size_t)((int64_t)upper - lower + 1);
        g_autofree char *index = g_strdup_printf("%c%" PRId64, dimension ? ',' : '[',
                                                 lower + (int64_t)(number % length));
        g_string_prepend(indices, index);
        number /= length;
    }
    return g_string_free(g_string_prepend(indices, path), false);
}

static char *member_path(const char *path, const char *name)
{
    bool is_plain = !name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")];
    const char *quote = is_plain ? "" : "\"";
    return g_strconcat(path, *path ? "." : "", quote, name, quote, NULL);
}

struct listing {
    struct simulation *simulation;
    cJSON *reply;
    const char *role; /* that is being listed */
};

static void list_signal(struct listing *listing, const char *path, st_var_info info)
{
    GPtrArray *paths = listing->simulation->paths;
    st_var var;
    if (st_sim_find(&var, listing->simulation->sim, path, NULL) != ST_OK ||
        g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
        return;
    g_ptr_array_add(paths, g_strdup(path));
    cJSON *signal = json_append_object(json_get(listing->reply, "signals"));

    json_set_text(signal, "name", "%s", path);
    json_set_text(signal, "type", "%s", info.type);
    json_set_text(signal, "kind", "%s", st_value_kind_name(info.kind));
    json_set_text(signal, "role", "%s", listing->role);
    json_set_text(signal, "address", "%s", info.address ? info.address : "");
}

static void list_signals(struct listing *listing, const char *path, const st_var *parent,
                         const char *outer, int depth)
{
    bool is_array = st_var_describe(parent).form == ST_FORM_ARRAY;
    st_var var;
    for (size_t cursor = 0, number = 0; st_var_next(&var, parent, &cursor); number++) {
        st_var_info info = st_var_describe(&var);
        const char *role = role_of(info, outer);
        if (!role)
            continue;
        if (listing->simulation->paths->len == MOST_SIGNALS || depth > DEEPEST_SIGNAL ||
            (is_array && number == MOST_ELEMENTS)) {
            json_set_flag(listing->reply, "has_more", true);
            return;
        }
        g_autofree char *own =
            is_array ? element_path(path, parent, number) : member_path(path, info.name);
        if (info.form != ST_FORM_SCALAR)
            list_signals(listing, own, &var, role, depth + 1);
        else if (g_str_equal(role, listing->role))
            list_signal(listing, own, info);
    }
}

static void set_time(cJSON *object, const char *key, int64_t nanoseconds)
{
    json_set_text(object, key, "%" PRId64, nanoseconds);
}

static void add_state(cJSON *reply, const struct simulation *simulation, const char *root)
{
    set_time(reply, "time", st_sim_time(simulation->sim));
    cJSON_AddArrayToObject(reply, "values");
    for (guint i = 0; i < simulation->paths->len; i++) {
        st_value value = {0};
        st_sim_get(&value, simulation->sim, simulation->paths->pdata[i], NULL);
        g_autofree char *text = spell_value(&value);
        json_append_text(reply, "values", "%s", text);
    }
    const st_fault *fault = st_sim_fault(simulation->sim);
    if (!fault)
        return;
    cJSON *json = cJSON_AddObjectToObject(reply, "fault");
    json_set_text(json, "message", "%s", fault->message);
    json_set_text(json, "file", "%s", fault->file ? tree_name(root, fault->file) : "");
    json_set_int(json, "line", fault->line);
}

bool handle_simulate(struct web_call *call, GError **error)
{
    struct workbench *bench = call->context;
    g_autoptr(workspace_t) workspace = request_workspace(call, error);
    struct simulation made = {0};
    st_sim_options options = {
        .entry = json_string(call->body, "pou", NULL),
        .assertions = true,
        .engine.engine = ST_ENGINE_INTERP,
    };
    st_error cause;
    if (!workspace)
        return false;
    if (st_sim_new(&made.sim, workspace->project, &options, &cause) != ST_OK)
        return fail_as(error, &cause);

    static const char *const roles[] = {"input", "output", "state"};
    st_var roots[] = {st_sim_entry(made.sim), st_sim_globals(made.sim)};
    made.paths = g_ptr_array_new_with_free_func(g_free);
    cJSON_AddArrayToObject(call->reply, "signals");
    for (size_t i = 0; i < G_N_ELEMENTS(roles); i++)
        for (size_t k = 0; k < G_N_ELEMENTS(roots); k++)
            list_signals(&(struct listing){&made, call->reply, roles[i]}, "", &roots[k], NULL, 0);
    set_time(call->reply, "cycle", st_sim_cycle(made.sim));
    add_state(call->reply, &made, bench->project);

    LOCK_FOR_SCOPE(locker, &bench->simulations->lock);
    made.id = ++bench->simulations->last_id;
    simulation_clear(&bench->simulations->slots[made.id % MOST_SIMULATIONS]);
    bench->simulations->slots[made.id % MOST_SIMULATIONS] = made;
    json_set_int(call->reply, "id", made.id);
    return true;
}

/* Each has the signal's name, a time and a value; a value that is a time has a level too. */
static void add_changes(cJSON *reply, const st_trace *trace)
{
    cJSON *list = cJSON_AddArrayToObject(reply, "changes");
    g_autoptr(st_trace_cursor) cursor = NULL;
    st_change change;
    if (!trace || st_trace_cursor_new(&cursor, trace, ST_ALL_SIGNALS) != ST_OK)
        return;
    while (st_trace_cursor_next(&change, cursor)) {
        cJSON *json = json_append_object(list);
        g_autofree char *text = spell_value(&change.value);
        json_set_text(json, "name", "%s", st_trace_signal_name(trace, change.signal));
        set_time(json, "time", change.time);
        json_set_text(json, "value", "%s", text);
        if (change.value.kind >= ST_VALUE_TIME && change.value.kind <= ST_VALUE_LDT)
            json_set_text(json, "level", "%.0f",
                          (double)change.value.time.seconds * 1e9 + change.value.time.nanoseconds);
    }
}

static bool is_in_time(void *deadline, uint64_t done, uint64_t total)
{
    return done == 0 || done == total || g_get_monotonic_time() < *(gint64 *)deadline;
}

/* It may run fewer scans than were asked for; the reply's time tells. */
static bool run_scans(struct web_call *call, struct simulation *simulation, GError **error)
{
    st_sim *sim = simulation->sim;
    guint count = simulation->paths->len;
    int64_t scans = CLAMP(json_int(call->body, "scans", 0), 0, MOST_CHANGES / MAX(count, 1));
    gint64 deadline = g_get_monotonic_time() + LONGEST_ADVANCE;
    st_error cause;
    if (count > 0 &&
        st_sim_record(sim, (const char *const *)simulation->paths->pdata, count, &cause) != ST_OK)
        return fail_as(error, &cause);
    st_sim_on_progress(sim, is_in_time, &deadline);
    st_status status = st_sim_run(sim, (uint64_t)scans, &cause);
    st_sim_on_progress(sim, NULL, NULL);
    g_autoptr(st_trace) trace = st_sim_take_trace(sim);
    add_changes(call->reply, trace);
    return status == ST_OK || status == ST_ERROR_FAULT || status == ST_ERROR_CANCELLED ||
           fail_as(error, &cause);
}

bool handle_advance(struct web_call *call, GError **error)
{
    struct workbench *bench = call->context;
    guint64 id = g_ascii_strtoull(call->part, NULL, 10);
    LOCK_FOR_SCOPE(locker, &bench->simulations->lock);
    struct simulation *simulation = &bench->simulations->slots[id % MOST_SIMULATIONS];
    if (!simulation->sim || (guint64)simulation->id != id)
        return web_refuse(call, WEB_NOT_FOUND, error, "this simulation has ended; reset it");
    const char *name = json_string(call->body, "name", NULL);
    st_error cause;
    if (name &&
        st_sim_set(simulation->sim, name, json_string(call->body, "value", ""), &cause) != ST_OK)
        return fail_as(error, &cause);
    if (!run_scans(call, simulation, error))
        return false;
    add_state(call->reply, simulation, bench->project);
    return true;
}
