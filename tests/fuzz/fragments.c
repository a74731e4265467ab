/* The input is a chapter. Each tangled line must know its place, and tracing an unedited file back
 * must give every block as it is. */
#include "author/internal.h"
#include "extract/extract.h"
#include "fuzz.h"

#include <string.h>

enum { MAX_TRACED_BYTES = 1 << 16 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *markdown = g_strndup((const char *)data, size);
    g_autoptr(Book) book = fuzz_read(markdown);
    if (mistakes_any(book->mistakes))
        return 0;
    const Chapter *chapter = book->chapters->pdata[0];
    EACH (TangledFile, file, chapter->files) {
        g_autofree char *plain = extract_plain_text(file);
        g_assert(strlen(plain) <= (MAX_TANGLED_MIB + 1) << 20);
        if (file->text->len > MAX_TRACED_BYTES)
            continue;
        g_assert(file->origins->len == diff_lines(book->pool, file->text->str)->len);
        const GPtrArray *uses = carry_edits(book, file, file->text->str);
        EACH (Carried, use, uses)
            g_assert(g_str_equal(use->text, use->block->text));
        carry_edits(book, file, markdown);
    }
    return 0;
}
