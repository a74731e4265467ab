/* A pool owns many things that all die together, so that their users need not free them. */
#ifndef CLBOOK_POOL_H
#define CLBOOK_POOL_H

#include <glib.h>
#include <stdbool.h>

typedef struct Pool Pool;

Pool *pool_new(void);
/* The one pool that lasts as long as the process. */
Pool *pool_lasting(void);
void pool_free(Pool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pool, pool_free)

/* Takes `thing`, which may be NULL, and returns it. */
void *pool_keep(Pool *pool, void *thing, GDestroyNotify destroy);

#define POOL_NEW(pool, Type) ((Type *)pool_keep(pool, g_new0(Type, 1), g_free))

/* Takes a string from g_malloc. */
char *pool_take(Pool *pool, char *text);
char *pool_copy(Pool *pool, const char *text);
char *pool_printf(Pool *pool, const char *format, ...) G_GNUC_PRINTF(2, 3);
GString *pool_string(Pool *pool);

/* Containers that do not own what they hold. The table's keys are strings. */
GPtrArray *pool_array(Pool *pool);
GHashTable *pool_table(Pool *pool);

/* Loops over a GPtrArray that holds no NULL, with `item##_index` counting. `break` works. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH(Type, item, array)                                                                    \
    for (guint item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                    \
        for (Type *item = NULL;                                                                    \
             item##_index < (array)->len && (item = (array)->pdata[item##_index]); item##_index++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
