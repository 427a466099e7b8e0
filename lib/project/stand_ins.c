/* The names that the analysis is to take others for. */
#include <stdlib.h>

#include "project/state.h"

static struct name copy_name(char **cursor, const char *text)
{
    size_t length = strlen(text);
    *cursor = mempcpy(*cursor, text, length);
    return name_make(*cursor - length, length);
}

st_status st_project_set_stand_ins(st_project *project, const st_stand_in *stand_ins, size_t count,
                                   st_error *error)
{
    size_t size = count * sizeof(struct stand_in);
    for (size_t i = 0; i < count; i++)
        size += strlen(stand_ins[i].name) + strlen(stand_ins[i].replacement);
    struct stand_in *copies = malloc(size + 1);
    if (!copies)
        return error_no_memory(error);
    char *text = (char *)(copies + count);
    for (size_t i = 0; i < count; i++) {
        copies[i].name = copy_name(&text, stand_ins[i].name);
        copies[i].replacement = copy_name(&text, stand_ins[i].replacement);
    }
    if (count > 0 || project->options.stand_in_count > 0)
        project_forget_check(project);
    free((void *)project->options.stand_ins);
    project->options.stand_ins = copies;
    project->options.stand_in_count = (uint32_t)count;
    return ST_OK;
}
