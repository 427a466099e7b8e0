#include "base/tree.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { LARGEST_FILE = 256 << 20 };

char *tree_root(const char *path, GError **error)
{
    path = path ? path : ".";
    g_autofree char *root = realpath(path, NULL);
    if (!root || !g_file_test(root, G_FILE_TEST_IS_DIR)) {
        fail(error, "%s is not a folder: %s", path, g_strerror(root ? ENOTDIR : errno));
        return NULL;
    }
    return g_steal_pointer(&root);
}

const char *tree_name(const char *root, const char *path)
{
    size_t length = root[1] ? strlen(root) : 0;
    return strncmp(path, root, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

static bool is_inside(const char *root, const char *path)
{
    const char *name = tree_name(root, path);
    return g_str_equal(path, root) || (name != path && name[0] != '.' && !strstr(name, "/."));
}

/* Where the nearest part of the path that exists really is. NULL for a link that leads nowhere,
 * since writing through it would make the file wherever it points. */
static char *real_ancestor(const char *path)
{
    char *real = realpath(path, NULL);
    struct stat status;
    if (real || lstat(path, &status) == 0)
        return real;
    g_autofree char *parent = g_path_get_dirname(path);
    return real_ancestor(parent);
}

char *tree_path(const char *root, const char *name, GError **error)
{
    g_autofree char *path = g_canonicalize_filename(name, root);
    g_autofree char *real = is_inside(root, path) ? real_ancestor(path) : NULL;
    if (!real || !is_inside(root, real)) {
        fail(error, "%s is outside the project", name);
        return NULL;
    }
    return g_steal_pointer(&path);
}

bool tree_reaches(const char *root, const char *folder, const char *name)
{
    g_autofree char *joined =
        g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);

    /* A `..` after a link leads elsewhere than it reads. */
    g_autofree char *real = realpath(joined, NULL);
    g_autofree char *path = tree_path(root, real ? real : joined, NULL);
    return path != NULL;
}

static void list_folder(GPtrArray *names, const char *root, const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, entry, NULL);
        struct stat status;
        if (entry[0] == '.' || lstat(path, &status) != 0)
            continue;
        g_autofree char *linked = S_ISLNK(status.st_mode) ? tree_path(root, path, NULL) : NULL;
        if (S_ISDIR(status.st_mode))
            list_folder(names, root, path);
        else if (S_ISREG(status.st_mode) || (linked && g_file_test(linked, G_FILE_TEST_IS_REGULAR)))
            g_ptr_array_add(names, g_strdup(tree_name(root, path)));
    }
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void sort_names(GPtrArray *names)
{
    g_ptr_array_sort(names, by_name);
}

GPtrArray *tree_list(const char *root)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    list_folder(names, root, root);
    sort_names(names);
    return names;
}

GBytes *tree_read(const char *root, const char *name, GError **error)
{
    g_autofree char *path = tree_path(root, name, error);
    struct stat status;
    char *bytes = NULL;
    size_t length = 0;
    if (!path)
        return NULL;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > LARGEST_FILE) {
        fail(error, "there is no file %s, or it is too large", name);
        return NULL;
    }
    return g_file_get_contents(path, &bytes, &length, error) ? g_bytes_new_take(bytes, length)
                                                             : NULL;
}

bool file_replace(const char *path, const char *bytes, size_t length, GError **error)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    mode_t mode = exists ? status.st_mode & ALLPERMS : DEFFILEMODE;

    /* The umask applies to the mode that GLib is given. */
    return g_file_set_contents_full(path, length ? bytes : "", (gssize)length,
                                    G_FILE_SET_CONTENTS_CONSISTENT, (int)mode, error) &&
           (!exists || chmod(path, mode) == 0 ||
            fail(error, "%s is written, but has lost its permissions", path));
}

bool tree_write(const char *root, const char *name, const char *bytes, size_t length,
                GError **error)
{
    g_autofree char *path = tree_path(root, name, error);
    if (!path)
        return false;
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, ACCESSPERMS) != 0)
        return fail(error, "cannot make the folder of %s: %s", name, g_strerror(errno));
    return file_replace(path, bytes, length, error);
}

bool tree_write_bytes(const char *root, const char *name, GBytes *bytes, GError **error)
{
    return tree_write(root, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

bool file_is_read_only(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH));
}

char *file_stem_for(const char *name)
{
    return g_strcanon(g_strdup(name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    (void)remove(path);
    return 0;
}

void tree_remove(const char *path)
{
    enum { OPEN_FOLDERS = 8 };
    (void)nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
