/* The state of st_project_add_path(), for the two files that do its work. */
#ifndef LIBST_PROJECT_LOADER_H
#define LIBST_PROJECT_LOADER_H

#include "base/read.h"
#include "project/manifest.h"
#include "project/state.h"

struct loader {
    st_project *project;
    st_error *error;
    struct manifest manifest; /* zeroed unless the PATH has a project file */
    size_t found;             /* sources met, new or not */
    bool has_refreshed;       /* the files' identities, which once for a PATH is enough */

    /* By number, the files from earlier PATHs that the project file gives a dialect. */
    uint32_t earlier_count;
    bool *listed;
};

/* The file that the project has by that name or identity, or NULL. */
struct project_file *loader_find(struct loader *loader, const struct open_file *file);

/* Reads the file and appends it as `name`. `identity` is NULL for a second copy. */
st_status loader_add(struct project_file **out, struct loader *loader, const struct open_file *file,
                     const char *name, const struct file_identity *identity);

/* Reads the sources that a .plcproj lists. Those that are not there are left to the check. */
st_status loader_add_members(struct loader *loader, struct project_file *listing_file);

static inline struct file_identity identity_of(const struct open_file *file)
{
    return (struct file_identity){file->status.st_dev, file->status.st_ino};
}

#endif
