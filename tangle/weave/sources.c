/* Pages of whole files: those tangled from a chapter, and the runtime's headers. */
#include "base/kit.h"
#include "weave/internal.h"

#include <string.h>

const char *sources_page(Weaver *weaver)
{
    return pool_printf(weaver->pool, "files/%s.html", weaver->page->chapter->slug);
}

/* The command that built a source file's program or library on some device, or else the one that
 * serves when there is no lesson.mk. NULL if the file is not built by itself. */
static const char *build_command(Weaver *weaver, const TangledFile *file)
{
    char *stem = pool_take(weaver->pool, g_path_get_basename(file->path));
    bool is_cpp = g_str_has_suffix(stem, ".cpp");
    if (!is_cpp && !g_str_has_suffix(stem, ".c"))
        return NULL;
    *strrchr(stem, '.') = '\0';
    EACH (Results, results, weaver->site->edition->views) {
        const LessonRecord *lesson = view_lesson(results, file->chapter);
        if (!lesson)
            continue;
        const char *command = g_hash_table_lookup(lesson->commands, stem);
        if (!command)
            command =
                g_hash_table_lookup(lesson->commands, pool_printf(weaver->pool, "lib%s.so", stem));
        if (command)
            return command;
    }
    if (is_cpp || !strstr(file->text->str, "main("))
        return NULL;
    const char *kit = weaver->site->edition->kit;
    return pool_printf(weaver->pool,
                       "cc -std=c11 -O2 -I%s/runtime -o %s %s %s/runtime/*.c%s -lOpenCL -lm", kit,
                       stem, file->path, kit,
                       strstr(file->text->str, "\"picture.h\"")
                           ? pool_printf(weaver->pool, " %s/runtime/picture/picture.c", kit)
                           : "");
}

/* `command` may be NULL. */
static void put_whole_file(Weaver *weaver, const char *path, const char *text, const char *language,
                           const char *command)
{
    GString *outer = capture_begin(weaver);
    put_code(weaver, text, language, NULL);
    const char *code = capture_end(weaver, outer);
    PUT(weaver, "file-heading", "path", path);
    if (command)
        PUT(weaver, "file-command", "command", command);
    PUT(weaver, "file-listing", "name", strrchr(path, '/') + 1, "code", code);
}

void sources_weave_files(Weaver *weaver)
{
    const Page *page = weaver->page;
    weaver->root = "../../";
    weaver->shows_results = false;
    GString *outer = capture_begin(weaver);
    EACH (TangledFile, file, page->chapter->files)
        PUT(weaver, "outline-entry", "level", "2", "anchor", file->path, "text",
            strrchr(file->path, '/') + 1);
    const char *entries = capture_end(weaver, outer);
    outer = capture_begin(weaver);
    EACH (TangledFile, file, page->chapter->files)
        put_whole_file(weaver, file->path, file->text->str, file->language,
                       build_command(weaver, file));
    const char *text = capture_end(weaver, outer);
    outer = capture_begin(weaver);
    PUT(weaver, "files", "title", page->title, "heading", WORDS(weaver, "files", NULL), "intro",
        WORDS(weaver, "files-intro", NULL), "href",
        pool_printf(weaver->pool, "../%s.html", page->chapter->slug), "outline", entries, "text",
        text);
    pages_write_framed(weaver, sources_page(weaver), WORDS(weaver, "files", NULL),
                       capture_end(weaver, outer));
}

void sources_weave_runtime(Weaver *weaver)
{
    static const char *const headers[] = {"runtime/lesson.h", "runtime/host.h", "runtime/harness.h",
                                          "runtime/answer.h", "runtime/picture.h"};
    GString *entries = pool_string(weaver->pool), *text = pool_string(weaver->pool);
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        weaver->out = entries;
        PUT(weaver, "outline-entry", "level", "2", "anchor", headers[i], "text",
            strrchr(headers[i], '/') + 1);
        weaver->out = text;
        put_whole_file(weaver, headers[i], kit_text(headers[i]), "c", NULL);
    }
    const char *heading = WORDS(weaver, "runtime", NULL);
    GString *outer = capture_begin(weaver);
    PUT(weaver, "files", "title", weaver->page->title, "heading", heading, "intro",
        WORDS(weaver, "runtime-intro", NULL), "href",
        site_href(weaver, weaver->page->chapter, NULL), "outline", entries->str, "text", text->str);
    pages_write_framed(weaver, "tools/runtime.html", heading, capture_end(weaver, outer));
}
