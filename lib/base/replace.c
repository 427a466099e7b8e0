#include "base/replace.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/write.h"

static bool path_fits(int length)
{
    if (length >= PATH_MAX)
        errno = ENAMETOOLONG;
    return length < PATH_MAX;
}

/* mkstemp would give a new file mode 0600 whatever the umask. */
static FILE *create_beside_target(struct draft *draft)
{
    int folder_length = (int)(basename(draft->target) - draft->target);
    for (unsigned attempt = 0;; attempt++) {
        int length = snprintf(draft->path, PATH_MAX, "%.*s.libst-%ld-%u.tmp", folder_length,
                              draft->target, (long)getpid(), attempt);
        FILE *stream = path_fits(length) ? fopen(draft->path, "wbxe") : NULL;
        if (stream)
            return stream;
        draft->path[0] = '\0';
        if (errno != EEXIST)
            return NULL;
    }
}

FILE *draft_open(struct draft *draft, const char *path)
{
    draft->path[0] = '\0';
    struct stat old;
    if (stat(path, &old) != 0) {
        bool fits = path_fits(snprintf(draft->target, PATH_MAX, "%s", path));
        return fits ? create_beside_target(draft) : NULL;
    }
    if (!S_ISREG(old.st_mode)) {
        errno = S_ISDIR(old.st_mode) ? EISDIR : ENOTSUP;
        return NULL;
    }

    /* Version control marks files that are not checked out so, and access() lets root pass. */
    if (!(old.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH))) {
        errno = EACCES;
        return NULL;
    }
    if (!realpath(path, draft->target) || access(draft->target, W_OK) != 0)
        return NULL;
    FILE *stream = create_beside_target(draft);
    if (stream)
        fchmod(fileno(stream), old.st_mode & ACCESSPERMS);
    return stream;
}

bool draft_commit(struct draft *draft)
{
    if (rename(draft->path, draft->target) != 0)
        return false;
    draft->path[0] = '\0';
    return true;
}

void draft_discard(struct draft *draft)
{
    if (draft->path[0])
        unlink(draft->path);
    draft->path[0] = '\0';
}

/* Without fsync a power cut could leave the new name on an empty file. */
static bool write_and_close(FILE *stream, const char *bytes, size_t length)
{
    bool written = write_at(fileno(stream), 0, bytes, length) && fsync(fileno(stream)) == 0;
    int reason = errno;
    bool closed = fclose(stream) == 0;
    if (!written)
        errno = reason;
    return written && closed;
}

st_status file_replace(const char *path, const char *bytes, size_t length, st_error *error)
{
    struct draft draft;
    FILE *stream = draft_open(&draft, path);
    if (stream && write_and_close(stream, bytes, length) && draft_commit(&draft))
        return ST_OK;
    int reason = errno;
    draft_discard(&draft);
    if (reason == ENOMEM)
        return error_no_memory(error);
    return error_set(error, ST_ERROR_IO, "cannot write '%s': %s", path, strerrordesc_np(reason));
}
