/* A project's files in order, found by their exact name or by their identity on disk. The list
 * does not own them, and keeps each one's `source.file` equal to its place. */
#ifndef LIBST_PROJECT_FILE_LIST_H
#define LIBST_PROJECT_FILE_LIST_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/types.h>
#include <time.h>

/* Tells a file or folder on disk from every other, whatever it is called. */
struct file_identity {
    dev_t device;
    ino_t inode;
};

int file_identity_compare(const void *left, const void *right);

/* A zeroed list is empty. */
struct file_list {
    struct project_file **items;
    uint32_t count, capacity;
    struct file_bucket *buckets; /* `capacity` of them */
    struct timespec identified;  /* no identity was taken before this moment */
};

/* NULL if there is none. `identity` may be NULL. */
struct project_file *file_list_find(const struct file_list *list, const char *name,
                                    const struct file_identity *identity);

/* An editor saves by putting a new file in the old one's place, and the old identity may then go to
 * any other file. So if `status` is of a file that has changed since the identities were taken,
 * this takes them anew. Returns whether it did. */
bool file_list_refresh(struct file_list *list, const struct stat *status);

/* False without memory. */
bool file_list_append(struct file_list *list, struct project_file *file);
void file_list_remove(struct file_list *list, struct project_file *file);
void file_list_free(struct file_list *list);

#endif
