#include "harness_stubs.h"

#include <curl/curl.h>
#include <glib.h>

#include "brief.h"

enum { MOST_SCANS = 200 };

/* The linker's --wrap dictates the names. */
#define STUB(result, name, ...)        \
    result __real_##name(__VA_ARGS__); \
    result __wrap_##name(__VA_ARGS__); \
    result __wrap_##name(__VA_ARGS__)

#define FORBIDDEN(name)                              \
    STUB(void, name, void)                           \
    {                                                \
        REQUIRE(false, "%s has been called", #name); \
    }

FORBIDDEN(curl_multi_perform)
FORBIDDEN(PQconnectdbParams)
FORBIDDEN(g_spawn_async)

/* These would bring st-agent's main() along. */
FORBIDDEN(command_parse)
FORBIDDEN(printable)

static st_text unread;
static size_t piece_size;

void stubs_set_received(st_text bytes, size_t piece)
{
    unread = bytes;
    piece_size = piece;
}

STUB(CURLcode, curl_easy_perform, CURL *curl)
{
    (void)curl;
    return CURLE_OK;
}

STUB(CURLcode, curl_easy_send, CURL *curl, const void *bytes, size_t size, size_t *sent)
{
    (void)curl;
    (void)bytes;
    *sent = size;
    return CURLE_OK;
}

STUB(CURLcode, curl_easy_recv, CURL *curl, void *out, size_t size, size_t *received)
{
    (void)curl;
    *received = MIN(MIN(size, piece_size), unread.length);
    memcpy(out, unread.bytes, *received);
    unread = (st_text){unread.bytes + *received, unread.length - *received};
    return CURLE_OK;
}

STUB(st_status, st_sim_new, st_sim **out, st_project *project, const st_sim_options *options,
     st_error *error)
{
    st_sim_options brief = *options;
    brief.budget = BRIEF_BUDGET;
    brief.engine.engine = ST_ENGINE_INTERP;
    return __real_st_sim_new(out, project, &brief, error);
}

STUB(st_status, st_sim_run, st_sim *sim, uint64_t scans, st_error *error)
{
    return __real_st_sim_run(sim, MIN(scans, MOST_SCANS), error);
}

STUB(st_status, st_tests_run, st_test_results **out, st_tests *tests,
     const st_test_options *options, st_error *error)
{
    int polls = 0;
    st_test_options brief = brief_tests(*options, &polls);
    return __real_st_tests_run(out, tests, &brief, error);
}

static st_prove_options brief_proof(const st_prove_options *options)
{
    st_prove_options brief = *options;
    brief.timeout = ST_DEFAULT_PROOF_TIME / 500;
    brief.methods = ST_METHOD_SIMULATION | ST_METHOD_STATES;
    return brief;
}

STUB(st_status, st_prove, st_proof **out, st_project *project, const st_property *property,
     const st_prove_options *options, st_error *error)
{
    st_prove_options brief = brief_proof(options);
    return __real_st_prove(out, project, property, &brief, error);
}

STUB(st_status, st_diff, st_proof **out, st_project *a, st_project *b,
     const st_compare_options *compare, const st_prove_options *options, st_error *error)
{
    st_prove_options brief = brief_proof(options);
    return __real_st_diff(out, a, b, compare, &brief, error);
}

STUB(st_status, st_cover_branches, st_cover **out, st_project *project,
     const st_prove_options *options, st_error *error)
{
    st_prove_options brief = brief_proof(options);
    return __real_st_cover_branches(out, project, &brief, error);
}
