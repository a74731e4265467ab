/* What the scripts in theme/workbook/ need of an edition: their words, and the playground. */
#include "base/kit.h"
#include "weave/internal.h"

#include <stdlib.h>

#define ENGINE "play/engine.js"

bool workbook_has(const Weaver *weaver, const char *file)
{
    GHashTable *files = weaver->site->edition->files;
    return files && g_hash_table_contains(files, file);
}

const char *workbook_class(const Weaver *weaver, const void *subject)
{
    GHashTable *playable = weaver->site->edition->playable;
    return playable && g_hash_table_contains(playable, subject) ? " playable" : "";
}

static const char *tool_path(Weaver *weaver, const char *name)
{
    return pool_printf(weaver->pool, "%s/tools/%s.html", weaver->edition_lang->code, name);
}

const char *workbook_playground(Weaver *weaver)
{
    if (!workbook_has(weaver, ENGINE))
        return "";
    GString *outer = capture_begin(weaver);
    put_code(weaver, kit_text("theme/playground.cl"), "opencl", NULL);
    const char *code = capture_end(weaver, outer);
    outer = capture_begin(weaver);
    PUT(weaver, "playground", "code", code, "root", weaver->root);
    return capture_end(weaver, outer);
}

static void put_link(Weaver *weaver, const char *path, const char *key)
{
    PUT(weaver, "tool-link", "href", pool_printf(weaver->pool, "%s%s", weaver->root, path), "body",
        WORDS(weaver, key, NULL));
}

const char *workbook_links(Weaver *weaver)
{
    GString *outer = capture_begin(weaver);
    if (workbook_has(weaver, ENGINE))
        put_link(weaver, tool_path(weaver, "playground"), "playground");
    put_link(weaver, tool_path(weaver, "runtime"), "runtime");
    if (workbook_has(weaver, BOOK_SOURCES))
        put_link(weaver, BOOK_SOURCES, "sources");
    return capture_end(weaver, outer);
}

static void write_words(Weaver *weaver)
{
    g_autoptr(json_t) words = json_object();
    GHashTableIter all;
    void *key = NULL;
    g_hash_table_iter_init(&all, words_english()->words);
    while (g_hash_table_iter_next(&all, &key, NULL))
        json_object_set_new(words, key, json_string(words_find(weaver->lang, key)));
    GString *outer = capture_begin(weaver);
    PUT(weaver, "trace", "command", "", "data", "", "sources", "", "rows", "");
    json_object_set_new(words, "player", json_string(capture_end(weaver, outer)));
    char *json = json_dumps(words, JSON_COMPACT | JSON_SORT_KEYS);
    g_string_printf(site_new_file(weaver->site, pool_printf(weaver->pool, "assets/words-%s.js",
                                                            weaver->lang->code)),
                    "window.clbookWords = %s;\n", json);
    free(json);
}

void workbook_weave(Weaver *weaver)
{
    weaver->lang = weaver->edition_lang;
    write_words(weaver);
    if (!workbook_has(weaver, ENGINE))
        return;
    GString *outer = capture_begin(weaver);
    PUT(weaver, "playground-page", "playground", workbook_playground(weaver));
    pages_write_framed(weaver, "tools/playground.html", WORDS(weaver, "playground", NULL),
                       capture_end(weaver, outer));
}
