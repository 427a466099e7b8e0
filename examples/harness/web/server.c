/* Every request is answered in CivetWeb's first callback, so none reaches its handlers of files
 * and scripts. */
#include "web/server.h"

#include <glib-unix.h>
#include <sys/socket.h>

#include "web/events.h"
#include "web/guard.h"
#include "web/sockets.h"

enum { DEFAULT_LARGEST_BODY = 8 << 20, IDLE_CHECK_MS = 100, REQUEST_THREADS = 16 };

static const char safe_headers[] =
    "Cache-Control: no-store\r\n"
    "Connection: close\r\n"
    "Content-Security-Policy: default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n"
    "Cross-Origin-Opener-Policy: same-origin\r\n"
    "Cross-Origin-Resource-Policy: same-origin\r\n"
    "Referrer-Policy: no-referrer\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "X-Frame-Options: DENY\r\n";

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

struct web_server {
    struct web_options options;
    struct guard guard;
    struct events *events;
    struct mg_context *civetweb;
    char *url;
    int port;
    guint signal_sources[G_N_ELEMENTS(stop_signals)];

    GMutex lock; /* of the rest */
    int holds;
    gint64 last_use;
    bool must_quit;
};

/* A request on its way to its handler, and back. */
struct exchange {
    struct web_call call;
    const struct web_route *route;
    GString *body;
    char *answer;
    GError **error;
};

bool web_refuse(struct web_call *call, enum web_status status, GError **error, const char *format,
                ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(AGENT_ERROR, 0, format, arguments));
    va_end(arguments);
    call->status = status;
    return false;
}

static void respond(struct mg_connection *connection, enum web_status status, const char *type,
                    const void *bytes, size_t length)
{
    mg_printf(connection, "HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n%s%s\r\n",
              (int)status, mg_get_response_code_text(connection, (int)status), type, length,
              status == WEB_UNAUTHORIZED ? "WWW-Authenticate: Bearer\r\n" : "", safe_headers);
    if (!g_str_equal(mg_get_request_info(connection)->request_method, "HEAD"))
        mg_write(connection, bytes, length);
}

static void respond_json(struct mg_connection *connection, enum web_status status, const char *text)
{
    respond(connection, status, "application/json; charset=utf-8", text, strlen(text));
}

static const struct web_asset *find_asset(const struct web_asset *assets, const char *path)
{
    for (; assets && assets->path; assets++)
        if (g_str_equal(assets->path, g_str_equal(path, "/") ? "/index.html" : path))
            return assets;
    return NULL;
}

/* `part` is set only on a match. */
static bool matches(char **part, const char *pattern, const char *path)
{
    const char *star = strchr(pattern, '*');
    if (!star)
        return g_str_equal(pattern, path);
    size_t start = (size_t)(star - pattern);
    size_t length = strncmp(pattern, path, start) == 0 ? strcspn(path + start, "/") : 0;
    if (length == 0 || !g_str_equal(star + 1, path + start + length))
        return false;
    *part = text_of(path + start, length);
    return true;
}

static bool find_route(struct exchange *exchange, char **part, const char *method, const char *path)
{
    enum web_status status = WEB_NOT_FOUND;
    for (const struct web_route *route = exchange->call.server->options.routes; route->path;
         route++) {
        g_clear_pointer(part, g_free);
        if (!matches(part, route->path, path))
            continue;
        status = WEB_WRONG_METHOD;
        exchange->route = route;
        exchange->call.part = *part;
        if (g_str_equal(route->method, method))
            return true;
    }
    return web_refuse(&exchange->call, status, exchange->error, "there is no %s %s", method, path);
}

static cJSON *parse_query(const char *text)
{
    cJSON *query = cJSON_CreateObject();
    GUriParamsIter parameters;
    char *name = NULL;
    char *value = NULL;
    g_uri_params_iter_init(&parameters, text ? text : "", -1, "&", G_URI_PARAMS_WWW_FORM);
    while (g_uri_params_iter_next(&parameters, &name, &value, NULL)) {
        json_set_text(query, name, "%s", value);
        g_free(name);
        g_free(value);
    }
    return query;
}

