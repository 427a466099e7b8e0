/* libFuzzer's mutator for inputs whose other parts only set the stage for the last. */
#include "splice.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t limit, unsigned seed)
{
    enum { LONGEST = 128 };
    (void)seed;
    struct input input;
    input_split(&input, data, size);
    size_t length = input.count > 0 ? input.parts[input.count - 1].length : size;
    size_t start = size - length;
    input_free(&input);
    return start + LLVMFuzzerMutate(data + start, length, MIN(MAX(length, LONGEST), limit - start));
}
