/* Reading and building cJSON trees. A getter takes NULL for the object, and gives the default for a
 * member that is missing or of another type. Text that is set becomes valid UTF-8. */
#ifndef AGENT_BASE_JSON_H
#define AGENT_BASE_JSON_H

#include <stdbool.h>
#include <stdint.h>

#include <cjson/cJSON.h>
#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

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
