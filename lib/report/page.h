/* The page as it is written: the template, with blocks of JSON for its script to read.
 *
 * Nothing of a user's is ever markup. It stands in JSON strings, without a literal '<', so it can
 * neither close its block nor open a comment there, and the script makes only text nodes of it. */
#ifndef LIBST_REPORT_PAGE_H
#define LIBST_REPORT_PAGE_H

#include <libst/value.h>

#include "base/text_buffer.h"

/* The template before and after the blocks. embed_page.py makes them of the files in web/. */
extern const char page_head[], page_tail[];

struct page {
    struct arena arena;
    jmp_buf escape;
    text_buffer html;
};

void page_put(struct page *page, const char *markup);

/* The block's id is the name followed by the number. */
void page_open_block(struct page *page, const char *name, size_t number);
void page_close_block(struct page *page);

/* These write one JSON value each, with a comma before it where one is due. `key` is NULL for an
 * item of an array. */

void page_open(struct page *page, const char *key, const char *bracket);
void page_null(struct page *page, const char *key);

/* A string where a double would round it. */
void page_count(struct page *page, const char *key, uint64_t count);

/* Control characters but for tab and line feed become visible. What is past `limit` characters
 * is replaced by a remark. */
void page_text(struct page *page, const char *key, st_text text, size_t limit);

/* Writes nothing for NULL. */
void page_string(struct page *page, const char *key, const char *text);

#endif
