#include "native/files.h"

#include <errno.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/write.h"

static bool fail(int reason)
{
    errno = reason;
    return false;
}

bool files_path(char out[PATH_MAX], const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(out, PATH_MAX, format, arguments);
    va_end(arguments);
    return (length >= 0 && length < PATH_MAX) || fail(ENAMETOOLONG);
}

int files_in_memory(const char *name)
{
    return memfd_create(name, MFD_CLOEXEC);
}

bool files_read(struct file_bytes *out, int file)
{
    *out = (struct file_bytes){0};
    struct stat status;
    if (fstat(file, &status) != 0)
        return false;
    if (!S_ISREG(status.st_mode))
        return fail(EINVAL);
    size_t size = (size_t)status.st_size;
    uint8_t *data = malloc(size + 1);
    if (!data)
        return fail(ENOMEM);
    ssize_t count = pread(file, data, size, 0);
    if (count < 0) {
        free(data);
        return false;
    }
    data[count] = 0;
    *out = (struct file_bytes){data, (size_t)count};
    return true;
}

bool files_append(int file, const void *bytes, size_t size)
{
    off_t end = lseek(file, 0, SEEK_END);
    return end >= 0 && write_at(file, (uint64_t)end, bytes, size);
}

void files_close(int file)
{
    int reason = errno;
    if (file >= 0)
        close(file);
    errno = reason;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    (void)remove(path);
    return 0;
}

void files_remove_folder(const char *path)
{
    enum { OPEN_FOLDERS = 4 };
    (void)nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

st_status files_error(st_error *error, const char *what, const char *object)
{
    if (errno == ENOMEM)
        return error_no_memory(error);
    return error_set(error, ST_ERROR_ENGINE, "cannot %s %s: %s", what, object,
                     strerrordesc_np(errno));
}
