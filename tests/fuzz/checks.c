/* What must hold of the library's answers, whatever it has read. */
#include <cJSON.h>
#include <glib.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "fuzz.h"

/* Rendering is dear, and a broken file has many diagnostics. */
enum { RENDERED_DIAGS = 8 };

void report_finding(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: FINDING: ", file, line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}

void require_utf8(const char *text)
{
    REQUIRE(!text || g_utf8_validate(text, -1, NULL), "this is not UTF-8: %s", text);
}

bool accepted(st_status status, const st_error *error)
{
    if (status == ST_OK)
        return true;
    REQUIRE(status != ST_ERROR_MEMORY, "out of memory");
    REQUIRE(error->status == status && error->message[0], "no message for: %s",
            st_status_text(status));
    require_utf8(error->message);
    return false;
}

void require_span(const st_project *project, st_span span)
{
    const st_file *file = st_project_file(project, span.file);
    REQUIRE(file && span.start <= span.end && span.end <= file->length,
            "the span %u..%u is not in file %u", span.start, span.end, span.file);
}

void require_sound_diags(st_project *project)
{
    const st_diag *diag = NULL;
    for (size_t i = 0; (diag = st_project_diag(project, i)); i++) {
        require_span(project, diag->span);
        require_utf8(diag->message);
        require_utf8(diag->help);
        for (size_t k = 0; k < diag->related_count; k++) {
            require_span(project, diag->related[k].span);
            require_utf8(diag->related[k].message);
        }
        if (diag->fix) {
            require_span(project, diag->fix->span);
            require_utf8(diag->fix->replacement);
        }
        const char *rendered = NULL;
        if (i < RENDERED_DIAGS)
            REQUIRE_OK(st_project_render(&rendered, project, diag, i % 2));
        require_utf8(rendered);
    }
}

void require_json(const char *text)
{
    require_utf8(text);
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    REQUIRE(json, "this is not JSON: %s", text);
    cJSON_Delete(json);
}
