/* Telling a file's form from its name and its first bytes. */
#include "base/text.h"
#include "forms/reading.h"

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool head_has(const char *text, const char *marker)
{
    return memmem(text, strnlen(text, FORM_HEAD_SIZE), marker, strlen(marker)) != NULL;
}

/* The same extension is on SQLite databases and on Windows' Thumbs.db. */
static bool is_data_block(const char *text)
{
    return !starts_with(text, "SQLite format 3") && !starts_with(text, "\xD0\xCF\x11\xE0");
}

static bool has_export_marker(const char *text)
{
    static const char *const markers[] = {
        "(* @NESTEDCOMMENTS",       "(* @PATH", "(* @OBJECTFLAGS", "(* @END_DECLARATION",
        "(* @GLOBAL_VARIABLE_LIST",
    };
    for (size_t i = 0; i < COUNT_OF(markers); i++)
        if (head_has(text, markers[i]))
            return true;
    return false;
}

/* Maven and Ant call their roots "project" too, and some PLCopen files name no namespace. */
static bool is_plcopen(const char *text)
{
    return (head_has(text, "<project") || head_has(text, ":project")) &&
           (head_has(text, "plcopen.org/xml") || head_has(text, "<fileHeader"));
}

static const struct extension_row {
    const char *extension;
    enum form form;
    bool (*recognizes)(const char *text); /* where other kinds of file have the extension too */
} extensions[] = {
    {".st", FORM_TEXT, NULL},
    {".iecst", FORM_TEXT, NULL},
    {".iec", FORM_TEXT, NULL},
    {".scl", FORM_TEXT, NULL},
    {".udt", FORM_TEXT, NULL},
    {".db", FORM_TEXT, is_data_block},
    {".exp", FORM_TEXT, NULL},
    {".txt", FORM_TEXT, has_export_marker},
    {".TcPOU", FORM_TWINCAT, NULL},
    {".TcDUT", FORM_TWINCAT, NULL},
    {".TcGVL", FORM_TWINCAT, NULL},
    {".TcIO", FORM_TWINCAT, NULL},
    {".TcTTO", FORM_TWINCAT, NULL},
    {".TcTLEO", FORM_TWINCAT, NULL},
    {".plcproj", FORM_TWINCAT_PROJECT, NULL},
    {".xml", FORM_PLCOPEN, is_plcopen},
};

bool form_has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return dot && name_is((struct name){.text = dot, .length = (uint32_t)strlen(dot)}, extension);
}

static const struct extension_row *row_of(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (form_has_extension(name, extensions[i].extension))
            return &extensions[i];
    return NULL;
}

bool form_may_be_source(const char *name)
{
    return row_of(name) != NULL;
}

bool form_needs_look(const char *name)
{
    const struct extension_row *row = row_of(name);
    return row && row->recognizes;
}

bool form_is_source(const char *name, const char *text)
{
    const struct extension_row *row = row_of(name);
    return row && (!row->recognizes || row->recognizes(text));
}

enum form form_of(const char *name, const char *text)
{
    const struct extension_row *row = row_of(name);
    if (row)
        return row->form;

    /* A pipe has no extension to go by. */
    const char *first = text + text_mark_length(text);
    if (first[strspn(first, " \t\r\n")] != '<')
        return FORM_TEXT;
    if (head_has(text, "<TcPlcObject"))
        return FORM_TWINCAT;
    return is_plcopen(text) ? FORM_PLCOPEN : FORM_TEXT;
}

bool form_is_export(const struct source *source)
{
    return form_has_extension(source->name, ".exp") || has_export_marker(source->text);
}

bool form_is_from_codesys(const char *text)
{
    return strstr(text, "3s-software.com") || head_has(text, "productName=\"CoDeSys") ||
           head_has(text, "productName=\"CODESYS") || head_has(text, "productName=\"TwinCAT");
}

/* Beremiz and OpenPLC compile strict IEC. They let the user fill in the product's name, but they
 * alone declare a prefix for XHTML on the root. */
st_dialect form_dialect(const char *name, const char *text)
{
    bool is_strict = form_of(name, text) == FORM_PLCOPEN &&
                     (head_has(text, "xmlns:xhtml=") || head_has(text, "productName=\"Beremiz") ||
                      head_has(text, "productName=\"OpenPLC")) &&
                     !form_is_from_codesys(text);
    return is_strict ? ST_DIALECT_IEC : dialect_for(ST_DIALECT_AUTO, name)->id;
}
