#include "base/write.h"

#include <errno.h>
#include <sys/resource.h>
#include <unistd.h>

bool write_may_reach(uint64_t size)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0)
        return false;
    if (size > limit.rlim_cur)
        errno = EFBIG;
    return size <= limit.rlim_cur;
}

bool write_at(int file, uint64_t place, const void *bytes, size_t length)
{
    if (!write_may_reach(place + length))
        return false;
    for (size_t done = 0; done < length;) {
        ssize_t count = TEMP_FAILURE_RETRY(
            pwrite(file, (const char *)bytes + done, length - done, (off_t)(place + done)));
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return true;
}
