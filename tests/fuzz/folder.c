/* The folder that holds an input's files, for readers that take a path. */
#include <ftw.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "fuzz.h"

static char *folder;

static int remove_below(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    (void)type;
    return place->level > 0 ? remove(path) : 0;
}

static void empty_folder(void)
{
    REQUIRE(nftw(folder, remove_below, 8, FTW_DEPTH | FTW_PHYS) == 0, "cannot empty %s", folder);
}

static void remove_folder(void)
{
    empty_folder();
    rmdir(folder);
}

bool part_has_any(const struct part *part, const char *const *texts)
{
    for (const char *run = part->text; run < part->text + part->length; run += strlen(run) + 1)
        for (const char *const *text = texts; *text; text++)
            if (strcasestr(run, *text))
                return true;
    return false;
}

/* A JSON string that starts at the root, has a step upwards, or hides either in an escape. */
static bool may_lead_outside(const struct part *part)
{
    static const char *const signs[] = {"\"/",  "\"\\\\", "\"\\/",  "../",     "..\\",
                                        "..\"", "\\u002", "\\u005", "\\u0000", NULL};
    static const char *const json[] = {".json", NULL}, *const twincat[] = {".plcproj", NULL};
    struct part name = {.text = (char *)part->name, .length = strlen(part->name)};
    return part_has_any(&name, twincat) || (part_has_any(&name, json) && part_has_any(part, signs));
}

bool input_write(const struct input *input)
{
    if (!folder) {
        folder = g_dir_make_tmp("libst-XXXXXX", NULL);
        REQUIRE(folder && chdir(folder) == 0 && atexit(remove_folder) == 0, "no folder");
        g_autofree char *cache = g_build_filename(folder, ".cache", NULL);
        g_setenv("XDG_CACHE_HOME", cache, true);
    }
    empty_folder();
    for (const struct part *part = input->parts; part < input->parts + input->count; part++) {
        if (may_lead_outside(part))
            return false;
        REQUIRE(g_file_set_contents_full(part->name, part->text, (gssize)part->length,
                                         G_FILE_SET_CONTENTS_NONE, 0600, NULL),
                "cannot write %s", part->name);
    }
    return true;
}
