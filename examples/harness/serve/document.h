/* A file as the page's editor holds it, which is UTF-8 with LF line ends and no byte-order mark. */
#ifndef AGENT_SERVE_DOCUMENT_H
#define AGENT_SERVE_DOCUMENT_H

#include "base/util.h"

/* NULL for a binary file. */
char *document_text(GBytes *bytes, GError **error);

/* The bytes of `text` in the manner of `before`, which is NULL for a new file. Lines that have not
 * changed keep their bytes. Fails if the encoding lacks a character. */
GBytes *document_bytes(const char *text, GBytes *before, GError **error);

#endif
