/* A project's SCL as external sources for TIA Portal: one for each block, type and data block. */
#ifndef AGENT_BRIDGE_EXPORT_H
#define AGENT_BRIDGE_EXPORT_H

#include "base/util.h"

#define MANIFEST_FILE "manifest.json"
#define OTHER_SOURCE_TYPE "ST_SOURCE"

struct artifact {
    char *name;
    const char *type; /* UDT, DB, FC, FB or OB; or OTHER_SOURCE_TYPE */
    char *filename;   /* valid on Windows, and unique whatever the case */
    char *text;       /* UTF-8, with the comments that stood before it */

    /* Of struct artifact, borrowed. All come earlier, so one use in each cycle is left out. */
    GPtrArray *dependencies;

    st_span span;        /* of the text, in the project */
    st_position start;   /* likewise */
    uint32_t begin_line; /* the line of the text that has BEGIN, from 1; or 0 */
};

typedef struct export
{
    GPtrArray *artifacts; /* of struct artifact, in the order to import them */

    /* Of sentences, on what TIA Portal cannot import from a source: tags, and other dialects. */
    GPtrArray *left_out;
    GPtrArray *others; /* the same as artifacts, which libst's own bridge takes */
}
export_t;

/* The project may have errors. The export borrows nothing from it. Notes name files as they lie
 * under `root`, which may be NULL. */
struct export *export_new(st_project *project, const char *root, GError **error);
void export_free(struct export *export);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(export_t, export_free)

/* Puts the others among the artifacts. */
void export_include_others(struct export *export);

/* Ignores case, as SCL does. NULL if there is none. */
const struct artifact *export_find(const struct export *export, const char *name);

/* Where a position in a piece of text lies in the whole, in which the piece begins at `start`. */
st_position position_within(st_position start, st_position position);

/* {"artifacts": [...]}, as the bridge's jobs take it. */
cJSON *export_manifest(const struct export *export);

/* The file as TIA Portal reads it: UTF-8 with a byte order mark, and CRLF. */
GBytes *artifact_bytes(const struct artifact *artifact);

/* Writes the files and MANIFEST_FILE into a folder, which is made. */
bool export_write(const struct export *export, const char *folder, GError **error);

#endif
