/* Grounding: the parts of a project that a requirement in plain words touches. */
#ifndef LIBST_GROUND_H
#define LIBST_GROUND_H

#include <libst/index.h>

ST_BEGIN_DECLS

/* The ranked matches of one requirement. See docs/grounding.md. */
typedef struct st_grounding st_grounding;

/* One match. It is borrowed from the grounding. */
typedef struct st_ground_item {
    const st_symbol *symbol; /* borrowed from the index */
    double score;            /* comparable only within one grounding */
    const char *text;        /* UTF-8 lines: its comment, its interface and a use */
    bool abridged;           /* only its heading fitted */
} st_ground_item;

/* The items' texts take at most `budget` bytes together. ST_ERROR_ARGUMENT if the requirement has
 * no words. Release *out with st_grounding_free(), before the index. */
ST_API st_status st_grounding_new(st_grounding **out, st_index *index, const char *requirement,
                                  size_t budget, st_error *error);
ST_API void st_grounding_free(st_grounding *grounding);

/* The best first. NULL past the last one. */
ST_API const st_ground_item *st_grounding_item(const st_grounding *grounding, size_t index);

/* How many further matches the budget had no room for. */
ST_API size_t st_grounding_omitted(const st_grounding *grounding);

ST_END_DECLS

#endif
