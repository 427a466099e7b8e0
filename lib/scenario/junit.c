/* Results as JUnit XML. It holds no wall-clock time, so equal runs give equal files. */
#include <stdio.h>
#include <string.h>

#include <libst/test.h>

#include "base/error.h"
#include "base/memory_stream.h"
#include "base/text.h"

/* XML has no way to write most control characters, so those become their pictures. Line ends and
 * tabs are escaped, as an attribute would turn them into spaces. */
static void put_text(FILE *out, const char *text, size_t length)
{
    enum { CONTROL_PICTURES = 0x2400, REPLACEMENT = 0xFFFD };
    for (const char *end = text + length; text < end;) {
        uint32_t character = text_next(&text, end);
        char bytes[TEXT_MAX_UTF8];
        if (character <= '>' && strchr("<>&\"\t\n\r", (int)character)) {
            fprintf(out, "&#%u;", character);
            continue;
        }
        if (character < ' ')
            character += CONTROL_PICTURES;
        if (character == REPLACEMENT + 1 || character == REPLACEMENT + 2)
            character = REPLACEMENT;
        fwrite(bytes, 1, text_encode_utf8(bytes, character), out);
    }
}

static void put_attribute(FILE *out, const char *name, const char *text, size_t length)
{
    fprintf(out, " %s=\"", name);
    put_text(out, text, length);
    fputc('"', out);
}

static void put_case(FILE *out, const st_test_result *test)
{
    fputs("    <testcase", out);
    put_attribute(out, "classname", test->group, strlen(test->group));
    put_attribute(out, "name", test->name, strlen(test->name));
    if (test->file) {
        put_attribute(out, "file", test->file, strlen(test->file));
        fprintf(out, " line=\"%u\"", test->line);
    }
    if (test->ok) {
        fputs("/>\n", out);
        return;
    }
    fputs(">\n      <failure", out);
    put_attribute(out, "message", test->message, strcspn(test->message, "\n"));
    fputc('>', out);
    put_text(out, test->message, strlen(test->message));
    fputs("</failure>\n    </testcase>\n", out);
}

/* Writes the group that starts at `first`, and returns its end. */
static const st_test_result *put_suite(FILE *out, const st_test_result *first,
                                       const st_test_result *limit)
{
    const st_test_result *end = first;
    size_t failures = 0;
    for (; end < limit && strcmp(end->group, first->group) == 0; end++)
        failures += !end->ok;
    fputs("  <testsuite", out);
    put_attribute(out, "name", first->group, strlen(first->group));
    fprintf(out, " tests=\"%td\" failures=\"%zu\" errors=\"0\">\n", end - first, failures);
    for (const st_test_result *test = first; test < end; test++)
        put_case(out, test);
    fputs("  </testsuite>\n", out);
    return end;
}

st_status st_test_results_junit(char **out, const st_test_results *results, st_error *error)
{
    size_t length = 0;
    *out = NULL;
    FILE *stream = open_memstream(out, &length);
    if (!stream)
        return error_no_memory(error);
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<testsuites tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n",
            results->count, results->failed);
    for (size_t i = 0; i < results->count;)
        i = (size_t)(put_suite(stream, &results->tests[i], results->tests + results->count) -
                     results->tests);
    fputs("</testsuites>\n", stream);
    return memory_stream_close(out, stream, error);
}
