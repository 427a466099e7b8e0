#include "report/page.h"

#include "base/literal.h"
#include "base/text.h"
#include "source/printable.h"
#include "trace/value.h"

enum { LONGEST_STRING = 10000 };

static void put_bytes(struct page *page, const char *bytes, size_t length)
{
    text_append(&page->arena, &page->html, bytes, length);
}

void page_put(struct page *page, const char *markup)
{
    put_bytes(page, markup, strlen(markup));
}

static void put_digits(struct page *page, uint64_t number)
{
    char digits[LITERAL_SIZE];
    put_bytes(page, digits, literal_write_integer(digits, number));
}

void page_open_block(struct page *page, const char *name, size_t number)
{
    page_put(page, "<script type=\"application/json\" id=\"");
    page_put(page, name);
    put_digits(page, number);
    page_put(page, "\">{");
}

void page_close_block(struct page *page)
{
    page_put(page, "}</script>\n");
}

void page_open(struct page *page, const char *key, const char *bracket)
{
    char last = page->html.items[page->html.count - 1];
    if (last != '{' && last != '[')
        page_put(page, ",");
    if (key) {
        page_put(page, "\"");
        page_put(page, key);
        page_put(page, "\":");
    }
    page_put(page, bracket);
}

void page_null(struct page *page, const char *key)
{
    page_open(page, key, "null");
}

void page_count(struct page *page, const char *key, uint64_t count)
{
    char json[LITERAL_SIZE];
    st_value value = {.kind = ST_VALUE_UINT, .natural = count};
    st_value_format(json, sizeof json, &value, ST_STYLE_JSON);
    page_open(page, key, json);
}

static const char *escape_of(uint32_t character)
{
    switch (character) {
    case '"':
        return "\\\"";
    case '\\':
        return "\\\\";
    case '\n':
        return "\\n";
    case '\t':
        return "\\t";
    case '<':
        return "\\u003C";
    default:
        return NULL;
    }
}

void page_text(struct page *page, const char *key, st_text text, size_t limit)
{
    const char *at = text.bytes;
    const char *end = at + text.length;
    page_open(page, key, "\"");
    for (size_t count = 0; at < end && count < limit; count++) {
        uint32_t character = text_next(&at, end);
        const char *escape = escape_of(character);
        char encoded[TEXT_MAX_UTF8];
        if (escape)
            page_put(page, escape);
        else
            put_bytes(page, encoded, text_encode_utf8(encoded, printable_character(character)));
    }
    if (at < end) {
        page_put(page, "… (");
        put_digits(page, (uint64_t)(end - at));
        page_put(page, end - at == 1 ? " byte left out)" : " bytes left out)");
    }
    page_put(page, "\"");
}

void page_string(struct page *page, const char *key, const char *text)
{
    if (text)
        page_text(page, key, value_text(text), LONGEST_STRING);
}
