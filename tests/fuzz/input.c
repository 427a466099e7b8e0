/* Taking an input apart into its files. */
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"

static const char marker[] = "//// ";

static bool is_name_character(char character, bool is_first)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_' ||
           (!is_first && character == '.');
}

/* The length of the name on the line, if that line starts a part, and otherwise 0. */
static size_t heading_name_length(const char *line, const char *end)
{
    if ((size_t)(end - line) < strlen(marker) || memcmp(line, marker, strlen(marker)) != 0)
        return 0;
    const char *name = line + strlen(marker), *cursor = name;
    while (cursor < end && is_name_character(*cursor, cursor == name))
        cursor++;
    size_t length = (size_t)(cursor - name);
    return cursor < end && *cursor == '\n' && length <= MAX_PART_NAME ? length : 0;
}

static void close_part(struct input *input, const char *start, const char *end)
{
    if (input->count == 0)
        return;
    struct part *part = &input->parts[input->count - 1];
    part->length = end > start ? (size_t)(end - start) : 0;
    part->text = calloc(part->length + 1, 1);
    REQUIRE(part->text, "no memory");
    memcpy(part->text, start, part->length);
}

void input_split(struct input *out, const uint8_t *data, size_t size)
{
    *out = (struct input){0};
    for (size_t i = 0; i < size; i++)
        out->random = out->random * 31 + data[i];

    const char *start = (const char *)data, *end = start + size;
    for (const char *line = start; line < end && out->count < MAX_PARTS;) {
        size_t length = heading_name_length(line, end);
        const char *line_end = memchr(line, '\n', (size_t)(end - line));
        const char *next = line_end ? line_end + 1 : end;
        if (length > 0) {
            /* The line end before a heading is not the file's, which may be binary. */
            close_part(out, start, out->count > 0 ? line - 1 : line);
            memcpy(out->parts[out->count++].name, line + strlen(marker), length);
            start = next;
        }
        line = next;
    }
    close_part(out, start, end);
}

void input_free(struct input *input)
{
    for (size_t i = 0; i < input->count; i++)
        free(input->parts[i].text);
}

const struct part *input_part(const struct input *input, const char *name)
{
    for (size_t i = 0; i < input->count; i++)
        if (strcmp(input->parts[i].name, name) == 0)
            return &input->parts[i];
    return NULL;
}

bool part_has_suffix(const struct part *part, const char *suffix)
{
    size_t length = strlen(part->name);
    return length >= strlen(suffix) && strcmp(part->name + length - strlen(suffix), suffix) == 0;
}

char *part_next_line(const struct part *part, size_t *cursor)
{
    if (!part || *cursor >= part->length)
        return NULL;
    char *line = part->text + *cursor;
    size_t length = strcspn(line, "\n");
    line[length] = '\0';
    *cursor += length + 1;
    return line;
}

st_dialect input_dialect(const struct input *input)
{
    for (size_t i = 0; i < input->count; i++)
        if (strstr(input->parts[i].name, ".iec."))
            return ST_DIALECT_IEC;
    return ST_DIALECT_AUTO;
}

st_project *input_project(const struct input *input)
{
    st_project *project = NULL;
    REQUIRE_OK(
        st_project_new(&project, &(st_project_options){.dialect = input_dialect(input)}, NULL));
    for (const struct part *part = input->parts; part < input->parts + input->count; part++)
        if (st_is_source_name(part->name) || part_has_suffix(part, ".xml") ||
            part_has_suffix(part, ".plcproj") || part_has_suffix(part, ".db"))
            REQUIRE_OK(st_project_set_source(project, part->name, part->text, part->length, NULL));
    return project;
}
