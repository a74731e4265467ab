/* The project command. */
#include "project/project.h"
#include "base/files.h"
#include "cli/commands.h"

#include <stdio.h>
#include <stdlib.h>

int command_project(const Options *options)
{
    if (!options->argument || !options->to)
        die("name a lesson and a new folder, as in: make project NAME=sort TO=../my-sort");
    g_autofree char *folder = g_str_has_prefix(options->to, "~/")
                                  ? g_build_filename(g_get_home_dir(), options->to + 2, NULL)
                                  : g_strdup(options->to);
    command_require_empty(folder);
    g_autoptr(Book) book = open_book(NULL);
    if (!book)
        return EXIT_FAILURE;
    const Chapter *chapter = g_hash_table_lookup(book->by_slug, options->argument);
    if (!chapter) {
        mistakes_add_unknown_key(book->mistakes, (Place){"chapters", 1}, "lesson",
                                 options->argument, book->by_slug);
        mistakes_report(book->mistakes);
        return EXIT_FAILURE;
    }
    if (chapter->runs->len == 0)
        die("the chapter \"%s\" runs no program", chapter->slug);
    project_write(book, chapter, &options->run, folder);
    g_autofree char *quoted = g_shell_quote(folder);
    printf("Wrote the project. Its README.md lists the programs. Build them with: make -C %s\n",
           quoted);
    return EXIT_SUCCESS;
}
