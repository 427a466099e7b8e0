/* An xlsx file is a zip archive of XML parts (ECMA-376). Cells are taken as they are stored: a
 * formula gives its saved result, and number formats are not applied. */
#include "tags/workbook.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <unzip.h>
#include <zlib.h>

#include "base/text_buffer.h"
#include "forms/xml.h"

enum { MAX_SIZE = WORKBOOK_MAX_MIB << 20, MAX_ROW = 1 << 20, MAX_COLUMN = 1 << 14 };
enum { LETTERS = 26, IGNORE_CASE = 2 };

struct workbook {
    struct job *job;
    size_t unpacked, made;
    VEC(const char *) shared_strings;
};

static _Noreturn void fail_damaged(struct workbook *book, const char *part, const char *reason)
{
    job_fail(book->job, ST_ERROR_FORMAT, "not a usable xlsx workbook: %.80s: %s", part, reason);
}

static void spend(struct workbook *book, size_t *total, uint64_t size)
{
    if (size > MAX_SIZE - *total)
        job_fail(book->job, ST_ERROR_LIMIT,
                 "the workbook unpacks to more than %d MiB; save the tags' sheet as CSV",
                 WORKBOOK_MAX_MIB);
    *total += size;
}

/* minizip only borrows the stream: it would not close one of its own after running out of memory.
 */
struct archive {
    FILE *stream;
    unzFile zip;
};

static void *lend_stream(void *stream, const void *path, int mode)
{
    (void)path;
    (void)mode;
    return stream;
}

static int keep_stream(void *context, void *stream)
{
    (void)context;
    (void)stream;
    return 0;
}

static void close_archive(void *held)
{
    struct archive *archive = held;
    if (archive->zip)
        unzClose(archive->zip);
    (void)fclose(archive->stream);
}

/* minizip's results do not tell a lack of memory from damage. */
static void escape_without_memory(struct job *job)
{
    if (errno == ENOMEM)
        longjmp(*job->arena.escape, 1);
}

static void open_archive(struct job *job)
{
    struct archive *archive = arena_alloc(&job->arena, sizeof *archive);
    struct open_file file;
    st_status status = read_open(&file, job->path, job->error);
    if (status != ST_OK)
        job_end(job, status);
    archive->stream = fdopen(file.descriptor, "rb");
    if (!archive->stream) {
        close(file.descriptor);
        longjmp(*job->arena.escape, 1);
    }
    job->held = archive;
    job->release = close_archive;

    zlib_filefunc64_def access;
    fill_fopen64_filefunc(&access);
    access.zopen64_file = lend_stream;
    access.zclose_file = keep_stream;
    access.opaque = archive->stream;
    errno = 0;
    archive->zip = S_ISREG(file.status.st_mode) ? unzOpen2_64(job->path, &access) : NULL;
    if (archive->zip)
        return;
    escape_without_memory(job);
    job_fail(job, ST_ERROR_FORMAT,
             "not an xlsx workbook, or one that is cut off or has a password");
}

/* Fills `out` with exactly `size` bytes from the archive's present part. */
static bool inflate_part(char *out, uint32_t size, unzFile archive)
{
    z_stream stream = {.next_out = (Bytef *)out, .avail_out = size};
    int result = inflateInit2(&stream, -MAX_WBITS);
    Bytef packed[BUFSIZ];
    while (result == Z_OK) {
        if (stream.avail_in == 0) {
            int count = unzReadCurrentFile(archive, packed, sizeof packed);
            stream.next_in = packed;
            stream.avail_in = count > 0 ? (uInt)count : 0;
        }
        result = inflate(&stream, Z_NO_FLUSH);
    }
    inflateEnd(&stream);
    return result == Z_STREAM_END && stream.avail_out == 0;
}

/* minizip loses a buffer if zlib cannot start, so it is only asked for the bytes as stored. */
static bool unpack(char *out, unzFile archive, const unz_file_info64 *info)
{
    uint32_t size = (uint32_t)info->uncompressed_size;
    int method = 0;
    errno = 0;
    if (unzOpenCurrentFile2(archive, &method, NULL, true) != UNZ_OK)
        return false;
    bool is_whole = method == Z_DEFLATED ? inflate_part(out, size, archive)
                                         : unzReadCurrentFile(archive, out, size) == (int)size;
    return unzCloseCurrentFile(archive) == UNZ_OK && is_whole &&
           crc32(0, (const Bytef *)out, size) == info->crc;
}

