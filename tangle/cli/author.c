/* The commands that edit chapters for their author: new, stitch, sync, translations and mark. */
#include "author/author.h"
#include "base/files.h"
#include "cli/commands.h"
#include "extract/extract.h"
#include "read/read.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Locks and reads the book, and leaves its mistakes to the caller. */
static Book *read_locked(const Options *options)
{
    if (g_file_test("chapters", G_FILE_TEST_IS_DIR))
        files_lock_book();
    Book *book = book_new();
    read_book(book);
    open_check_only(book, options->run.only);
    return book;
}

/* The language that a variable such as FROM names. */
static Lang language_named(const Book *book, const char *variable, const char *code,
                           const char *question)
{
    Lang named = book_find_language(book, code ? code : "");
    if (named)
        return named;
    GString *choices = pool_string(book->pool);
    EACH (const Language, lang, book->languages)
        g_string_append_printf(choices, "%s%s=%s", lang_index ? " or " : "", variable, lang->code);
    die("say which language %s, with %s", question, choices->str);
}

/* NULL stands for all of them. */
static Lang translation_named(const Book *book, const Options *options)
{
    return options->in ? language_named(book, "IN", options->in, "is meant") : NULL;
}

int command_new(const Options *options)
{
    if (!options->argument)
        die("name the lesson, as in: make new NAME=prefix-sum");
    g_autoptr(Book) book = read_locked(options);
    Lang lang = options->from ? language_named(book, "FROM", options->from, "leads")
                              : book->languages->pdata[0];
    author_new_lesson(book, options->argument, lang);
    return EXIT_SUCCESS;
}

int command_stitch(const Options *options)
{
    g_autoptr(Book) book = read_locked(options);
    extract_expand(book);
    if (!mistakes_any(book->mistakes))
        author_stitch(book);
    return mistakes_report(book->mistakes) ? EXIT_FAILURE : command_tangle(options);
}

int command_sync(const Options *options)
{
    g_autoptr(Book) book = read_locked(options);
    Lang from = language_named(book, "FROM", options->from, "leads");
    EACH (Chapter, chapter, book->chapters)
        if (run_is_selected(&options->run, chapter))
            author_sync(book, chapter, from);
    g_autoptr(Book) after = book_new();
    read_book(after);
    if (mistakes_report(after->mistakes))
        return EXIT_FAILURE;
    puts(book->languages->len == 2 ? "Both languages have the same code."
                                   : "Every language has the same code.");
    return EXIT_SUCCESS;
}

static int list_translations(Book *book, const Options *options)
{
    Lang only = translation_named(book, options);
    int count = options->run.only ? 0 : author_list_translations(book, book->landing, only);
    EACH (Chapter, chapter, book->chapters)
        if (run_is_selected(&options->run, chapter))
            count += author_list_translations(book, chapter, only);
    return count;
}

/* Sections are listed even while twins disagree, as they do half way through a translation. */
static bool report_malformed(const Book *book)
{
    bool well_formed = book->landing->well_formed;
    EACH (Chapter, chapter, book->chapters)
        well_formed = well_formed && chapter->well_formed;
    return !well_formed && mistakes_report(book->mistakes);
}

int command_translations(const Options *options)
{
    g_autoptr(Book) book = read_locked(options);
    if (report_malformed(book))
        return EXIT_FAILURE;
    int count = list_translations(book, options);
    if (count == 0) {
        puts("Every section's twin is current.");
        return EXIT_SUCCESS;
    }
    printf("%d %s attention. Once both languages agree: make translations MARK=slug:anchor (or "
           "MARK=slug, or MARK=all)\n",
           count, count == 1 ? "section needs" : "sections need");
    return EXIT_FAILURE;
}

static int mark_chapter(Book *book, Lang only, const char *what)
{
    g_autofree char *slug = g_strndup(what, strcspn(what, ":"));
    const char *anchor = what[strlen(slug)] ? what + strlen(slug) + 1 : NULL;
    const Chapter *chapter = g_str_equal(slug, book->landing->slug)
                                 ? book->landing
                                 : g_hash_table_lookup(book->by_slug, slug);
    int count = chapter ? author_mark_translations(book, chapter, only, anchor) : 0;
    if (count == 0)
        die("MARK=%s names no section that both languages have; expected all, a slug, or a "
            "slug:anchor that \"make translations\" lists",
            what);
    return count;
}

int command_mark(const Options *options)
{
    const char *what = options->argument ? options->argument : "";
    g_autoptr(Book) book = read_locked(options);
    if (report_malformed(book))
        return EXIT_FAILURE;
    Lang only = translation_named(book, options);
    if (!only && book->languages->len > 2 && !g_str_equal(what, "all"))
        language_named(book, "IN", NULL, "now agrees with the first");
    int count = 0;
    if (g_str_equal(what, "all")) {
        count = options->run.only ? 0 : author_mark_translations(book, book->landing, only, NULL);
        EACH (Chapter, chapter, book->chapters)
            if (run_is_selected(&options->run, chapter))
                count += author_mark_translations(book, chapter, only, NULL);
    } else {
        count = mark_chapter(book, only, what);
    }
    printf("Marked %d %s as current.\n", count, count == 1 ? "section" : "sections");
    return EXIT_SUCCESS;
}
