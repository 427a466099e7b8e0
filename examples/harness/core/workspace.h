/* A project folder as it is at one moment: the files that a verdict can depend on, their hash, and
 * the sources loaded from those very bytes. */
#ifndef AGENT_CORE_WORKSPACE_H
#define AGENT_CORE_WORKSPACE_H

#include "base/tree.h"

#define SETTINGS_FILE "stproject.json"

typedef struct workspace {
    char *root;

    /* From name to GBytes: sources, project files, tests, traces and tag lists. */
    GTree *files;
    char *hash;      /* of all those */
    char *code_hash; /* of the loaded sources and the settings */

    st_project *project; /* its files have absolute paths; it may have none */
    cJSON *settings;     /* NULL if there are none */

    /* The paths outside the root that the settings name, which no tool can change. Their sources
     * are loaded and hashed, but are not among the files. Any other source outside is left out. */
    GPtrArray *libraries, *left_out;
    GPtrArray *outside_tag_lists; /* of GBytes; they are hashed too */

    GHashTable *trees; /* see workspace_tree() */
} workspace_t;

/* `root` is as in tree.h. */
struct workspace *workspace_load(const char *root, GError **error);
void workspace_free(struct workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(workspace_t, workspace_free)

/* Reads every byte again, and trusts no time stamp. *out is NULL if all is as `known` has it, which
 * is much quicker to tell by comparing than by hashing. */
bool workspace_load_if_changed(struct workspace **out, const struct workspace *known,
                               GError **error);

/* NULL if it has no such file. */
GBytes *workspace_file(const struct workspace *workspace, const char *name);

/* The number of a source in the project, or -1. */
int workspace_source(const struct workspace *workspace, const char *name);

/* The same source itself, or NULL. */
const st_file *workspace_source_file(const struct workspace *workspace, const char *name);

/* The ST of a POU, type, method or variable, as an edit replaces it. NULL unless the name is that
 * of exactly one. */
char *workspace_part_text(const struct workspace *workspace, const char *name);
bool workspace_lacks_part(const struct workspace *workspace, const char *name);

/* The syntax tree of one of its sources, which is parsed once. Borrowed; NULL without memory. */
st_tree *workspace_tree(const struct workspace *workspace, const st_file *file);

/* A second copy of the project, which may be changed. */
st_project *workspace_reload(const struct workspace *workspace, GError **error);

/* Writes the files into a folder, which is made. It may be a link: take its tree_root(). */
bool workspace_copy(const struct workspace *workspace, const char *folder, GError **error);

/* The names, borrowed and sorted, of the files that differ or that only one has. */
GPtrArray *workspace_changes(const struct workspace *before, const struct workspace *after);

/* As a patch. */
char *workspace_diff(const struct workspace *before, const struct workspace *after);

/* The absolute paths of those in a list of the settings that lead outside the root. */
GPtrArray *settings_paths_outside(const char *root, const cJSON *names);

/* The settings' "lint" member, or NULL. */
const cJSON *workspace_lint_settings(const struct workspace *workspace);

/* Whether a workspace holds a file of that name, loaded or not. */
bool is_tracked_name(const char *name);

/* Scenario files and verify plans. */
bool is_test_name(const char *name);

#endif
