/* What every other libst header shares: status codes, spans and dialects.
 *
 * Outputs come first, handles are opaque, and getters lend. A pointer may be NULL only where its
 * comment says so, but every function that frees a handle accepts NULL. The names of constants,
 * such as st_dialect_name() gives, are static. See docs/embedding.md. */
#ifndef LIBST_BASE_H
#define LIBST_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ST_API __attribute__((visibility("default")))

#ifdef __cplusplus
#define ST_BEGIN_DECLS extern "C" {
#define ST_END_DECLS }
#else
#define ST_BEGIN_DECLS
#define ST_END_DECLS
#endif

ST_BEGIN_DECLS

/* What a call that can fail returns. Only ST_OK is 0. */
typedef enum st_status {
    ST_OK,
    ST_ERROR_MEMORY,
    ST_ERROR_IO,        /* a file or folder cannot be read or written */
    ST_ERROR_FORMAT,    /* the input is not what it should be */
    ST_ERROR_ARGUMENT,  /* the call makes no sense as given */
    ST_ERROR_NOT_FOUND, /* no such POU, variable or signal */
    ST_ERROR_RANGE,     /* a value does not fit */
    ST_ERROR_LIMIT,     /* past a documented limit */
    ST_ERROR_PROGRAM,   /* the ST has errors: see the diagnostics */
    ST_ERROR_FAULT,     /* the ST faulted while running: see the fault */
    ST_ERROR_ENGINE,    /* the JIT was asked for and cannot be had */
    ST_ERROR_CANCELLED,
} st_status;

/* Calls that can fail for a reason worth showing take one of these last, and fill it in when they
 * fail. It may be NULL. */
typedef struct st_error {
    st_status status;
    char message[512]; /* valid UTF-8, without a final full stop */
} st_error;

/* Byte offsets into the text of source number `file`; end is exclusive. */
typedef struct st_span {
    uint32_t file, start, end;
} st_span;

/* Borrowed bytes. A piece of a source is in the encoding it was saved in, and is not terminated.
 * The text of a value is UTF-8, may hold zero bytes, and is terminated if the library gave it out.
 */
typedef struct st_text {
    const char *bytes;
    size_t length;
} st_text;

/* Which syntax and meaning a file has. See docs/language.md. */
typedef enum st_dialect {
    ST_DIALECT_AUTO, /* by file name: scl for .scl, .udt and .db, otherwise codesys */
    ST_DIALECT_IEC,
    ST_DIALECT_CODESYS,
    ST_DIALECT_SCL,
} st_dialect;

/* The release of the library, as MAJOR.MINOR.PATCH. */
ST_API const char *st_version(void);
/* A few words, such as "out of memory", for a call that takes no st_error. */
ST_API const char *st_status_text(st_status status);

/* "auto", "iec", "codesys" or "scl". */
ST_API const char *st_dialect_name(st_dialect dialect);
/* Reads "iec", "codesys" or "scl", in any case. Anything else is ST_ERROR_NOT_FOUND. */
ST_API st_status st_dialect_parse(st_dialect *out, const char *name);

ST_END_DECLS

#endif
