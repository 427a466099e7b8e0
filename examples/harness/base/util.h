/* What all of st-agent uses: GLib with automatic release, its errors, text and JSON.
 *
 * Allocation never fails: as GLib has it, running out of memory ends the process. */
#ifndef AGENT_BASE_UTIL_H
#define AGENT_BASE_UTIL_H

#include <glib.h>

#include <libst/libst.h>

#include "base/json.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_project, st_project_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_index, st_index_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_tree, st_tree_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_lint, st_lint_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_edit, st_edit_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_grounding, st_grounding_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_sim, st_sim_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_trace, st_trace_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_trace_cursor, st_trace_cursor_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_comparison, st_comparison_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_tests, st_tests_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_test_results, st_test_results_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_coverage, st_coverage_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_proof, st_proof_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_cover, st_cover_free)

#define AGENT_ERROR (g_quark_from_static_string("st-agent"))

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* The code of the diagnostic for a vendor's library that libst lacks. */
#define MISSING_LIBRARY_CODE "missing-library"

/* Both return false, so that a failure is one statement. */
bool fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool fail_as(GError **error, const st_error *cause);

/* *length is that of the line without its end. Returns that of the end: LF, CR LF, CR or none. */
size_t measure_line(size_t *length, const char *line);

/* Valid UTF-8 from text as libst reads it. */
char *text_of(const char *bytes, size_t length);

/* Cuts valid UTF-8 to so many characters, and says whether it was longer. */
bool text_shorten(char *text, size_t characters);

/* Valid UTF-8, cut to so many characters and then ended with "...". */
char *text_excerpt(const char *text, size_t characters);

/* A URL that is fit to be shown. */
char *url_without_secrets(const char *url);

/* As a literal of ST. */
char *spell_value(const st_value *value);

/* In ISO 8601 and UTC. */
char *spell_now(void);

/* What a verdict of st_diff() is called. */
const char *equivalence_name(st_verdict verdict);

/* Its SHA-256; "" for NULL, which is a file that does not exist. */
char *digest_of_file(GBytes *bytes);

#endif
