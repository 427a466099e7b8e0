/* What the parts of the language server share. Like the rest of stc, it ends without memory. */
#ifndef STC_LSP_H
#define STC_LSP_H

#include <libst/index.h>

#include "../cli.h"

enum rpc_code {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_NOT_INITIALIZED = -32002,
    RPC_CANCELLED = -32800,
    RPC_FAILED = -32803,
};

/* What has come in on standard input and is not handled yet. */
struct inbox {
    char *bytes;
    size_t length, capacity;
    cJSON *messages;
    bool closed;
};

/* Where the lines of a text start. It borrows the text. */
struct lines {
    st_text text;
    uint32_t *starts;
    size_t count;
    struct line_mark {
        uint32_t offset, character;
    } * marks; /* from which a long line's columns are counted; freed with `starts` */
};

struct position {
    uint32_t line, character; /* both from 0; characters are UTF-16 code units */
};

/* What the last lint found at a place, which moves with the edits before it. */
struct finding {
    struct finding *next;
    st_span span;
    cJSON *json; /* an LSP diagnostic without its range */
};

/* A file that the editor has open. Its text overrules the disk's. */
struct document {
    struct document *next;
    char *uri, *path, *text;
    size_t length;
    double version; /* NaN if the editor gives none */
    bool edited;    /* since diagnostics were last published */
    struct finding *findings;
};

struct server {
    struct inbox inbox;
    bool initialized, shut_down, can_watch;

    st_project_options options;
    cJSON *folders; /* their paths */
    struct document *documents;

    st_project *project; /* NULL if it has to be loaded */
    char **paths;        /* the real path of each file, which two TwinCAT projects may share */
    size_t path_count;
    size_t found_count; /* the files that the folders gave; other open ones follow them */
    st_index *index;    /* NULL after an edit */
    struct lines lines; /* of the file that was last asked about */

    bool disk_due, lint_due, diagnostics_due;
    st_error load_problem, lint_problem; /* as last shown */
    cJSON *published;                    /* the diagnostics that the editor shows, by URI */
};

struct request {
    struct server *server;
    const cJSON *params;
    st_index *index;
    uint32_t file, offset;         /* as far as the method has a document and a position */
    const st_reference *reference; /* the name at that position, or NULL */
    st_error error;                /* a handler fails by setting this */
};

/* Returns the result, where NULL stands for null. */
typedef cJSON *request_handler(struct request *request);

/* rpc.c */

/* Queues the messages that have arrived. If `wait` is set, waits for some input first. */
void rpc_receive(struct inbox *inbox, bool wait);
bool rpc_is_cancelled(const struct inbox *inbox, const cJSON *id);

/* These take over `result` and `params`. A call without an `id` is a notification. */
void rpc_reply(const cJSON *id, cJSON *result);
void rpc_refuse(const cJSON *id, enum rpc_code code, const char *message);
void rpc_call(const char *id, const char *method, cJSON *params);

/* `method` is "window/showMessage" or "window/logMessage". */
void rpc_warn(const char *method, const char *message);

/* Shows a problem unless it is the one in *shown, which it then replaces. */
void rpc_warn_once(st_error *shown, const st_error *problem);

/* These accept NULL, and give NULL for a member that is absent or of another type. */
const cJSON *json_get(const cJSON *object, const char *key);
const char *json_get_text(const cJSON *object, const char *key);

/* Both borrow `key`. The first makes an object with one member. */
cJSON *json_object(const char *key, cJSON *value);
void json_add(cJSON *object, const char *key, cJSON *value);

/* positions.c */

/* Release `starts` with free(). */
struct lines lines_of(st_text text);
struct position lines_position(const struct lines *lines, uint32_t offset);

/* False if `position` is no LSP position. One past the end of its line stands for that end. */
bool lines_offset(uint32_t *out, const struct lines *lines, const cJSON *position);
cJSON *lines_range(const struct lines *lines, st_span span);

/* paths.c: release each result with free(). */

char *path_of_uri(const char *uri); /* NULL unless it is a local file's */
char *uri_of_path(const char *path);
char *real_path(const char *path); /* the file need not exist */
char *real_path_of_uri(const char *uri);
char *built_in_folder(void); /* NULL if the user has no cache folder */

/* documents.c: the notifications about open files. */

void document_open(struct server *server, const cJSON *params);
void document_change(struct server *server, const cJSON *params);
void document_close(struct server *server, const cJSON *params);
void documents_free(struct server *server);

/* By its real path. NULL if the file is not open. */
struct document *document_at(const struct server *server, const char *path);

/* workspace.c */

void workspace_add_folder(struct server *server, const char *uri);
void workspace_change_folders(struct server *server, const cJSON *params);
void workspace_note_disk(struct server *server, const cJSON *params);
void workspace_note_edit(struct server *server, struct document *document);
void workspace_note_close(struct server *server, const struct document *document);
void workspace_drop_index(struct server *server);
void workspace_free(struct server *server);

/* Brings the project up to date. NULL if that fails. */
st_index *workspace_index(struct server *server, st_error *error);

/* The first file with that real path. */
bool workspace_find_path(uint32_t *file, const struct server *server, const char *path);

/* These need an index that is up to date, and all but the first a file of the project. */
bool workspace_find(uint32_t *file, const struct server *server, const char *uri);
cJSON *workspace_uri(const struct server *server, uint32_t file);
const struct lines *workspace_lines(struct server *server, uint32_t file);
cJSON *workspace_range(struct server *server, st_span span);
cJSON *workspace_location(struct server *server, st_span span);
cJSON *workspace_text_edit(struct server *server, st_span span, const char *text);
cJSON *workspace_edit(struct server *server, const st_span *spans, size_t count, const char *text);

/* diagnostics.c */

/* An LSP diagnostic without its range. */
cJSON *diag_description(struct server *server, const st_diag *diag, const char *source);
void publish_diagnostics(struct server *server);
request_handler lsp_code_actions;

/* findings.c */

/* Lints the project, and gives each open document its findings. It drops the index. */
void findings_renew(struct server *server);

/* The bytes from `start` to `end` have become `length` others. */
void findings_move(struct document *document, size_t start, size_t end, size_t length);
void findings_free(struct document *document);

/* symbols.c */

struct symbol_style {
    int symbol_kind, completion_kind;
    const char *token_type;
};

struct symbol_style symbol_style(const st_symbol *symbol);

/* With the members that document symbols and call hierarchy items have in common. */
cJSON *symbol_json(struct server *server, const st_symbol *symbol);

request_handler lsp_hover, lsp_document_symbols, lsp_workspace_symbols;

/* navigation.c */

request_handler lsp_definition, lsp_implementation, lsp_references;

/* calls.c */

request_handler lsp_prepare_calls, lsp_incoming_calls, lsp_outgoing_calls;

/* tokens.c */

cJSON *token_legend(void);
request_handler lsp_semantic_tokens;

/* formatting.c */

request_handler lsp_formatting;

/* assist.c */

request_handler lsp_completion, lsp_signature_help, lsp_rename;

/* leftovers.c */

/* Tells the user which test and project files spell a name that is being renamed. */
void warn_of_leftovers(const struct server *server, const char *name);

/* built_in.c */

/* Writes the symbol's source to the cache folder. NULL if it has none. */
cJSON *built_in_location(struct request *request, const st_symbol *symbol);

#endif
