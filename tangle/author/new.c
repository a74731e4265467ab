/* Adds a lesson that already builds, from the kit's starter/lesson/. */
#include "author/internal.h"
#include "base/files.h"
#include "base/kit.h"
#include "read/read.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_NUMBER = 100, FIRST_APPENDIX = 900, STEP = 10, MAX_NAME_BYTES = 100 };

/* After the last chapter that is not an appendix, and in its part. */
static long next_number(const Book *book)
{
    long last = 0;
    EACH (Chapter, chapter, book->chapters) {
        long number = strtol(strrchr(chapter->folder, '/') + 1, NULL, 10);
        if (number < FIRST_APPENDIX)
            last = MAX(last, number);
    }
    if (last == 0)
        return FIRST_NUMBER;
    if ((last + STEP) / 100 == last / 100)
        return last + STEP;
    return (last + 1) / 100 == last / 100 ? last + 1 : last;
}

/* The English template holds the code, and stands in for any language that has none. */
static char *template_for(Lang lang, const char *slug, bool holds_code)
{
    const char *english = kit_text("starter/lesson/en.md");
    const char *prose = words_is_language(lang, "zh") ? kit_text("starter/lesson/zh.md") : english;
    g_autoptr(GRegex) tagged =
        g_regex_new("^([> ]*```\\{\\.(?:c|opencl|run) .*\\n(?:.*\\n)*?)(?=[> ]*```$)",
                    G_REGEX_MULTILINE, 0, NULL);
    g_auto(GStrv) pieces = g_regex_split(tagged, prose, 0);
    g_auto(GStrv) code = g_regex_split(tagged, english, 0);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; pieces[i]; i++) {
        if (i % 2 == 0)
            g_string_append(text, pieces[i]);
        else
            g_string_append_len(text, code[i],
                                holds_code ? -1 : (gssize)strcspn(code[i], "\n") + 1);
    }
    g_string_replace(text, "@SLUG@", slug, 0);
    return g_string_free(text, FALSE);
}

static Chapter *read_again(Book *book, const char *slug)
{
    read_book(book);
    Chapter *chapter = g_hash_table_lookup(book->by_slug, slug);
    if (!chapter)
        die("the new chapter \"%s\" has gone", slug);
    return chapter;
}

void author_new_lesson(Book *book, const char *name, Lang lang)
{
    Pool *pool = book->pool;
    const char *numbered =
        folders_slug(name) ? name : pool_printf(pool, "%03ld-%s", next_number(book), name);
    const char *slug = folders_slug(numbered);
    if (!slug || g_str_equal(slug, "index") || strlen(name) > MAX_NAME_BYTES)
        die("NAME=%s is not a slug: expected at most %d bytes of letters, digits, - and _, and not "
            "\"index\"",
            name, MAX_NAME_BYTES);
    const char *folder = pool_printf(pool, "chapters/%s", numbered);
    const Chapter *other = g_hash_table_lookup(book->by_slug, slug);
    g_autoptr(GPtrArray) present = files_list(folder);
    if (other || present->len > 0)
        die("%s is there already; choose another name", other ? other->folder : folder);

    GPtrArray *paths = pool_array(pool);
    GPtrArray *texts = pool_array(pool);
    EACH (const Language, each, book->languages) {
        g_ptr_array_add(paths, pool_printf(pool, "%s/%s.md", folder, each->code));
        g_ptr_array_add(texts, pool_take(pool, template_for(each, slug, each == lang)));
    }
    files_write_together(paths, texts);
    g_autoptr(Book) after = book_new();
    const Chapter *chapter = read_again(after, slug);
    /* The templates agree; a copy of the English one is yet to be translated. */
    Lang chinese = book_find_language(after, "zh");
    if (chinese && words_is_language(after->languages->pdata[0], "en"))
        author_mark_translations(after, chapter, chinese, NULL);
    printf("Added %s, with its code in %s.md. Build it with: make ONLY=%s\n", folder, lang->code,
           slug);
}
