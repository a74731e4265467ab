/* Copies a lesson and all that it uses, at the paths that its code names. */
#include "project/project.h"
#include "base/files.h"
#include "base/fill.h"
#include "base/kit.h"
#include "extract/extract.h"

#include <stdio.h>
#include <string.h>

static GPtrArray *find_targets(Book *book, const Chapter *chapter, const RunOptions *options)
{
    g_auto(Outcome) outcome = run_describe_programs(options, chapter);
    if (!process_succeeded(&outcome))
        die("cannot read %s/lesson.mk:\n%s", chapter->folder, outcome.output);
    GPtrArray *targets = pool_array(book->pool);
    g_auto(GStrv) lines = g_strsplit(outcome.output, "\n", -1);
    qsort(lines, g_strv_length(lines), sizeof *lines, files_compare_names);
    for (char **line = lines; *line; line++) {
        char **fields =
            pool_keep(book->pool, g_strsplit(*line, "|", -1), (GDestroyNotify)g_strfreev);
        if (g_strv_length(fields) != 6 || !g_str_equal(fields[0], "target"))
            continue;
        Target *target = POOL_NEW(book->pool, Target);
        *target = (Target){fields[1], fields[2], g_strstrip(fields[3]), g_strstrip(fields[4]),
                           *fields[5]};
        g_ptr_array_add(targets, target);
    }
    return targets;
}

static void copy_file(const Project *project, const char *path, const char *folder)
{
    g_autofree char *to = g_build_filename(folder, path, NULL);
    size_t size = 0;
    g_autofree char *bytes = files_must_read(path, &size);
    const TangledFile *file = g_hash_table_lookup(project->book->files, path);
    g_autofree char *heading = file ? extract_heading(file) : NULL;
    /* The heading says to edit the chapter instead, which no longer holds. */
    if (heading) {
        g_autofree char *text =
            g_strdup_printf("%.*s From the lesson \"%s\".%s", (int)strcspn(heading, " "), heading,
                            file->chapter->slug, bytes + strlen(heading));
        files_write_text(to, text);
    } else {
        files_write(to, bytes, size);
    }
}

static bool is_embedded(const char *path)
{
    if (!g_str_has_prefix(path, "kernels/") &&
        g_regex_match_simple("\\.([ch](pp)?|mk)$", path, 0, 0))
        return false;
    if (!strpbrk(path, "\"'`$&*()[];:<>?|\\%=\t\n"))
        return true;
    printf("%s is copied but not embedded, since Make cannot take its name\n", path);
    return false;
}

static const char *list_runs(const Project *project)
{
    GString *text = pool_string(project->book->pool);
    EACH (Run, run, project->chapter->runs) {
        if (run->expect != EXPECT_PASS || run->under != UNDER_DEVICE)
            continue;
        EACH (Step, step, run->steps) {
            for (char **setting = run->env; setting && *setting; setting++) {
                g_autofree char *value = g_shell_quote(strchr(*setting, '=') + 1);
                g_string_append_printf(text, "%.*s=%s ", (int)strcspn(*setting, "="), *setting,
                                       value);
            }
            g_string_append_printf(text, "build/bin/%s/%s\n", project->chapter->slug,
                                   step->command);
        }
    }
    return text->str;
}

static void write_in(const char *folder, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    files_write_text(path, text);
}

void project_write(Book *book, const Chapter *chapter, const RunOptions *options,
                   const char *folder)
{
    Pool *pool = book->pool;
    Project project = {book, chapter, find_targets(book, chapter, options), pool_array(pool)};
    bool uses_pictures = false;
    EACH (char, path, chapter->uses) {
        const TangledFile *file = g_hash_table_lookup(book->files, path);
        uses_pictures |= file && strstr(file->text->str, "picture.h");
        if (!g_str_has_suffix(path, "/lesson.mk"))
            copy_file(&project, path, folder);
        if (is_embedded(path))
            g_ptr_array_add(project.embedded, path);
    }
    EACH (char, path, chapter->uses_here)
        if (g_str_has_prefix(path, "downloads/"))
            copy_file(&project, path, folder);
    kit_copy("runtime", pool_printf(pool, "%s/runtime", folder));
    files_remove(pool_printf(pool, "%s/runtime/probe", folder));
    if (!uses_pictures)
        files_remove(pool_printf(pool, "%s/runtime/picture", folder));
    write_in(folder, "embed.c", kit_text("starter/project/embed.c"));
    write_in(folder, ".gitignore", "/build/\n");
    write_in(folder, "Makefile", project_makefile(&project));
    write_in(folder, "CMakeLists.txt", project_cmake_lists(&project));
    write_in(folder, "README.md",
             pool_take(pool,
                       FILL_TEXT(kit_text("starter/project/README.md"), "title",
                                 book_first_page(chapter)->title, "slug", chapter->slug, "book",
                                 book_first_page(book->landing)->title, "runs", list_runs(&project),
                                 "also", uses_pictures ? ", and stb's headers (libstb-dev)" : "")));
}
