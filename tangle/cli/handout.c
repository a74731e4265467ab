/* The handout command. It publishes a second book from the students' own sources, so that no page,
 * index, archive or module can hold what those lack. */
#include "handout/handout.h"
#include "base/files.h"
#include "base/kit.h"
#include "cli/commands.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define HANDOUT "build/handout"
/* Its build/ stays, and so do the modules in it. */
#define WORKSHOP "build/workshop"

static void enter(const char *folder)
{
    if (chdir(folder) != 0)
        die("cannot enter %s: %s", folder, g_strerror(errno));
}

/* Moves all but build/ out of the workshop: into `folder`, or with NULL into nothing. */
static void empty_workshop(const char *folder)
{
    g_autoptr(GPtrArray) names = files_list(WORKSHOP);
    EACH (char, name, names) {
        g_autofree char *from = g_build_filename(WORKSHOP, name, NULL);
        g_autofree char *to = folder ? g_build_filename(folder, name, NULL) : NULL;
        if (g_str_equal(name, "build"))
            continue;
        if (to)
            files_move(from, to);
        else
            files_remove(from);
    }
}

static bool publish_in_workshop(const Options *options, const Withheld *withheld, bool has_archive)
{
    g_autofree char *root = g_get_current_dir();
    g_autofree char *kit = g_canonicalize_filename(options->run.kit, NULL);
    enter(WORKSHOP);
    handout_trim_recordings(withheld);
    g_autoptr(GPtrArray) sources = files_list(".");
    EACH (char, name, sources)
        if (g_str_equal(name, "build"))
            g_ptr_array_remove_index(sources, name_index);
    g_ptr_array_add(sources, NULL);
    files_link(kit, "build/kit");
    bool is_published = command_publish_with(&(Options){.run = {.kit = "build/kit"}},
                                             has_archive ? (char **)sources->pdata : NULL);
    enter(root);
    return is_published;
}

int command_handout(const Options *options)
{
    g_autoptr(Book) book = open_book(NULL);
    if (!book)
        return EXIT_FAILURE;
    g_auto(GStrv) sources = command_sources();
    Withheld withheld = handout_withhold(book);
    empty_workshop(NULL);
    if (!handout_gather(&withheld, sources, WORKSHOP) ||
        !publish_in_workshop(options, &withheld, sources))
        return EXIT_FAILURE;
    files_remove(HANDOUT);
    empty_workshop(HANDOUT);
    files_write_text(HANDOUT "/index.html", kit_text("theme/handout.html"));
    puts("Give students the folder " HANDOUT "/. They open its index.html.");
    return EXIT_SUCCESS;
}
