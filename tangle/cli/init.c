/* Starts a new book, and gives a book the runtime, Make rules and manual that match this clbook. */
#include "author/author.h"
#include "base/files.h"
#include "base/fill.h"
#include "base/kit.h"
#include "cli/commands.h"
#include "read/read.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>

int command_kit(const Options *options)
{
    (void)options;
    static const char *const folders[] = {"base", "engine", "judge", "make", "runtime", "sim"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *destination = g_build_filename("build/kit", folders[i], NULL);
        kit_copy(folders[i], destination);
    }
    return EXIT_SUCCESS;
}

int command_manual(const Options *options)
{
    const char *folder = options->argument ? options->argument : "build/manual";
    if (options->argument)
        command_require_empty(folder);
    kit_copy("docs", folder);
    printf("The manual is in %s/. To write a book, begin with authoring.md.\n", folder);
    return EXIT_SUCCESS;
}

/* This program's path, quoted for the shell and then for Make. */
static char *own_path_for_make(const char *program)
{
    g_autofree char *found = g_find_program_in_path(program);
    g_autofree char *path = g_canonicalize_filename(found ? found : program, NULL);
    g_autofree char *quoted = g_shell_quote(path);
    GString *text = g_string_new(quoted);
    g_string_replace(text, "$", "$$", 0);
    g_string_replace(text, "#", "\\#", 0);
    return g_string_free(text, FALSE);
}

/* The starter's two languages agree, so `make translations` begins with nothing to list. */
static void mark_starter(const char *folder)
{
    if (g_chdir(folder) != 0)
        die("cannot enter %s", folder);
    g_autoptr(Book) book = book_new();
    read_book(book);
    author_mark_translations(book, book->landing, NULL, NULL);
    EACH (Chapter, chapter, book->chapters)
        author_mark_translations(book, chapter, NULL, NULL);
}

void command_require_empty(const char *folder)
{
    g_autoptr(GPtrArray) present = files_list(folder);
    EACH (char, name, present)
        if (!files_is_litter(name) || g_str_equal(name, ".gitignore") ||
            g_str_equal(name, ".github"))
            die("%s is not empty: it holds %s", folder, name);
}

int command_init(const Options *options)
{
    const char *folder = options->argument;
    if (!folder)
        die("name the new book's folder, as in: clbook init my-book");
    command_require_empty(folder);

    g_autofree char *chapters = g_build_filename(folder, "chapters", NULL);
    kit_copy("starter/chapters", chapters);
    static const char *const files[][2] = {{"starter/gitignore", ".gitignore"},
                                           {"starter/README.md", "README.md"},
                                           {"starter/pages.yml", ".github/workflows/pages.yml"}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_build_filename(folder, files[i][1], NULL);
        kit_copy_file(files[i][0], path);
    }
    g_autofree char *clbook = own_path_for_make(options->program);
    g_autofree char *rules = FILL_TEXT(kit_text("starter/Makefile"), "clbook", clbook);
    g_autofree char *makefile = g_build_filename(folder, "Makefile", NULL);
    files_write_text(makefile, rules);

    mark_starter(folder);
    g_autofree char *quoted = g_shell_quote(folder);
    printf("Started a book in %s. Build it with: make -C %s\n", folder, quoted);
    return EXIT_SUCCESS;
}
