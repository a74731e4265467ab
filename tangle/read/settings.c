/* Files of "key = value" lines, and what chapters/book.ini says of the whole book. */
#include "read/internal.h"

#include <string.h>

GPtrArray *settings_load(Book *book, const char *path)
{
    Pool *pool = book->pool;
    GPtrArray *settings = pool_array(pool);
    GHashTable *seen = pool_table(pool);
    const char *text = g_file_test(path, G_FILE_TEST_EXISTS) ? source_load_plain(book, path) : "";
    Place place = {path, 0};
    for (; *text; text += strcspn(text, "\n") + 1) {
        place.line++;
        GString *line = g_string_append_len(pool_string(pool), text, (gssize)strcspn(text, "\n"));
        if (!strchr(line->str, '='))
            g_string_replace(line, "＝", "=", 1);
        char *key = line->str, *value = strchr(key, '=');
        if (value)
            *value++ = '\0';
        if (strchr("#;[", *g_strstrip(slips_plain_spaces(key))) && (*key || !value))
            continue;
        if (!value) {
            mistakes_add(book->mistakes, place, "expected a line like: key = value");
        } else if (!g_hash_table_add(seen, key)) {
            mistakes_add(book->mistakes, place, "this file gives %s twice", key);
        } else {
            GString *spaced = g_string_append(pool_string(pool), g_strstrip(value));
            g_string_replace(spaced, "\\s", " ", 0);
            Setting *setting = POOL_NEW(pool, Setting);
            *setting = (Setting){place, key, spaced->str};
            g_ptr_array_add(settings, setting);
        }
    }
    return settings;
}

/* A file named from chapters/, as a path from the book's root; or NULL. */
static const char *find_file(Book *book, Place place, const char *name)
{
    const char *path = pool_take(book->pool, book_path_from("chapters", name));
    if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return path;
    mistakes_add(book->mistakes, place, "there is no file %s in the book's chapters/", name);
    return NULL;
}

static const char *checked(Book *book, const Setting *setting, const char *pattern,
                           const char *expected)
{
    if (g_regex_match_simple(pattern, setting->value, 0, 0))
        return setting->value;
    mistakes_add(book->mistakes, setting->place, "found %s = %s; expected %s", setting->key,
                 setting->value, expected);
    return NULL;
}

static void read_authors(Book *book, const Setting *setting)
{
    char **names = pool_keep(book->pool, g_regex_split_simple("[;；]", setting->value, 0, 0),
                             (GDestroyNotify)g_strfreev);
    for (; *names; names++)
        if (*g_strstrip(*names))
            g_ptr_array_add(book->look.authors, *names);
}

/* A footer is a page of one line, so that its links are found and checked like any other. */
static void read_footer(Book *book, const Setting *setting, const char *code)
{
    Lang lang = code ? book_find_language(book, code) : NULL;
    if (code && !lang) {
        mistakes_add(book->mistakes, setting->place, "the book has no pages in \"%s\"", code);
        return;
    }
    GString *source = pool_string(book->pool);
    for (int line = 1; line < setting->place.line; line++)
        g_string_append_c(source, '\n');
    g_string_append_printf(source, "%s\n", setting->value);
    Page *page = page_read(book, book->landing, lang ? lang : book->languages->pdata[0],
                           BOOK_SETTINGS, source->str);
    if (page->formulas->len + page->operands->len > 0)
        mistakes_add(book->mistakes, setting->place, "a footer cannot hold a formula or a result");
    g_hash_table_insert(book->look.footers, (char *)(lang ? lang->code : ""), page);
    resolve_page(book, page);
}

static void apply(Book *book, const Setting *setting)
{
    static const char *const keys[] = {"authors",     "logo",      "colour",
                                       "dark-colour", "styles",    "footer",
                                       "repository",  "solutions", NULL};
    static const char colour[] = "^#([[:xdigit:]]{3}){1,2}$";
    Look *look = &book->look;
    g_autoptr(GString) spelt = g_string_new(setting->key);
    g_string_replace(spelt, "color", "colour", 1);
    const char *key = spelt->str;
    if (g_str_equal(key, "authors"))
        read_authors(book, setting);
    else if (g_str_equal(key, "logo"))
        look->logo = checked(book, setting, "(?i)\\.(svg|png|jpe?g)$", "an SVG, PNG or JPEG file")
                         ? find_file(book, setting->place, setting->value)
                         : NULL;
    else if (g_str_equal(key, "styles"))
        look->styles = find_file(book, setting->place, setting->value);
    else if (g_str_equal(key, "colour"))
        look->colour = checked(book, setting, colour, "a colour such as #8a1538");
    else if (g_str_equal(key, "dark-colour"))
        look->dark_colour = checked(book, setting, colour, "a colour such as #f2a0b5");
    else if (g_str_equal(key, "repository"))
        look->repository = checked(book, setting, "^https?://\\S+$", "an https:// address");
    else if (g_str_equal(key, "solutions"))
        book->lacks_solutions = checked(book, setting, "^withheld$", "withheld");
    else if (g_str_equal(key, "footer"))
        read_footer(book, setting, NULL);
    else if (g_str_has_prefix(key, "footer[") && g_str_has_suffix(key, "]"))
        read_footer(book, setting,
                    g_string_truncate(spelt, spelt->len - 1)->str + strlen("footer["));
    else
        mistakes_add_unknown(book->mistakes, setting->place, "setting", key, keys);
}

void settings_read_book(Book *book)
{
    const GPtrArray *settings = settings_load(book, BOOK_SETTINGS);
    EACH (Setting, setting, settings)
        if (*setting->value)
            apply(book, setting);
}
