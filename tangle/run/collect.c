/* Gathers what a run left in its scratch folder: the file "results", with one JSON object a line,
 * and pictures. */
#include "base/files.h"
#include "results_json.h"
#include "run/internal.h"

#include <glib/gstdio.h>
#include <string.h>

enum { MAX_FILE_MIB = 16 };

static const char *collect_values(Pool *pool, const char *text, RunRecord *record)
{
    for (const char *line = text; *line; line += strspn(line, "\n")) {
        size_t length = strcspn(line, "\n");
        g_autoptr(json_t) json = json_loadb(line, length, 0, NULL);
        Value *value = results_value_from_json(pool, json);
        if (!value)
            return "a line of its results is not a JSON object with a name";
        g_ptr_array_add(record->values, value);
        line += length;
    }
    return NULL;
}

static void collect_picture(Pool *pool, RunRecord *record, const char *name, const char *data,
                            size_t size)
{
    Picture *picture = POOL_NEW(pool, Picture);
    *picture = (Picture){pool_take(pool, g_utf8_make_valid(name, -1)),
                         pool_take(pool, g_base64_encode((const guchar *)data, size))};
    g_ptr_array_add(record->pictures, picture);
}

const char *collect_scratch(Pool *pool, const char *scratch, RunRecord *record)
{
    g_autoptr(GPtrArray) names = files_list(scratch);
    EACH (char, name, names) {
        bool is_picture = g_str_has_suffix(name, ".png") || g_str_has_suffix(name, ".jpg");
        if (!is_picture && !g_str_equal(name, "results"))
            continue;
        const char *path = pool_printf(pool, "%s/%s", scratch, name);
        GStatBuf status;
        if (g_stat(path, &status) != 0 || !S_ISREG(status.st_mode))
            continue;
        if (status.st_size > MAX_FILE_MIB << 20)
            return pool_printf(pool, "its file \"%s\" is over the limit of %d MiB", name,
                               MAX_FILE_MIB);
        size_t size = 0;
        g_autofree char *data = files_read(path, &size);
        const char *problem = NULL;
        if (data && is_picture)
            collect_picture(pool, record, name, data, size);
        else if (data && (problem = collect_values(pool, data, record)))
            return problem;
    }
    return NULL;
}
