#include "base/pool.h"

typedef struct {
    void *thing;
    GDestroyNotify destroy;
} Kept;

struct Pool {
    GArray *kept;
};

Pool *pool_new(void)
{
    Pool *pool = g_new(Pool, 1);
    pool->kept = g_array_new(FALSE, FALSE, sizeof(Kept));
    return pool;
}

Pool *pool_lasting(void)
{
    static Pool *pool;
    return pool ? pool : (pool = pool_new());
}

void pool_free(Pool *pool)
{
    for (guint i = pool->kept->len; i-- > 0;) {
        Kept kept = g_array_index(pool->kept, Kept, i);
        kept.destroy(kept.thing);
    }
    g_array_unref(pool->kept);
    g_free(pool);
}

void *pool_keep(Pool *pool, void *thing, GDestroyNotify destroy)
{
    Kept kept = {thing, destroy};
    if (thing)
        g_array_append_val(pool->kept, kept);
    return thing;
}

char *pool_take(Pool *pool, char *text)
{
    return pool_keep(pool, text, g_free);
}

char *pool_copy(Pool *pool, const char *text)
{
    return pool_take(pool, g_strdup(text));
}

char *pool_printf(Pool *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return pool_take(pool, text);
}

static void free_string(void *string)
{
    g_string_free(string, TRUE);
}

GString *pool_string(Pool *pool)
{
    return pool_keep(pool, g_string_new(NULL), free_string);
}

GPtrArray *pool_array(Pool *pool)
{
    return pool_keep(pool, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

GHashTable *pool_table(Pool *pool)
{
    return pool_keep(pool, g_hash_table_new(g_str_hash, g_str_equal),
                     (GDestroyNotify)g_hash_table_unref);
}
