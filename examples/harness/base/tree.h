/* Files under one folder, and nothing outside it. A root is an absolute path without links, and a
 * name is relative to it. Whatever lies under a name with a leading dot counts as outside. */
#ifndef AGENT_BASE_TREE_H
#define AGENT_BASE_TREE_H

#include "base/util.h"

/* NULL unless the path is a folder. A path of NULL stands for the current one. */
char *tree_root(const char *path, GError **error);

/* The absolute path of a name that may come from anyone. The file need not exist. NULL if it leads
 * outside, by `..`, by a link or by being absolute. */
char *tree_path(const char *root, const char *name, GError **error);

/* Whether a name that a file in `folder`, an absolute path, gives stands for something under the
 * root. */
bool tree_reaches(const char *root, const char *folder, const char *name);

/* The name of an absolute path, borrowed from that; the path itself if it is not under the root. */
const char *tree_name(const char *root, const char *path);

/* The names of all files, sorted. Links to folders are not followed. */
GPtrArray *tree_list(const char *root);
void sort_names(GPtrArray *names);

/* NULL with an error, or the bytes with a zero after them. */
GBytes *tree_read(const char *root, const char *name, GError **error);

/* Whole or not at all. A file that is there keeps its permissions. */
bool file_replace(const char *path, const char *bytes, size_t length, GError **error);

/* The same, and makes the file's folders. */
bool tree_write(const char *root, const char *name, const char *bytes, size_t length,
                GError **error);
bool tree_write_bytes(const char *root, const char *name, GBytes *bytes, GError **error);

/* By its mode, which source control sets, and which would stop neither root nor a rename. */
bool file_is_read_only(const char *path);

/* For a file that is named after a POU. */
char *file_stem_for(const char *name);

/* Removes a folder with all in it, and follows no link. */
void tree_remove(const char *path);

#endif
