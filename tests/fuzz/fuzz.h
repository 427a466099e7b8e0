/* What the fuzz targets share: libFuzzer's entry point, the form of an input, and the checks that
 * hold for every reader. See docs/fuzzing.md. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <libst/libst.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Aborts, which libFuzzer takes for a finding. */
#define REQUIRE(condition, ...) \
    ((condition) ? (void)0 : report_finding(__FILE__, __LINE__, __VA_ARGS__))
#define REQUIRE_OK(call) REQUIRE((call) == ST_OK, "%s has failed", #call)

_Noreturn void report_finding(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Stands in for a function that meson.build lists under `wraps`. The linker dictates the names. */
#define STUB(result, name, ...)        \
    result __real_##name(__VA_ARGS__); \
    result __wrap_##name(__VA_ARGS__); \
    result __wrap_##name(__VA_ARGS__)

/* Inputs */

enum { MAX_PARTS = 16, MAX_PART_NAME = 48 };

/* The text has an allocation of its own, so that ASan sees a read past its terminator. */
struct part {
    char name[MAX_PART_NAME + 1];
    char *text;
    size_t length;
};

/* An input holds files. Each starts with a line `//// NAME`, which ST reads as a comment. A name
 * has no folder. What comes before the first such line is dropped. */
struct input {
    struct part parts[MAX_PARTS];
    size_t count;
    uint64_t random; /* a state for the target's own choices, which depends only on the bytes */
};

void input_split(struct input *out, const uint8_t *data, size_t size);
void input_free(struct input *input);

/* The first with that name, or NULL. */
const struct part *input_part(const struct input *input, const char *name);

bool part_has_suffix(const struct part *part, const char *suffix);

/* Steps through the lines of a part, which may be NULL, and terminates them in place. */
char *part_next_line(const struct part *part, size_t *cursor);

/* IEC if a name has ".iec." in it, as in tests/sema/cases. */
st_dialect input_dialect(const struct input *input);

/* Of the parts that may be sources. Nothing is read from disk. */
st_project *input_project(const struct input *input);

/* Files */

/* Makes an empty folder under TMPDIR the current one, and writes the parts into it. Fails if a
 * part that may name files could name one outside the folder: that input is not to be run. */
bool input_write(const struct input *input);

/* Whether any of the texts, which end in NULL, is in the part. Case is ignored. */
bool part_has_any(const struct part *part, const char *const *texts);

/* Standard streams */

/* Standard input holds these bytes from now on, and standard output is collected. */
void streams_replace(const char *input, size_t length);

/* Release it with g_free(). `length` may be NULL. */
char *streams_output(size_t *length);

/* Checks */

/* NULL passes. */
void require_utf8(const char *text);

/* A refusal has a message, and is not for lack of memory. Returns whether the status is ST_OK. */
bool accepted(st_status status, const st_error *error);

void require_span(const st_project *project, st_span span);

/* Spans lie in their files, and texts are UTF-8, also once rendered. */
void require_sound_diags(st_project *project);

/* Strict JSON in UTF-8. */
void require_json(const char *text);

#endif