static bool read_body(struct exchange *exchange, struct mg_connection *connection)
{
    struct web_call *call = &exchange->call;
    size_t largest = call->server->options.largest_body;
    long long announced = mg_get_request_info(connection)->content_length;
    const char *type = mg_get_header(connection, "Content-Type");
    bool fits = announced <= (long long)largest;
    char block[BUFSIZ];
    int count = 0;
    if (fits && mg_get_header(connection, "Expect"))
        mg_printf(connection, "HTTP/1.1 100 Continue\r\n\r\n");
    while (fits && (count = mg_read(connection, block, sizeof block)) > 0)
        fits = g_string_append_len(exchange->body, block, count)->len <= largest;
    if (!fits)
        return web_refuse(call, WEB_TOO_LARGE, exchange->error,
                          "a request may have %zu bytes at most", largest);
    if (count < 0 || (long long)exchange->body->len < announced)
        return fail(exchange->error, "the request was cut short");
    if (exchange->body->len > 0 && !(type && g_str_has_prefix(type, "application/json")))
        return web_refuse(call, WEB_WRONG_TYPE, exchange->error,
                          "the Content-Type must be application/json");
    return true;
}

static void *run_handler(void *data)
{
    struct exchange *exchange = data;
    const GString *text = exchange->body;
    g_autoptr(cJSON) reply = cJSON_CreateObject();
    g_autoptr(cJSON) body = g_utf8_validate_len(text->str, text->len, NULL)
                                ? json_parse(text->len > 0 ? text->str : "{}")
                                : NULL;
    exchange->call.body = body;
    exchange->call.reply = reply;
    if (!cJSON_IsObject(body))
        fail(exchange->error, "the body is not a JSON object in UTF-8");
    else if (exchange->route->handle(&exchange->call, exchange->error))
        exchange->answer = json_print(reply);
    return NULL;
}

/* False if the request is still to be answered, with the error. */
static bool serve(struct exchange *exchange, struct mg_connection *connection)
{
    struct web_call *call = &exchange->call;
    struct web_server *server = call->server;
    const struct mg_request_info *request = mg_get_request_info(connection);
    const char *path = request->local_uri ? request->local_uri : "";
    bool is_get = g_str_equal(request->request_method, "GET");
    bool is_socket = is_get && g_strcmp0(path, server->options.events_path) == 0;
    const struct web_asset *asset = is_get ? find_asset(server->options.assets, path) : NULL;
    g_autofree char *part = NULL;

    if (!guard_check_site(&server->guard, connection, exchange->error)) {
        call->status = WEB_FORBIDDEN;
        return false;
    }
    if (asset) {
        respond(connection, WEB_OK, asset->type, asset->bytes, asset->length);
        return true;
    }
    if (!guard_has_token(&server->guard, connection,
                         is_socket ? json_string(call->query, "token", NULL) : NULL))
        return web_refuse(call, WEB_UNAUTHORIZED, exchange->error, "the token is missing or wrong");
    if (is_socket) {
        call->status = events_serve(server->events, connection, &server->options, exchange->error);
        return call->status == WEB_SWITCHING;
    }
    if (!find_route(exchange, &part, request->request_method, path))
        return false;
    web_hold(server);
    /* CivetWeb's threads have too small a stack for deeply nested JSON or ST. */
    if (read_body(exchange, connection))
        g_thread_join(g_thread_new("handler", run_handler, exchange));
    if (exchange->answer)
        respond_json(connection, call->status, exchange->answer);
    web_release(server);
    return exchange->answer != NULL;
}

/* A client that is still sending would see a reset, and not the refusal. */
static void discard_rest(struct mg_connection *connection)
{
    gint64 end = g_get_monotonic_time() + G_TIME_SPAN_SECOND;
    char block[BUFSIZ];
    while (g_get_monotonic_time() < end && mg_read(connection, block, sizeof block) > 0)
        continue;
}

