/* What a job asks of the bridge, once its request has been checked. */
#ifndef AGENT_BRIDGE_ORDER_H
#define AGENT_BRIDGE_ORDER_H

#include "base/util.h"

typedef struct order {
    char *id;
    bool compiles;
    bool is_standalone; /* its artifacts are a whole project, apart from the one that is open */
    cJSON *artifacts;   /* the manifest's, in the order to import them */
    GHashTable *files;  /* from filename to text; NULL unless it imports */
    char *folder;       /* the project to open first, or NULL; the caller sets it */
} order_t;

struct order *order_read(const cJSON *request, GError **error);
void order_free(struct order *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(order_t, order_free)

#endif
