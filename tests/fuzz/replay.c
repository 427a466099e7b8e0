/* Stands in for libFuzzer where there is none: runs a target on the files that it is given. */
#include <stdio.h>

#include "splice.h"

/* Only so that the mutators link. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t limit)
{
    (void)data;
    (void)limit;
    return size;
}

int main(int argc, char **argv)
{
    REQUIRE(argc > 1, "no inputs");
    for (int i = 1; i < argc; i++) {
        g_autofree char *data = NULL;
        size_t size = 0;
        REQUIRE(g_file_get_contents(argv[i], &data, &size, NULL), "cannot read %s", argv[i]);
        fprintf(stderr, "%s\n", argv[i]);
        LLVMFuzzerTestOneInput((const uint8_t *)data, size);
    }
    return 0;
}
