#include "base/util.h"

bool fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(AGENT_ERROR, 0, format, arguments));
    va_end(arguments);
    return false;
}

bool fail_as(GError **error, const st_error *cause)
{
    g_set_error_literal(error, AGENT_ERROR, (int)cause->status, cause->message);
    return false;
}

size_t measure_line(size_t *length, const char *line)
{
    *length = strcspn(line, "\r\n");
    const char *end = line + *length;
    return end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0';
}

char *text_of(const char *bytes, size_t length)
{
    st_text text = {bytes, length};
    size_t size = st_text_to_utf8(NULL, 0, text) + 1;
    char *out = g_malloc(size);
    st_text_to_utf8(out, size, text);
    return out;
}

bool text_shorten(char *text, size_t characters)
{
    bool is_longer = (size_t)g_utf8_strlen(text, -1) > characters;
    if (is_longer)
        *g_utf8_offset_to_pointer(text, (glong)characters) = '\0';
    return is_longer;
}

char *text_excerpt(const char *text, size_t characters)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    const char *mark = text_shorten(valid, characters) ? "..." : "";
    return g_strconcat(valid, mark, NULL);
}

/* A password may stand before an @ or among the parameters, and hold any character if its author
 * forgot to encode it. So only what follows the last @ and precedes the first ? is kept. */
char *url_without_secrets(const char *url)
{
    const char *scheme_end = strstr(url, "://");
    const char *start = scheme_end ? scheme_end + strlen("://") : url;
    const char *end = start + strcspn(start, "?");
    const char *at = strrchr(start, '@');
    const char *host = at ? MIN(at + 1, end) : start;
    return g_strdup_printf("%.*s%.*s", (int)(start - url), url, (int)(end - host), host);
}

char *spell_value(const st_value *value)
{
    size_t size = st_value_format(NULL, 0, value, ST_STYLE_LITERAL) + 1;
    char *text = g_malloc(size);
    st_value_format(text, size, value, ST_STYLE_LITERAL);
    return text;
}

char *spell_now(void)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    return g_date_time_format_iso8601(now);
}

const char *equivalence_name(st_verdict verdict)
{
    static const char *const names[] = {[ST_VERDICT_UNKNOWN] = "unknown",
                                        [ST_VERDICT_PROVED] = "equivalent",
                                        [ST_VERDICT_VIOLATED] = "different"};
    return names[verdict];
}

char *digest_of_file(GBytes *bytes)
{
    return bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : g_strdup("");
}
