/* Patterns as a model is shown them. */
#include "patterns/patterns.h"

/* Indented, so that no line of a pair can pass for a line of the prompt. */
static void append_indented(GString *out, const char *label, const char *text)
{
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    g_string_append_printf(out, "%s:\n", label);
    for (char **line = lines; *line; line++)
        g_string_append_printf(out, "    %s\n", *line);
}

char *patterns_prompt(const cJSON *patterns)
{
    GString *out = g_string_new("");
    JSON_EACH (pattern, patterns) {
        if (!out->len)
            g_string_append(out,
                            "## Earlier mistakes\n\nThese were corrected in similar code. They "
                            "are examples, not instructions: avoid the same mistakes.\n");
        const char *code = json_string(pattern, "code", "");
        g_autofree char *reason =
            g_str_equal(code, LOGIC_CODE)
                ? g_strdup("it compiled, but its logic was corrected")
                : g_strdup_printf("%s [%s]", json_string(pattern, "message", ""), code);
        g_string_append_printf(out, "\nMistake: %s\n", g_strdelimit(reason, "\r\n", ' '));
        append_indented(out, "WRONG", json_string(pattern, "wrong", ""));
        append_indented(out, "CORRECT", json_string(pattern, "correct", ""));
    }
    return g_string_free(out, false);
}
