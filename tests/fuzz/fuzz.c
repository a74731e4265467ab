#include "fuzz.h"
#include "base/files.h"
#include "extract/extract.h"
#include "read/read.h"
#include "weave/weave.h"

#include <glib/gstdio.h>

#define CHAPTER "chapters/100-t/en.md"

Book *fuzz_read(const char *markdown)
{
    static bool ready;
    if (!ready) {
        const char *folder = g_getenv("FUZZ_BOOK");
        if (!folder || g_mkdir_with_parents(folder, 0777) != 0 || g_chdir(folder) != 0)
            die("FUZZ_BOOK must name a scratch folder");
        files_write_text("chapters/book.en.md", "# Book\n");
        files_write_text(CHAPTER, "");
        g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
        ready = true;
    }
    Book *book = book_new();
    g_hash_table_insert(book->drafts, CHAPTER, pool_copy(book->pool, markdown));
    read_book(book);
    extract_expand(book);
    return book;
}

void fuzz_weave(Book *book, Results *results)
{
    g_autoptr(GPtrArray) views = g_ptr_array_new();
    g_ptr_array_add(views, results);
    mistakes_add(book->mistakes, (Place){CHAPTER, 1}, "a mistake keeps the pages off the disk");
    weave_edition(book, &(Edition){.folder = "book", .kit = "kit", .views = views});
}
