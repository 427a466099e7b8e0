#ifndef LIBST_BASE_MEMORY_STREAM_H
#define LIBST_BASE_MEMORY_STREAM_H

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

/* Closes what open_memstream() gave for `text`. If any write failed, the text becomes NULL. */
static inline st_status memory_stream_close(char **text, FILE *stream, st_error *error)
{
    bool has_failed = ferror(stream);
    if (fclose(stream) == 0 && !has_failed && *text)
        return ST_OK;
    free(*text);
    *text = NULL;
    return error_no_memory(error);
}

#endif
