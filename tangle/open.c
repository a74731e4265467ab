#include "open.h"
#include "base/files.h"
#include "extract/extract.h"
#include "read/read.h"

void open_check_only(const Book *book, char **only)
{
    for (; only && *only; only++) {
        if (g_hash_table_contains(book->by_slug, *only))
            continue;
        g_autoptr(GString) slugs = g_string_new(NULL);
        EACH (Chapter, chapter, book->chapters)
            g_string_append_printf(slugs, " %s", chapter->slug);
        die("ONLY=%s names no chapter. The slugs are:%s", *only, slugs->str);
    }
}

Book *open_book(char **only)
{
    if (g_file_test("chapters", G_FILE_TEST_IS_DIR))
        files_lock_book();
    g_autoptr(Book) book = book_new();
    read_book(book);
    extract_expand(book);
    if (mistakes_report(book->mistakes))
        return NULL;
    open_check_only(book, only);
    if (!extract_write(book)) {
        mistakes_report(book->mistakes);
        return NULL;
    }
    return g_steal_pointer(&book);
}
