/* Compiled objects kept between runs. The cache is only ever a saving, so nothing here fails: what
 * cannot be read is a miss, and what cannot be written is dropped. */
#ifndef LIBST_NATIVE_CACHE_H
#define LIBST_NATIVE_CACHE_H

#include "native/abi.h"
#include "native/files.h"

/* Past either bound, the entries used longest ago go. */
enum { CACHE_MAX_ENTRIES = 1024, CACHE_MAX_BYTES = 128 << 20 };

/* `folder` is NULL for the default. The object's seal has yet to be checked. */
bool cache_read(struct file_bytes *object, const char *folder, struct native_hash key);
void cache_write(const char *folder, struct native_hash key, struct file_bytes object);

/* Tells others that this key is being compiled, until *claim is closed; it may be -1. False if
 * another has told so first. */
bool cache_claim(int *claim, const char *folder, struct native_hash key);

#endif
