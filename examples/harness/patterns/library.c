#include "patterns/library.h"

#include "patterns/pairs.h"
#include "patterns/terms.h"

enum { LONGEST_REQUIREMENT = 8000 };

const char *const origin_names[] = {"agent", "engineer", "bridge"};

cJSON *pattern_of_row(const cJSON *row)
{
    cJSON *pattern = cJSON_CreateObject();
    JSON_EACH (column, row) {
        if (is_among(column->string, "id repeats error_offset")) {
            json_set_int(pattern, column->string, row_int(row, column->string));
        } else if (g_str_equal(column->string, "time")) {
            g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(row_int(row, "time") / 1000);
            g_autofree char *text = time ? g_date_time_format_iso8601(time) : NULL;
            json_set_text(pattern, "time", "%s", text ? text : "");
        } else if (!is_among(column->string, "terms example is_new")) {
            json_set_text(pattern, column->string, "%s", json_string(row, column->string, ""));
        }
    }
    return pattern;
}

static bool add_example(struct store *store, const char *id, const cJSON *example, GError **error)
{
#define MEMBER(name) json_string(example, name, "")
    g_autofree char *terms = terms_of_example(example);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, terms, -1);
    g_autofree char *offset = g_strdup_printf("%d", (int)json_int(example, "error_offset", 0));
    return store_execute(store, error,
                         "INSERT INTO examples (pattern, digest, terms, " EXAMPLE_COLUMNS ") "
                         "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) "
                         "ON CONFLICT DO NOTHING",
                         id, digest, terms, MEMBER("wrong"), MEMBER("correct"), MEMBER("code"),
                         MEMBER("message"), offset, MEMBER("language"), MEMBER("block"),
                         MEMBER("agent"), MEMBER("origin"), MEMBER("requirement"), NULL);
#undef MEMBER
}

cJSON *library_add(struct store *store, const cJSON *example, const char *status, int64_t repeats,
                   GError **error)
{
    g_autofree char *fingerprint = fingerprint_of_example(example);
    g_autofree char *count = g_strdup_printf("%" G_GINT64_FORMAT, repeats);
    g_autoptr(cJSON) added = store_query(
        store, error,
        "INSERT INTO patterns (fingerprint, time, status, repeats) SELECT $1, {now}, $2, $3 "
        "WHERE NOT EXISTS (SELECT 1 FROM patterns WHERE fingerprint = $1) "
        "ON CONFLICT DO NOTHING RETURNING id",
        fingerprint, status, count, NULL);
    g_autoptr(cJSON) rows =
        added ? store_query(store, error,
                            "SELECT id, status, repeats, time FROM patterns WHERE fingerprint = $1",
                            fingerprint, NULL)
              : NULL;
    if (!rows)
        return NULL;
    bool is_rejected = g_str_equal(json_string(rows->child, "status", ""), "rejected");
    if ((added->child || !is_rejected) &&
        !add_example(store, json_string(rows->child, "id", ""), example, error))
        return NULL;
    json_set_flag(rows->child, "is_new", added->child != NULL);
    return cJSON_DetachItemViaPointer(rows, rows->child);
}

/* Appends the pattern to `learnt`, unless it is rejected or there already. */
static bool learn_pair(cJSON *learnt, struct store *store, const cJSON *pair, GError **error)
{
    g_autoptr(cJSON) row = library_add(store, pair, "approved", 0, error);
    g_autoptr(cJSON) rows =
        row ? store_query(store, error,
                          "UPDATE patterns SET repeats = repeats + 1, status = 'approved' WHERE "
                          "id = $1 AND status <> 'rejected' RETURNING id, status, repeats, time",
                          json_string(row, "id", ""), NULL)
            : NULL;
    if (!rows || !rows->child)
        return rows != NULL;
    JSON_EACH (known, learnt) {
        if (json_int(known, "id", 0) == row_int(row, "id")) {
            json_set_int(known, "repeats", row_int(rows->child, "repeats"));
            return true;
        }
    }
    cJSON *pattern = pattern_of_row(rows->child);
    json_merge(pattern, pair);
    cJSON_AddItemToArray(learnt, pattern);
    return true;
}

cJSON *patterns_learn(struct store *store, const struct correction *correction,
                      const struct provenance *provenance, GError **error)
{
    g_autoptr(cJSON) pairs = pairs_find(correction, provenance->origin == ORIGIN_ENGINEER, error);
    if (!pairs || !store_begin(store, error))
        return NULL;
    const char *whole = provenance->requirement ? provenance->requirement : "";
    g_autofree char *requirement = text_of(whole, strlen(whole));
    text_shorten(requirement, LONGEST_REQUIREMENT);
    g_autoptr(cJSON) learnt = cJSON_CreateArray();
    bool is_learnt = true;
    JSON_EACH (pair, pairs) {
        json_set_text(pair, "agent", "%s", provenance->agent ? provenance->agent : "");
        json_set_text(pair, "origin", "%s", origin_names[provenance->origin]);
        json_set_text(pair, "requirement", "%s", requirement);
        is_learnt = is_learnt && learn_pair(learnt, store, pair, error);
    }
    return store_end(store, is_learnt, error) ? g_steal_pointer(&learnt) : NULL;
}

static bool check_status(const char *status, GError **error)
{
    return (!strchr(status, ' ') && is_among(status, STATUSES)) ||
           fail(error, "a status is approved, pending or rejected, not '%s'", status);
}

cJSON *patterns_list(struct store *store, const char *status, GError **error)
{
    if (status && !check_status(status, error))
        return NULL;
    g_autoptr(cJSON) rows = store_query(
        store, error,
        SELECT_EXAMPLES("") "WHERE examples.id IN (SELECT min(id) FROM examples GROUP BY pattern) "
                            "AND ($1 = '' OR status = $1) ORDER BY patterns.id DESC",
        status ? status : "", NULL);
    cJSON *patterns = rows ? cJSON_CreateArray() : NULL;
    JSON_EACH (row, rows)
        cJSON_AddItemToArray(patterns, pattern_of_row(row));
    return patterns;
}

bool patterns_set_status(struct store *store, int64_t id, const char *status, GError **error)
{
    if (!check_status(status, error))
        return false;
    g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, id);
    g_autoptr(cJSON) rows =
        store_query(store, error, "UPDATE patterns SET status = $2 WHERE id = $1 RETURNING id",
                    number, status, NULL);
    return rows && (rows->child || fail(error, "there is no pattern %s", number));
}
