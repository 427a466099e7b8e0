/* An entry is one file, named by its key and put in place by rename, so a reader needs
 * no lock. Its modification time says when it was last used. Entries are code that will run,
 * so a folder or file that anyone else can write is not used. Other files are left alone. */
#include "native/cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define SUFFIX ".stjit"

enum { SUFFIX_LENGTH = sizeof SUFFIX - 1, NAME_SIZE = 64 };

static bool folder_path(char out[PATH_MAX], const char *chosen)
{
    if (chosen)
        return files_path(out, "%s", chosen);
    /* The XDG specification has relative paths ignored. */
    const char *cache = secure_getenv("XDG_CACHE_HOME");
    if (cache && cache[0] == '/')
        return files_path(out, "%s/libst", cache);
    const char *home = secure_getenv("HOME");
    return home && home[0] == '/' && files_path(out, "%s/.cache/libst", home);
}

static void make_folders(char *path)
{
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(path, S_IRWXU);
        *slash = '/';
    }
    (void)mkdir(path, S_IRWXU);
}

static int open_private(int parent, const char *name, int flags)
{
    int file = openat(parent, name, flags | O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (file >= 0 && fstat(file, &status) == 0 && status.st_uid == geteuid() &&
        !(status.st_mode & (S_IWGRP | S_IWOTH)) && status.st_size <= CACHE_MAX_BYTES)
        return file;
    files_close(file);
    return -1;
}

static void entry_name(char out[NAME_SIZE], struct native_hash key)
{
    snprintf(out, NAME_SIZE, "%016" PRIx64 "%016" PRIx64 SUFFIX, key.high, key.low);
}

static int make_and_open(char *path)
{
    make_folders(path);
    return open_private(AT_FDCWD, path, O_DIRECTORY);
}

/* A claim is a lock on one byte of the folder, which leaves no file behind and ends with its
 * process. A folder takes only shared locks, so it is set first and then looked for. */
bool cache_claim(int *claim, const char *folder, struct native_hash key)
{
    char path[PATH_MAX];
    *claim = folder_path(path, folder) ? make_and_open(path) : -1;
    struct flock own = {.l_type = F_RDLCK, .l_start = (off_t)(key.low >> 2), .l_len = 1};
    struct flock other = own;
    other.l_type = F_WRLCK;
    if (*claim < 0 || fcntl(*claim, F_OFD_SETLK, &own) != 0 ||
        fcntl(*claim, F_OFD_GETLK, &other) != 0 || other.l_type == F_UNLCK)
        return true;
    files_close(*claim);
    *claim = -1;
    return false;
}

bool cache_read(struct file_bytes *object, const char *folder, struct native_hash key)
{
    char path[PATH_MAX];
    int parent = folder_path(path, folder) ? open_private(AT_FDCWD, path, O_DIRECTORY) : -1;
    if (parent < 0)
        return false;
    char name[NAME_SIZE];
    entry_name(name, key);
    int file = open_private(parent, name, O_NOFOLLOW);
    bool found = file >= 0 && files_read(object, file);
    if (found)
        (void)futimens(file, NULL);
    files_close(file);
    files_close(parent);
    return found;
}

struct entry {
    const char *name;
    struct timespec used;
    off_t size;
};

static int is_entry(const struct dirent *file)
{
    size_t length = strlen(file->d_name);
    return length > SUFFIX_LENGTH && strcmp(file->d_name + length - SUFFIX_LENGTH, SUFFIX) == 0;
}

static int newest_first(const void *left, const void *right)
{
    struct timespec a = ((const struct entry *)left)->used;
    struct timespec b = ((const struct entry *)right)->used;
    if (a.tv_sec != b.tv_sec)
        return a.tv_sec > b.tv_sec ? -1 : 1;
    return (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

static void remove_oldest(int folder, struct dirent **files, int count, off_t incoming)
{
    struct entry *entries = count > 0 ? calloc((size_t)count, sizeof *entries) : NULL;
    if (!entries)
        return;
    for (int i = 0; i < count; i++) {
        struct stat status = {0};
        (void)fstatat(folder, files[i]->d_name, &status, AT_SYMLINK_NOFOLLOW);
        entries[i] = (struct entry){files[i]->d_name, status.st_mtim, status.st_size};
    }
    qsort(entries, (size_t)count, sizeof *entries, newest_first);
    off_t total = incoming;
    for (int i = 0; i < count; i++) {
        total += entries[i].size;
        if (i + 1 >= CACHE_MAX_ENTRIES || total > CACHE_MAX_BYTES)
            (void)unlinkat(folder, entries[i].name, 0);
    }
    free(entries);
}

static void make_room(int folder, off_t incoming)
{
    struct dirent **files = NULL;
    int count = scandirat(folder, ".", &files, is_entry, NULL);
    remove_oldest(folder, files, count, incoming);
    for (int i = 0; i < count; i++)
        free(files[i]);
    free(files);
}

void cache_write(const char *folder, struct native_hash key, struct file_bytes object)
{
    char path[PATH_MAX];
    char draft[PATH_MAX];
    /* A draft has the suffix too, so one that a crash leaves behind ages out. */
    if (object.size > CACHE_MAX_BYTES || !folder_path(path, folder) ||
        !files_path(draft, "%s/draft-XXXXXX" SUFFIX, path))
        return;
    int parent = make_and_open(path);
    if (parent < 0)
        return;
    make_room(parent, (off_t)object.size);

    char name[NAME_SIZE];
    entry_name(name, key);
    int file = mkostemps(draft, SUFFIX_LENGTH, O_CLOEXEC);
    if (file >= 0 && (!files_append(file, object.data, object.size) ||
                      renameat(AT_FDCWD, draft, parent, name) != 0))
        (void)unlink(draft);
    files_close(file);
    files_close(parent);
}
