/* Has Pandoc write the manuscripts, all languages at once. WeasyPrint lays out its PDF, so both
 * formats are styled by the style sheets in theme/export/. */
#include "export/export.h"
#include "base/files.h"
#include "base/kit.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <stdio.h>

#define EXPORT_FOLDER "build/export"

static const struct {
    const char *suffix;
    const char *programs[3];
    const char *options[7];
} formats[] = {
    [PAPER_EPUB] = {"epub", {"pandoc"}, {"--to=epub3", "--css=theme/epub.css"}},
    [PAPER_PDF] = {"pdf",
                   {"pandoc", "weasyprint"},
                   {"--to=html5", "--pdf-engine=weasyprint", "--template=theme/pdf.html", "--toc",
                    "--css=theme/pdf.css", "--css=theme/formulas.css"}},
};

void export_check_programs(Paper format)
{
    for (const char *const *name = formats[format].programs; *name; name++) {
        g_autofree char *path = g_find_program_in_path(*name);
        if (!path)
            die("this needs %s, which \"make setup %s\" installs", *name, formats[format].suffix);
    }
}

static GSubprocess *start_pandoc(Pool *pool, const Book *book, Paper format, Lang lang,
                                 const char *output)
{
    const char *input = pool_printf(pool, "manuscript.%s.html", lang->code);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "pandoc", "--from=html-auto_identifiers", "--preserve-tabs",
                            "--wrap=none", "--mathml", "--toc-depth=2",
                            "--lua-filter=theme/markup.lua", "--css=theme/text.css", "--output",
                            output, input, NULL);
    g_strv_builder_addv(builder, (const char **)formats[format].options);
    if (book->look.styles)
        g_strv_builder_add(builder, "--css=own.css");
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
    g_subprocess_launcher_set_cwd(launcher, EXPORT_FOLDER);
    g_autoptr(GError) error = NULL;
    GSubprocess *pandoc = g_subprocess_launcher_spawnv(launcher, (const char *const *)argv, &error);
    if (!pandoc)
        die("cannot start Pandoc: %s", error->message);
    return pool_keep(pool, pandoc, g_object_unref);
}

/* Reading devices know no CSS variables, so the book's colour replaces the theme's in the text. */
static void copy_theme(Pool *pool, const char *colour)
{
    kit_copy("theme/export", EXPORT_FOLDER "/theme");
    for (const char *const *name = (const char *[]){"text", "pdf", NULL}; colour && *name; name++) {
        g_autoptr(GString) styles =
            g_string_new(kit_text(pool_printf(pool, "theme/export/%s.css", *name)));
        g_string_replace(styles, "#1f62b0", colour, 0);
        files_write_text(pool_printf(pool, EXPORT_FOLDER "/theme/%s.css", *name), styles->str);
    }
}

bool export_write(Book *book, Edition edition)
{
    edition.folder = EXPORT_FOLDER;
    if (!weave_edition(book, &edition))
        return false;
    g_autoptr(Pool) pool = pool_new();
    const char *suffix = formats[edition.paper].suffix;
    copy_theme(pool, book->look.colour);
    GPtrArray *drafts = pool_array(pool), *pandocs = pool_array(pool);
    EACH (const Language, lang, book->languages) {
        g_ptr_array_add(drafts, pool_printf(pool, "draft.%s.%s", lang->code, suffix));
        g_ptr_array_add(pandocs,
                        start_pandoc(pool, book, edition.paper, lang, drafts->pdata[lang_index]));
    }
    bool written = true;
    EACH (GSubprocess, pandoc, pandocs)
        written = g_subprocess_wait_check(pandoc, NULL, NULL) && written;
    if (!written)
        die("Pandoc failed, so no %s file was changed", suffix);
    EACH (const Language, lang, book->languages) {
        const char *path = pool_printf(pool, "build/book.%s.%s", lang->code, suffix);
        if (g_rename(pool_printf(pool, EXPORT_FOLDER "/%s", (char *)drafts->pdata[lang_index]),
                     path) != 0)
            die("cannot write %s: %s", path, g_strerror(errno));
        printf("Wrote %s\n", path);
    }
    return true;
}
