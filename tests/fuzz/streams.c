/* Standard input and output as files in memory, for readers that are programs. */
#include <glib.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz.h"

static void redirect(int descriptor, const char *bytes, size_t length)
{
    int file = memfd_create("stream", 0);
    REQUIRE(pwrite(file, bytes, length, 0) == (ssize_t)length &&
                dup2(file, descriptor) == descriptor && close(file) == 0,
            "cannot redirect %d", descriptor);
}

void streams_replace(const char *input, size_t length)
{
    redirect(STDIN_FILENO, input, length);
    redirect(STDOUT_FILENO, "", 0);
    clearerr(stdin);
}

char *streams_output(size_t *length)
{
    char *output = NULL;
    REQUIRE(g_file_get_contents("/proc/self/fd/1", &output, length, NULL), "no output");
    return output;
}
