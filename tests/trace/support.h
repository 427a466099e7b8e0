/* What the trace tests share. They run inside a temporary folder. */
#ifndef TESTS_TRACE_SUPPORT_H
#define TESTS_TRACE_SUPPORT_H

#include <libst/compare.h>

#include "base/error.h"
#include "random_integer.h"
#include "scratch.h"
#include "suite.h"

#define MS INT64_C(1000000)

/* A suite with one case, whose tests run in a fresh folder. */
Suite *suite_in_folder(TCase **cases, const char *name);

/* Returns `path`. */
const char *write_file(const char *path, const char *text);

/* Both results are valid until the next call. */
const char *read_file(const char *path);

/* Everything a trace holds, a line for each signal: "n INT 0ms=1 20ms=2". */
const char *dump_trace(const st_trace *trace);

st_trace *read_trace(const char *path);

/* Signals of every kind, with awkward names, values and times. */
st_trace *random_trace(uint64_t *seed);

#define assert_contains(text, part) \
    ck_assert_msg(strstr((text), (part)), "\"%s\" lacks \"%s\"", (text), (part))

#endif
