/* Diagnostics as text for a terminal. */
#ifndef LIBST_SOURCE_RENDER_H
#define LIBST_SOURCE_RENDER_H

#include <locale.h>

#include <libst/diagnostic.h>

#include "base/text_buffer.h"
#include "source/source.h"

/* Start from a zeroed one, with the arena's escape set. */
struct renderer {
    struct arena arena;
    text_buffer text;
    bool color;

    /* Knows the widths of characters, whatever the host's locale is. Loaded on first need. */
    locale_t unicode;
    bool sought_unicode;
};

/* Starts a new text. `source` is that of the span, or NULL for the built-in library. */
void render_diag(struct renderer *renderer, const st_diag *diag, struct source *source, bool color);
void render_related(struct renderer *renderer, const st_related *related, struct source *source);

/* The text so far, lent until the next render_diag(). */
const char *render_finish(struct renderer *renderer);

void renderer_free(struct renderer *renderer);

#endif
