/* What all of st-agent uses: GLib with automatic release, its errors, and JSON.
 *
 * Allocation never fails: as GLib has it, running out of memory ends the process. */
#ifndef AGENT_BASE_UTIL_H
#define AGENT_BASE_UTIL_H

#include <cjson/cJSON.h>
#include <glib.h>

#include <libst/libst.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_project, st_project_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_index, st_index_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_tree, st_tree_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_lint, st_lint_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_edit, st_edit_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_grounding, st_grounding_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_sim, st_sim_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_trace, st_trace_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_trace_cursor, st_trace_cursor_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_comparison, st_comparison_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_tests, st_tests_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_test_results, st_test_results_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_coverage, st_coverage_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_proof, st_proof_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_cover, st_cover_free)

#define AGENT_ERROR (g_quark_from_static_string("st-agent"))

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* The code of the diagnostic for a vendor's library that libst lacks. */
#define MISSING_LIBRARY_CODE "missing-library"

/* Both return false, so that a failure is one statement. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool fail_as(GError **error, const st_error *cause);

/* *length is that of the line without its end. Returns that of the end: LF, CR LF, CR or none. */
size_t measure_line(size_t *length, const char *line);

/* Valid UTF-8 from text as libst reads it. */
char *text_of(const char *bytes, size_t length);

/* Cuts valid UTF-8 to so many characters, and says whether it was longer. */
bool text_shorten(char *text, size_t characters);

/* Valid UTF-8, cut to so many characters and then ended with "...". */
char *text_excerpt(const char *text, size_t characters);

/* A URL that is fit to be shown. */
char *url_without_secrets(const char *url);

/* As a literal of ST. */
char *spell_value(const st_value *value);

/* In ISO 8601 and UTC. */
char *spell_now(void);

/* What a verdict of st_diff() is called. */
const char *equivalence_name(st_verdict verdict);

/* Its SHA-256; "" for NULL, which is a file that does not exist. */
char *digest_of_file(GBytes *bytes);

/* JSON. A getter takes NULL for the object, and gives the default for a member that is missing or
 * of another type. */

/* NULL unless all of the text is one value. */
cJSON *json_parse(const char *text);

/* On one line. Release it with g_free(). */
char *json_print(const cJSON *json);

/* The same, but a string is given without its quotes and escapes. */
char *json_as_text(const cJSON *json);

cJSON *json_get(const cJSON *object, const char *key);
const char *json_string(const cJSON *object, const char *key, const char *otherwise);
int64_t json_int(const cJSON *object, const char *key, int64_t otherwise);
bool json_flag(const cJSON *object, const char *key);

/* The strings of a list, borrowed and ended by NULL. Release the array with g_free(). */
const char **json_strings(size_t *count, const cJSON *list);

/* These replace a member that is there. */
void json_set(cJSON *object, const char *key, cJSON *value);
void json_set_text(cJSON *object, const char *key, const char *format, ...) G_GNUC_PRINTF(3, 4);
void json_set_int(cJSON *object, const char *key, int64_t value);
void json_set_flag(cJSON *object, const char *key, bool value);
void json_set_now(cJSON *object, const char *key);
void json_merge(cJSON *object, const cJSON *from); /* copies its members; it may be NULL */

/* These make the list if the object has none. */
void json_append(cJSON *object, const char *key, cJSON *item);
void json_append_text(cJSON *object, const char *key, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Sets the member to a copy of the value, unless that is NULL. */
void json_copy(cJSON *object, const char *key, const cJSON *value);

/* A new object at the end of the list, borrowed. */
cJSON *json_append_object(cJSON *list);

/* NULL for an empty list. */
cJSON *json_last(const cJSON *list);

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `item`
#define JSON_EACH(item, list) \
    for (cJSON *item = (list) ? (list)->child : NULL; (item); (item) = (item)->next)
// NOLINTEND(bugprone-macro-parentheses)

#endif
