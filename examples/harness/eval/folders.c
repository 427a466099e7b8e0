#include "eval/folders.h"

#include <errno.h>
#include <sys/stat.h>

static char *root_of(const char *parent, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(parent, name, NULL);
    return tree_root(path, error);
}

char *folder_make(const char *parent, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(parent, name, NULL);
    if (g_mkdir_with_parents(path, ACCESSPERMS) != 0) {
        fail(error, "cannot make the folder %s: %s", path, g_strerror(errno));
        return NULL;
    }
    return tree_root(path, error);
}

char *folder_renew(const char *parent, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(parent, name, NULL);
    tree_remove(path);
    return folder_make(parent, name, error);
}

bool folder_copy(const char *parent, const char *name, const char *to, GError **error)
{
    g_autofree char *from = root_of(parent, name, error);
    if (!from)
        return false;
    g_autoptr(GPtrArray) names = tree_list(from);
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(GBytes) bytes = tree_read(from, names->pdata[i], error);
        if (!bytes || !tree_write_bytes(to, names->pdata[i], bytes, error))
            return false;
    }
    return true;
}

char *folder_hash(const char *parent, const char *name, GError **error)
{
    g_autofree char *root = root_of(parent, name, error);
    if (!root)
        return NULL;
    g_autoptr(GPtrArray) names = tree_list(root);
    g_autoptr(GString) listing = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(GBytes) bytes = tree_read(root, names->pdata[i], error);
        if (!bytes)
            return NULL;
        g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
        g_string_append_printf(listing, "%s %s\n", hash, (const char *)names->pdata[i]);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, listing->str, -1);
}

GPtrArray *folder_entries(const char *path, GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, error);
    if (!folder)
        return NULL;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = NULL; (name = g_dir_read_name(folder));)
        if (name[0] != '.')
            g_ptr_array_add(names, g_strdup(name));
    sort_names(names);
    return names;
}