static int on_request(struct mg_connection *connection)
{
    const struct mg_request_info *request = mg_get_request_info(connection);
    struct web_server *server = request->user_data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(cJSON) query = parse_query(request->query_string);
    struct exchange exchange = {
        .call = {server, server->options.context, .query = query, .status = WEB_OK},
        .body = body,
        .error = &error,
    };
    if (!serve(&exchange, connection)) {
        g_autoptr(cJSON) reply = cJSON_CreateObject();
        json_set_flag(reply, "success", false);
        json_set_text(reply, "error", "%s", error ? error->message : "the request failed");
        g_autofree char *text = json_print(reply);
        respond_json(connection, MAX(exchange.call.status, WEB_BAD_REQUEST), text);
        discard_rest(connection);
    }
    g_free(exchange.answer);
    return (int)exchange.call.status;
}

static gboolean on_signal(void *data)
{
    struct web_server *server = data;
    LOCK_FOR_SCOPE(locker, &server->lock);
    server->must_quit = true;
    return G_SOURCE_CONTINUE;
}

static bool start_listening(struct web_server *server, GError **error)
{
    const struct guard *guard = &server->guard;
    g_autofree char *place = g_strdup_printf("%s:%d", guard->address, guard->port);
    g_autofree char *threads = g_strdup_printf("%d", REQUEST_THREADS + MOST_LISTENERS);
    const char *settings[] = {
        "listening_ports",    place,   "num_threads", threads, "tcp_nodelay", "1",
        "request_timeout_ms", "10000", NULL};
    struct mg_callbacks callbacks = {.begin_request = on_request};
    struct mg_server_port port = {0};
    server->civetweb = mg_start(&callbacks, server, settings);
    if (!server->civetweb || mg_get_server_ports(server->civetweb, 1, &port) != 1)
        return fail(error, "cannot listen on %s: the port is taken, or the address is not ours",
                    place);
    server->port = port.port;
    server->url = g_strdup_printf("http://%s:%d", guard->address, port.port);
    return true;
}

struct web_server *web_start(const struct web_options *options, GError **error)
{
    struct web_server *server = g_new0(struct web_server, 1);
    mg_init_library(0);
    g_mutex_init(&server->lock);
    server->options = *options;
    if (!options->largest_body)
        server->options.largest_body = DEFAULT_LARGEST_BODY;
    server->events = events_new();
    server->last_use = g_get_monotonic_time();
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++)
        server->signal_sources[i] = g_unix_signal_add(stop_signals[i], on_signal, server);
    if (!guard_init(&server->guard, options, error) || !start_listening(server, error))
        g_clear_pointer(&server, web_free);
    return server;
}

static bool should_stop(struct web_server *server)
{
    LOCK_FOR_SCOPE(locker, &server->lock);
    double limit = server->options.idle_seconds * G_USEC_PER_SEC;
    return server->must_quit || (limit > 0 && server->holds == 0 &&
                                 (double)(g_get_monotonic_time() - server->last_use) > limit);
}

static gboolean tick(void *unused)
{
    (void)unused;
    return G_SOURCE_CONTINUE;
}

void web_wait(struct web_server *server)
{
    guint ticks = server->options.idle_seconds > 0 ? g_timeout_add(IDLE_CHECK_MS, tick, NULL) : 0;
    while (!should_stop(server))
        g_main_context_iteration(NULL, true);
    g_clear_handle_id(&ticks, g_source_remove);
}

void web_stop(struct web_server *server)
{
    events_close(server->events);

    /* Otherwise CivetWeb takes up to two seconds to notice. */
    if (server->civetweb)
        shutdown(socket_listening_on(server->port), SHUT_RDWR);
    g_clear_pointer(&server->civetweb, mg_stop);
}

void web_free(struct web_server *server)
{
    if (!server)
        return;
    web_stop(server);
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++)
        g_source_remove(server->signal_sources[i]);
    events_free(server->events);
    guard_clear(&server->guard);
    g_mutex_clear(&server->lock);
    g_free(server->url);
    g_free(server);
    mg_exit_library();
}

const char *web_url(const struct web_server *server)
{
    return server->url;
}

const char *web_token(const struct web_server *server)
{
    return server->guard.token;
}

void web_broadcast(struct web_server *server, const cJSON *message)
{
    events_send(server->events, message);
}

void web_hold(struct web_server *server)
{
    LOCK_FOR_SCOPE(locker, &server->lock);
    server->holds++;
}

void web_release(struct web_server *server)
{
    LOCK_FOR_SCOPE(locker, &server->lock);
    server->holds--;
    server->last_use = g_get_monotonic_time();
}
