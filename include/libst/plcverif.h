/* PLCverif's requirement patterns, as the Agents4PLC benchmark writes them in JSON, turned into
 * properties. See docs/plcverif.md. */
#ifndef LIBST_PLCVERIF_H
#define LIBST_PLCVERIF_H

#include <libst/prove.h>

ST_BEGIN_DECLS

/* One pattern, as a property for st_prove(). */
typedef struct st_requirement {
    const char *description; /* may be empty */
    const char *entry;       /* its `entry_point`, or NULL */
    st_property property;

    /* NULL, or why it is malformed; `property` then means nothing. Whether a condition fits a
     * program shows only when it is compiled. */
    const char *problem;
} st_requirement;

/* The patterns in the order of the text. It owns all that it points to. */
typedef struct st_requirements {
    const st_requirement *items;
    size_t count;
} st_requirements;

/* Reads one task, its list of properties, or one property. Any other text is ST_ERROR_FORMAT. A
 * task may have no properties. Release *out with st_requirements_free(). */
ST_API st_status st_plcverif_read(st_requirements **out, const char *json, size_t length,
                                  st_error *error);
ST_API void st_requirements_free(st_requirements *requirements);

ST_END_DECLS

#endif
