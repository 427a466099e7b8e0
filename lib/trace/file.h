/* What the readers and writers of all formats share: one job on one file, which any failure ends
 * with a jump. A job's scratch memory is its arena. */
#ifndef LIBST_TRACE_FILE_H
#define LIBST_TRACE_FILE_H

#include <stdio.h>

#include "base/read.h"
#include "trace/store.h"

/* Readers take every version up to this one. */
enum { TRACE_VERSION = 1 };

enum { TRACE_MAX_FILE_SIZE = 2047 << 20 };

#define TRACE_FORMAT_NAME "libst-trace"

struct job {
    const char *path;
    struct arena arena;
    st_error *error;
    st_status status;
    size_t line; /* where a reader stands, for messages; 0 if that is unknown */

    st_trace *trace;      /* being read */
    st_trace *described;  /* the signals of its description, without changes; or NULL */
    int64_t cycle;        /* for rows that are scans */
    struct bytes content; /* of the file being read */
    FILE *stream;         /* being written */
    VEC(char) unwritten;  /* what is to go there next */
    VEC(char) buffer;
    VEC(uint8_t) room; /* of job_stream() */

    /* Memory of another library, released when the job ends. */
    void *held;
    void (*release)(void *held);
};

/* Runs `work`, closes the stream and returns how the work ended. The caller frees the rest. */
st_status job_run(struct job *job, void (*work)(struct job *job, void *context), void *context);

/* For a failure that job->error describes already. */
_Noreturn void job_end(struct job *job, st_status status);

/* The message is put after the path and the line. */
_Noreturn void job_fail(struct job *job, st_status status, const char *format, ...) PRINTF_LIKE(3);

/* Fails unless `status` is ST_OK. `error` is what the call that returned it filled in, or NULL. */
void job_check(struct job *job, st_status status, const st_error *error);

/* At least `size` bytes, which the next call reuses. */
char *job_buffer(struct job *job, size_t size);

/* The whole file as terminated UTF-8, without a byte-order mark. The caller may change it, and
 * has it until the job ends. */
char *job_load(struct job *job, size_t *length);

/* Reading into job->trace */

void job_check_version(struct job *job, wide_int version);
struct signal *job_add_signal(struct job *job, st_trace *trace, const char *name,
                              st_value_kind kind);
void job_append(struct job *job, const struct signal *signal, int64_t time, const st_value *value);
st_value_kind job_read_kind(struct job *job, const char *name);
int64_t job_read_integer(struct job *job, const char *text, int64_t lowest);

/* Sets the number of a named value from the signal's enumerators. */
void job_resolve_enumerator(struct job *job, const struct signal *signal, st_value *value);

/* Reads what job_spell() wrote. The value borrows the job's buffer. */
st_value job_read_value(struct job *job, const struct signal *signal, st_text text);

/* A writer's pass over one signal. It ends the pass before. */
struct stream job_stream(struct job *job, const struct signal *signal);

/* Writing. The results borrow the job's buffer. */

st_text job_format(struct job *job, const st_value *value, st_value_style style);

/* Whether a byte can start an identifier. Of the characters past ASCII, those in the blocks that
 * hold spaces, signs and their full-width forms cannot. */
static inline bool is_name_start(char byte)
{
    if (byte & 0x80)
        return byte != '\xC2' && byte != '\xE2' && byte != '\xEF';
    return (uint8_t)((byte | 0x20) - 'a') < 26 || byte == '_';
}

/* As an ST literal, with an enumerator's name quoted unless it is a plain word. */
st_text job_spell(struct job *job, const st_value *value);

/* Takes the reason from errno. */
_Noreturn void job_fail_to_write(struct job *job);

/* All output goes through these, since a call of stdio costs as much as spelling a value. */

void job_flush(struct job *job);
void job_make_room(struct job *job, size_t size);

/* Where to put up to `size` bytes. Then tell job_wrote() their end. */
static inline char *job_room(struct job *job, size_t size)
{
    if (size >= job->unwritten.capacity - job->unwritten.count)
        job_make_room(job, size);
    return job->unwritten.items + job->unwritten.count;
}

static inline void job_wrote(struct job *job, const char *end)
{
    job->unwritten.count = (uint32_t)(end - job->unwritten.items);
}

static inline void job_write(struct job *job, st_text text)
{
    job_wrote(job, mempcpy(job_room(job, text.length), text.bytes, text.length));
}

static inline void job_print(struct job *job, const char *text)
{
    job_write(job, value_text(text));
}

void job_printf(struct job *job, const char *format, ...) PRINTF_LIKE(2);

/* The description: one line of words that says what CSV and VCD have no place for.
 *
 *   libst-trace=1 cycle=10ms run:BOOL state:ENUM IDLE=0 BUSY=1 */

void description_write(struct job *job, const st_trace *trace);

bool description_starts(const char *text);

/* Reads into job->described, and changes the text. Other text is ignored. A file's signals are
 * those it really has, so one that the user deleted or moved needs no change here. */
void description_read(struct job *job, char *text);

/* Adds a signal as the description has it. NULL if that does not mention the name. */
struct signal *description_add_signal(struct job *job, const char *name);

/* Writes a name as one word of ASCII, with %XX for other bytes, '%', '$' and those `reserved`. */
void word_write(struct job *job, st_text name, const char *reserved);
char *word_decode(char *word);

/* Steps past the next run of characters other than white space, and terminates it. */
char *word_next(char **cursor);

/* The formats. A writer is given a cursor over all signals. */

/* VCD has no x for a real. To other readers this is a NaN. */
#define VCD_UNKNOWN_REAL "NaN(x)"

void csv_read_trace(struct job *job);
void json_read_trace(struct job *job);
void vcd_read_trace(struct job *job);
void csv_write_trace(struct job *job, const st_trace *trace, st_trace_cursor *cursor);
void json_write_trace(struct job *job, const st_trace *trace, st_trace_cursor *cursor);
void vcd_write_trace(struct job *job, const st_trace *trace, st_trace_cursor *cursor);

#endif
