/* From normal text back to a file's own bytes. What the old and the new text have in common at
 * either end keeps its bytes, so mixed line ends and mixed encodings survive there. */
#include "base/text.h"
#include "edit/editing.h"

/* Reads a character, or a line end of any kind, and returns the length of its normal form. */
static size_t next_normal(char out[TEXT_MAX_UTF8], const char **cursor, const char *end)
{
    uint32_t character = text_next(cursor, end);
    if (character == '\r' && *cursor < end && **cursor == '\n')
        ++*cursor;
    return text_encode_utf8(out, character == '\r' ? '\n' : character);
}

const char *saved_to_normal(struct arena *arena, const char *text)
{
    text += text_mark_length(text);
    const char *end = text + strlen(text);
    char *normal = arena_alloc(arena, text_to_utf8(NULL, 0, text, (size_t)(end - text)) + 1);
    for (char *next = normal; text < end;)
        next += next_normal(next, &text, end);
    return normal;
}

static uint32_t saved_offset(const st_file *file, size_t normal_offset)
{
    const char *cursor = file->text + text_mark_length(file->text);
    char character[TEXT_MAX_UTF8];
    for (size_t reached = 0; reached < normal_offset;)
        reached += next_normal(character, &cursor, file->text + file->length);
    return (uint32_t)(cursor - file->text);
}

/* That of the line at `offset`, or of the one before if it is the last. */
static const char *line_end_near(const char *text, uint32_t offset)
{
    const char *found = strpbrk(text + offset, "\r\n");
    while (!found && offset-- > 0)
        found = source_is_line_end(text[offset]) ? text + offset : NULL;
    if (!found)
        return "\n";
    if (*found == '\n')
        return found > text && found[-1] == '\r' ? "\r\n" : "\n";
    return found[1] == '\n' ? "\r\n" : "\r";
}

/* By its bytes, or where those are all ASCII by what its XML declares. */
static bool is_windows_1252(const struct document *document)
{
    const st_file *file = &document->file;
    if (text_mark_length(file->text) > 0 || document->encoding)
        return false;
    if (text_to_utf8(NULL, 0, file->text, file->length) != file->length)
        return true;
    for (const char *byte = file->text; *byte; byte++)
        if (*byte & 0x80)
            return false;
    const char *head_end = document->form == FORM_TWINCAT ? strstr(file->text, "?>") : NULL;
    size_t head = head_end ? (size_t)(head_end - file->text) : 0;
    return memmem(file->text, head, "-1252", strlen("-1252")) ||
           memmem(file->text, head, "-8859-1", strlen("-8859-1"));
}

static const char *as_saved(st_edit *edit, const char *text, const char *end, const char *line_end)
{
    bool is_narrow = is_windows_1252(&edit->document);
    char *saved = arena_alloc(&edit->arena, (size_t)(end - text) * strlen(line_end) + 1);
    for (char *next = saved; text < end;) {
        const char *start = text;
        uint32_t character = text_next(&text, end);
        if (character == '\n')
            next = stpcpy(next, line_end);
        else if (!is_narrow)
            next = mempcpy(next, start, (size_t)(text - start));
        else if (text_to_1252(character) >= 0)
            *next++ = (char)text_to_1252(character);
        else
            edit_refuse(edit, ST_EDIT_UNWRITABLE, "'%s' is in Windows-1252, which lacks '%.*s'",
                        edit->result.file, (int)(text - start), start);
    }
    return saved;
}

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

struct splice saved_change(st_edit *edit, const char *normal)
{
    const st_file *file = &edit->document.file;
    const char *old = edit->document.normal;
    size_t start = 0;
    while (old[start] && old[start] == normal[start])
        start++;
    while (continues_character(old[start]))
        start--;
    size_t old_end = strlen(old);
    size_t new_end = strlen(normal);
    while (old_end > start && new_end > start && old[old_end - 1] == normal[new_end - 1]) {
        old_end--;
        new_end--;
    }
    for (; continues_character(old[old_end]); old_end++)
        new_end++;

    struct splice change = {{saved_offset(file, start), saved_offset(file, old_end)}, ""};
    change.text = as_saved(edit, normal + start, normal + new_end,
                           line_end_near(file->text, change.range.start));

    /* Some pairs of Windows-1252 characters are also one character of UTF-8. */
    const char *read_back =
        saved_to_normal(&edit->arena, text_spliced(&edit->arena, file->text, change));
    if (strcmp(read_back, normal) != 0)
        edit_refuse(edit, ST_EDIT_UNWRITABLE,
                    "in the encoding of '%s' the text would be read back as another", file->name);
    return change;
}