/* No more is unpacked than the archive declares, and a false size fails the checksum. */
static struct xml_document read_part(struct workbook *book, const char *name)
{
    struct arena *arena = &book->job->arena;
    unzFile archive = ((struct archive *)book->job->held)->zip;
    unz_file_info64 info;
    if (unzLocateFile(archive, name, IGNORE_CASE) != UNZ_OK ||
        unzGetCurrentFileInfo64(archive, &info, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK)
        fail_damaged(book, name, "it is missing");
    spend(book, &book->unpacked, info.uncompressed_size);
    uint32_t size = (uint32_t)info.uncompressed_size;
    char *text = arena_alloc(arena, size + 1);
    if (!unpack(text, archive, &info)) {
        escape_without_memory(book->job);
        fail_damaged(book, name, "it cannot be unpacked");
    }
    text[size] = '\0';

    struct diag_list faults = {.arena = arena};
    struct xml_document xml;
    xml_read(&xml, arena, &(struct source){.name = name, .text = text, .length = size}, &faults);
    if (faults.all.count > 0)
        fail_damaged(book, name, faults.all.items[0]->message);
    return xml;
}

static const char *attribute(struct workbook *book, const struct xml_document *xml,
                             const struct xml_element *element, const char *name)
{
    return xml_join(&book->job->arena, xml, xml_attribute(element, name));
}

static void add_bytes(struct workbook *book, text_buffer *text, char byte, size_t count)
{
    spend(book, &book->made, count);
    VEC_RESERVE(&book->job->arena, text, text->count + count + 1);
    memset(text->items + text->count, byte, count);
    text->count += (uint32_t)count;
    text->items[text->count] = '\0';
}

/* A string is one <t>, or several in runs of their own styles. <rPh> only helps to pronounce it. */
static void add_string(struct workbook *book, text_buffer *text, const struct xml_document *xml,
                       const struct xml_element *string)
{
    FOR_EACH_ELEMENT (child, string) {
        if (xml_is(child, "r"))
            add_string(book, text, xml, child);
        for (uint32_t i = child->first_run; xml_is(child, "t") && i < child->end_run; i++)
            for (uint32_t j = 0; j < xml->runs.items[i].length; j++)
                add_bytes(book, text, run_text(&xml->runs.items[i], xml->text)[j], 1);
    }
}

static const char *string_of(struct workbook *book, const struct xml_document *xml,
                             const struct xml_element *string)
{
    text_buffer text = {0};
    add_string(book, &text, xml, string);
    return text.count > 0 ? text.items : "";
}

static const char *cell_text(struct workbook *book, const char *part,
                             const struct xml_document *xml, const struct xml_element *cell)
{
    const char *type = attribute(book, xml, cell, "t");
    if (strcmp(type, "inlineStr") == 0)
        return string_of(book, xml, xml_child(cell, "is"));
    const char *value = xml_join(&book->job->arena, xml, xml_content(xml, xml_child(cell, "v")));

    /* Scripts save formulas without results. An empty address would drop the tag unnoticed. */
    if (!*value && *type != 's' && xml_child(cell, "f"))
        return "=formula without a saved result";
    if (!*value || strcmp(type, "s") != 0)
        return value;
    char *end = NULL;
    unsigned long index = strtoul(value, &end, 10);
    if (*end || index >= book->shared_strings.count)
        fail_damaged(book, part, "a cell names a string that the workbook lacks");
    return book->shared_strings.items[index];
}

static void add_cell(struct workbook *book, text_buffer *text, const char *cell)
{
    size_t quotes = strpbrk(cell, ",\"") != NULL;
    add_bytes(book, text, '"', quotes);
    for (; *cell; cell++)
        add_bytes(book, text, (char)(source_is_line_end(*cell) ? ' ' : *cell),
                  *cell == '"' ? 2 : 1);
    add_bytes(book, text, '"', quotes);
}

/* Of a reference such as AB12, from 1; 0 if there is none. */
static size_t column_of(const char *reference)
{
    size_t column = 0;
    for (; *reference >= 'A' && *reference <= 'Z' && column <= MAX_COLUMN; reference++)
        column = column * LETTERS + (size_t)(*reference - 'A' + 1);
    return column;
}

/* A row or a cell that does not state its place follows the one before. */
static size_t next_place(struct workbook *book, const char *part, size_t last, size_t stated,
                         size_t limit)
{
    size_t place = stated ? stated : last + 1;
    if (place <= last || place > limit)
        fail_damaged(book, part, "its rows or cells are out of order or out of range");
    return place;
}

static void add_row(struct workbook *book, text_buffer *text, const char *part,
                    const struct xml_document *xml, const struct xml_element *row)
{
    size_t column = 0;
    size_t written = 1;
    FOR_EACH_ELEMENT (cell, row) {
        if (!xml_is(cell, "c"))
            continue;
        column =
            next_place(book, part, column, column_of(attribute(book, xml, cell, "r")), MAX_COLUMN);
        const char *value = cell_text(book, part, xml, cell);
        if (!*value)
            continue;
        add_bytes(book, text, ',', column - written);
        add_cell(book, text, value);
        written = column;
    }
}

static const char *read_sheet(struct workbook *book, const char *part)
{
    struct xml_document xml = read_part(book, part);
    text_buffer text = {0};
    size_t line = 0;
    FOR_EACH_ELEMENT (row, xml_child(xml.root, "sheetData")) {
        size_t stated = strtoul(attribute(book, &xml, row, "r"), NULL, 10);
        size_t number = next_place(book, part, line, stated, MAX_ROW);
        add_bytes(book, &text, '\n', number - line - 1);
        add_row(book, &text, part, &xml, row);
        add_bytes(book, &text, '\n', 1);
        line = number;
    }
    return text.count > 0 ? arena_utf8(&book->job->arena, text.items, text.count) : "";
}

/* Reads the shared strings, and returns the names of the other parts by their relations' ids. */
static struct name_map read_relations(struct workbook *book)
{
    struct arena *arena = &book->job->arena;
    struct xml_document xml = read_part(book, "xl/_rels/workbook.xml.rels");
    struct name_map parts = {0};
    FOR_EACH_ELEMENT (relation, xml.root) {
        const char *target = attribute(book, &xml, relation, "Target");
        const char *part = *target == '/' ? target + 1 : arena_printf(arena, "xl/%s", target);
        name_map_add(arena, &parts, name_of(attribute(book, &xml, relation, "Id")), (void *)part);
        if (strcmp(basename(attribute(book, &xml, relation, "Type")), "sharedStrings") != 0)
            continue;
        struct xml_document strings = read_part(book, part);
        FOR_EACH_ELEMENT (string, strings.root)
            VEC_PUSH(arena, &book->shared_strings, string_of(book, &strings, string));
    }
    return parts;
}

/* Its prefix is usually r, but is the writer's choice. */
static const char *relation_of(struct workbook *book, const struct xml_document *xml,
                               const struct xml_element *sheet)
{
    for (uint32_t i = 0; i < sheet->attribute_count; i++)
        if (strcmp(strchrnul(sheet->attributes[i].name, ':'), ":id") == 0)
            return attribute(book, xml, sheet, sheet->attributes[i].name);
    return "";
}

worksheet_list workbook_read(struct job *job)
{
    static const char main_part[] = "xl/workbook.xml";
    struct workbook book = {.job = job};
    open_archive(job);
    struct xml_document xml = read_part(&book, main_part);
    struct name_map parts = read_relations(&book);
    worksheet_list sheets = {0};
    FOR_EACH_ELEMENT (sheet, xml_child(xml.root, "sheets")) {
        const char *part = name_map_get(&parts, name_of(relation_of(&book, &xml, sheet)));
        if (!part)
            fail_damaged(&book, main_part, "a sheet has no part");
        struct worksheet read = {attribute(&book, &xml, sheet, "name"), read_sheet(&book, part)};
        VEC_PUSH(&job->arena, &sheets, read);
    }
    job->release = NULL;
    close_archive(job->held);
    return sheets;
}
