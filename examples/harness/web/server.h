/* The web server that the bridge and the workbench share: routes with JSON in and out, embedded
 * files, and events sent over a WebSocket.
 *
 * Before a route runs, the request has passed the checks of Host, Origin, token and size. A refusal
 * or a failure is answered as {"success": false, "error": TEXT}. */
#ifndef AGENT_WEB_SERVER_H
#define AGENT_WEB_SERVER_H

#include "base/util.h"

#define LOCK_FOR_SCOPE(name, mutex) \
    G_GNUC_UNUSED g_autoptr(GMutexLocker)(name) = g_mutex_locker_new(mutex)

enum web_status {
    WEB_SWITCHING = 101,
    WEB_OK = 200,
    WEB_ACCEPTED = 202,
    WEB_BAD_REQUEST = 400,
    WEB_UNAUTHORIZED = 401,
    WEB_FORBIDDEN = 403,
    WEB_NOT_FOUND = 404,
    WEB_WRONG_METHOD = 405,
    WEB_CONFLICT = 409,
    WEB_TOO_LARGE = 413,
    WEB_WRONG_TYPE = 415,
    WEB_NOT_IMPLEMENTED = 501,
    WEB_BUSY = 503,
};

struct web_call {
    struct web_server *server;
    void *context;
    const char *part;       /* what the route's * stands for, decoded; or NULL */
    const cJSON *query;     /* an object of strings */
    const cJSON *body;      /* an object, which is empty if the request had no body */
    cJSON *reply;           /* an empty object to fill */
    enum web_status status; /* left at WEB_OK, a failure is WEB_BAD_REQUEST */
};

/* Handlers run at the same time, each on a thread of its own: lock what they share. */
struct web_route {
    const char *method;
    const char *path; /* one part between slashes may be a * */
    bool (*handle)(struct web_call *call, GError **error);
};

/* embed_assets.py makes a table of these. They are served without the token, since the page has to
 * load before it can send one. Pages may use scripts and styles of this server only, none inline.
 */
struct web_asset {
    const char *path; /* "/index.html" is also served as "/" */
    const char *type;
    const unsigned char *bytes;
    size_t length;
};

struct web_options {
    /* PORT or ADDRESS:PORT, in IPv4. The address defaults to loopback, and port 0 is any. */
    const char *listen;
    int default_port; /* for a `listen` of NULL */

    /* Requests carry "Authorization: Bearer TOKEN"; a WebSocket may use ?token=TOKEN instead. The
     * token is the variable's value. Without one it is generated, unless the address is loopback
     * and `always_needs_token` is false. */
    const char *token_variable;
    bool always_needs_token;

    size_t largest_body; /* in bytes; 0 for 8 MiB */
    double idle_seconds; /* without a request or a hold; 0 for no limit */

    const struct web_route *routes; /* ended by a zeroed one */
    const struct web_asset *assets; /* likewise, or NULL */

    /* The WebSocket, or NULL. It only sends: a client's message over 125 bytes closes it.
     * `greet` may be NULL. It gives a client its first message, and the server takes that. */
    const char *events_path;
    cJSON *(*greet)(void *context);

    void *context;
};

#define OPTION_LISTEN(variable)                       \
    OPTION_TEXT("listen", variable, "[ADDRESS:]PORT", \
                "where to listen (default: on loopback); port 0 takes a free one")

/* Serves from now on. What the options point to must outlive it. */
struct web_server *web_start(const struct web_options *options, GError **error);

/* Runs GLib's default main context until SIGINT, SIGTERM, SIGHUP or the idle limit. */
void web_wait(struct web_server *server);

/* Waits for the handlers that are running, and takes no more requests. Other threads may go on
 * using the server until web_free(), which also stops it if need be. */
void web_stop(struct web_server *server);
void web_free(struct web_server *server);

/* As "http://127.0.0.1:5102", with the port that it really has. */
const char *web_url(const struct web_server *server);

/* NULL if it needs none. Give it to a page after the # of its URL, which browsers do not send. */
const char *web_token(const struct web_server *server);

/* Any thread may call the rest. */

/* Never waits: a client that falls far behind is dropped. */
void web_broadcast(struct web_server *server, const cJSON *message);

/* Between the two the server is not idle. */
void web_hold(struct web_server *server);
void web_release(struct web_server *server);

/* Sets the status and the error, and returns false. */
bool web_refuse(struct web_call *call, enum web_status status, GError **error, const char *format,
                ...) G_GNUC_PRINTF(4, 5);

#endif
