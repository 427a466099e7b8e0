/* TwinCAT's XML, PLCopen XML and the exports of CODESYS and TIA Portal, and every way from their ST
 * back into the file. */
#include "tools.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input;
    input_split(&input, data, size);
    st_project *project = input_project(&input);
    REQUIRE_OK(st_project_check(project, NULL));
    require_sound_diags(project);
    try_index(project, &input.random);
    try_format(project, &input.random);
    st_project_free(project);
    input_free(&input);
    return 0;
}
