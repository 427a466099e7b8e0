#include "harness_stubs.h"

#include <curl/curl.h>
#include <glib.h>

#include "brief.h"
#include "model/http.h"

enum { MOST_SCANS = 200 };

#define FORBIDDEN(name)                              \
    STUB(void, name, void)                           \
    {                                                \
        REQUIRE(false, "%s has been called", #name); \
    }

FORBIDDEN(curl_multi_perform)
FORBIDDEN(PQconnectdbParams)
FORBIDDEN(g_spawn_async)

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

static const struct part *replies;
static size_t replies_cursor;

void stubs_set_replies(const struct part *part)
{
    replies = part;
    replies_cursor = 0;
}

static char *next_reply(void)
{
    const char *line = part_next_line(replies, &replies_cursor);
    return line ? g_utf8_make_valid(line, -1) : NULL;
}

STUB(bool, http_send, struct http *http, const char *body, const struct model_observer *observer,
     struct http_response *response)
{
    enum { HTTP_GOOD = 200, HTTP_UNAUTHORIZED = 401 };
    (void)http;
    (void)observer;
    if (body)
        require_json(body);
    char *reply = next_reply();
    *response = (struct http_response){
        .status = reply && *reply != '!' ? HTTP_GOOD : HTTP_UNAUTHORIZED, .body = reply};
    return reply != NULL;
}

STUB(char *, model_complete, struct model *model, const char *system, const char *prompt,
     const cJSON *schema, GError **error)
{
    (void)model;
    (void)schema;
    require_utf8(system);
    require_utf8(prompt);
    char *reply = next_reply();
    if (!reply)
        g_set_error_literal(error, MODEL_ERROR, MODEL_ERROR_SERVER, "no more replies");
    return reply;
}

STUB(bool, http_pause, double seconds, const struct model_observer *observer)
{
    (void)seconds;
    (void)observer;
    return true;
}

STUB(void, g_usleep, gulong microseconds)
{
    (void)microseconds;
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

STUB(st_status, st_sim_run_for, st_sim *sim, int64_t duration, st_error *error)
{
    if (st_sim_scans(sim) > MOST_SCANS)
        return ST_OK;
    return duration / st_sim_cycle(sim) > MOST_SCANS ? __real_st_sim_run(sim, MOST_SCANS, error)
                                                     : __real_st_sim_run_for(sim, duration, error);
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
