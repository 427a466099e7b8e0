#include "serve/document.h"

#include "base/diff.h"

static const char *after_mark(const char *text)
{
    return g_str_has_prefix(text, BYTE_ORDER_MARK) ? text + strlen(BYTE_ORDER_MARK) : text;
}

char *document_text(GBytes *bytes, GError **error)
{
    const char *data = g_bytes_get_size(bytes) ? g_bytes_get_data(bytes, NULL) : "";
    if (strlen(data) < g_bytes_get_size(bytes)) {
        fail(error, "the file has zero bytes, so it is binary or in UTF-16, and cannot be edited");
        return NULL;
    }
    g_autofree char *decoded = text_of(after_mark(data), strlen(after_mark(data)));
    GString *text = g_string_new(decoded);
    g_string_replace(text, "\r\n", "\n", 0);
    return g_strdelimit(g_string_free(text, false), "\r", '\n');
}

struct rewrite {
    GString *out;
    const char *old, *new; /* the next line of each */
    const char *encoding, *line_end;
};

static void keep_line(struct rewrite *rewrite)
{
    size_t length = 0;
    size_t end = measure_line(&length, rewrite->old);
    g_string_append_len(rewrite->out, rewrite->old, (gssize)(length + end));
}

static bool write_line(struct rewrite *rewrite, GError **error)
{
    size_t length = 0;
    size_t end = measure_line(&length, rewrite->new);
    g_autofree char *bytes =
        g_convert(rewrite->new, (gssize)length, rewrite->encoding, "UTF-8", NULL, NULL, NULL);
    if (!bytes)
        return fail(error, "the file is in %s, which lacks a character of the line: %.*s",
                    rewrite->encoding, (int)length, rewrite->new);
    g_string_append_printf(rewrite->out, "%s%s", bytes, end ? rewrite->line_end : "");
    return true;
}

static void skip_line(const char **line)
{
    size_t length = 0;
    size_t end = measure_line(&length, *line);
    *line += length + end;
}

static bool apply_hunks(struct rewrite *rewrite, const GArray *hunks, GError **error)
{
    int line = 1;
    for (guint i = 0; i < hunks->len; i++) {
        struct hunk hunk = g_array_index(hunks, struct hunk, i);
        for (; line < hunk.old_start + (hunk.old_count == 0); line++) {
            keep_line(rewrite);
            skip_line(&rewrite->old);
            skip_line(&rewrite->new);
        }
        for (int k = 0; k < hunk.old_count; k++, line++)
            skip_line(&rewrite->old);
        for (int k = 0; k < hunk.new_count; k++, skip_line(&rewrite->new))
            if (!write_line(rewrite, error))
                return false;
    }
    g_string_append(rewrite->out, rewrite->old);
    return true;
}

GBytes *document_bytes(const char *text, GBytes *before, GError **error)
{
    if (!before || g_bytes_get_size(before) == 0)
        return g_bytes_new(text, strlen(text));
    g_autofree char *old_text = document_text(before, error);
    if (!old_text)
        return NULL;
    const char *data = g_bytes_get_data(before, NULL);
    size_t length = 0;
    size_t end = measure_line(&length, data);
    g_autofree char *line_end = end ? g_strndup(data + length, end) : g_strdup("\n");
    g_autoptr(GString) out = g_string_new_len(data, after_mark(data) - data);
    struct rewrite rewrite = {out, after_mark(data), text,
                              g_utf8_validate(data, -1, NULL) ? "UTF-8" : "Windows-1252", line_end};
    g_autoptr(GBytes) old_bytes = g_bytes_new_static(old_text, strlen(old_text));
    g_autoptr(GBytes) new_bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(GArray) hunks = diff_hunks(old_bytes, new_bytes);
    return apply_hunks(&rewrite, hunks, error) ? g_string_free_to_bytes(g_steal_pointer(&out))
                                               : NULL;
}
