/* Two hash tables whose chains run through the files. A name_map would not do: file names heed
 * case, and files come and go. */
#include "project/file_list.h"

#include <stdlib.h>

#include "project/state.h"

struct file_bucket {
    struct project_file *by_name, *by_identity;
};

int file_identity_compare(const void *left, const void *right)
{
    const struct file_identity *a = left;
    const struct file_identity *b = right;
    if (a->inode != b->inode)
        return a->inode < b->inode ? -1 : 1;
    return a->device < b->device ? -1 : a->device > b->device;
}

/* These two return the link that points to the match, or the empty one at the end of its chain. */
static struct project_file **name_link(const struct file_list *list, const char *name)
{
    struct project_file **link = &list->buckets[name_of(name).hash % list->capacity].by_name;
    while (*link && strcmp((*link)->name, name) != 0)
        link = &(*link)->next_by_name;
    return link;
}

static struct project_file **identity_link(const struct file_list *list,
                                           const struct file_identity *identity)
{
    uint64_t hash = identity->inode * UINT64_C(0x9E3779B97F4A7C15) >> 32;
    struct project_file **link = &list->buckets[hash % list->capacity].by_identity;
    while (*link && file_identity_compare(&(*link)->identity, identity) != 0)
        link = &(*link)->next_by_identity;
    return link;
}

struct project_file *file_list_find(const struct file_list *list, const char *name,
                                    const struct file_identity *identity)
{
    if (list->count == 0)
        return NULL;
    struct project_file *file = *name_link(list, name);
    return file || !identity ? file : *identity_link(list, identity);
}

static void link_file(struct file_list *list, struct project_file *file)
{
    file->next_by_name = NULL;
    file->next_by_identity = NULL;
    *name_link(list, file->name) = file;
    if (file->identity.inode != 0)
        *identity_link(list, &file->identity) = file;
}

static bool grow(struct file_list *list)
{
    uint32_t capacity = list->capacity > 0 ? list->capacity * 4 : 4;
    struct project_file **items =
        reallocarray(list->items, capacity, sizeof(struct project_file *));
    if (!items)
        return false;
    list->items = items;
    struct file_bucket *buckets = calloc(capacity, sizeof *buckets);
    if (!buckets)
        return false;

    free(list->buckets);
    list->buckets = buckets;
    list->capacity = capacity;
    for (uint32_t i = 0; i < list->count; i++)
        link_file(list, items[i]);
    return true;
}

bool file_list_refresh(struct file_list *list, const struct stat *status)
{
    struct timespec changed = status->st_ctim;
    if (changed.tv_sec < list->identified.tv_sec ||
        (changed.tv_sec == list->identified.tv_sec && changed.tv_nsec < list->identified.tv_nsec))
        return false;

    /* Files are stamped by this clock, which lags behind the precise one. */
    clock_gettime(CLOCK_REALTIME_COARSE, &list->identified);
    if (list->capacity == 0)
        return true;
    for (uint32_t i = 0; i < list->capacity; i++)
        list->buckets[i].by_identity = NULL;
    for (uint32_t i = 0; i < list->count; i++) {
        struct project_file *file = list->items[i];
        struct stat now;
        bool is_on_disk = file->identity.inode != 0 && stat(file->name, &now) == 0;
        struct file_identity identity = {is_on_disk ? now.st_dev : 0, is_on_disk ? now.st_ino : 0};
        struct project_file **link = identity_link(list, &identity);
        file->identity = *link ? (struct file_identity){0} : identity;
        file->next_by_identity = NULL;
        if (file->identity.inode != 0)
            *link = file;
    }
    return true;
}

bool file_list_append(struct file_list *list, struct project_file *file)
{
    if (list->count == list->capacity && !grow(list))
        return false;
    file->source.file = list->count;
    list->items[list->count++] = file;
    link_file(list, file);
    return true;
}

void file_list_remove(struct file_list *list, struct project_file *file)
{
    *name_link(list, file->name) = file->next_by_name;
    if (file->identity.inode != 0)
        *identity_link(list, &file->identity) = file->next_by_identity;
    list->count--;
    for (uint32_t i = file->source.file; i < list->count; i++) {
        list->items[i] = list->items[i + 1];
        list->items[i]->source.file = i;
    }
}

void file_list_free(struct file_list *list)
{
    free(list->items);
    free(list->buckets);
}
