/* Writes the tangled files without ever losing an edit made by hand.
 *
 * Each output folder has a file .sums, in sha256sum's format, of what was tangled there. A file
 * that matches neither its sum nor the chapter was edited. While files are being replaced, .sums
 * lists both the old and the new, so a build killed half way is not taken for an edit. */
#include "base/files.h"
#include "extract/extract.h"

#include <string.h>

typedef struct {
    const char *root, *slug;
    const char *path; /* src/slug */
    const char *sums_path;
    const char *old_sums;
    GString *new_sums;
    GPtrArray *files;    /* TangledFile */
    GPtrArray *leftover; /* paths that were tangled once and no longer are */
    bool is_safe;
} Folder;

static char *sum_line(const Folder *folder, const char *path, const char *data, size_t size)
{
    g_autofree char *sum =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)data, size);
    return g_strdup_printf("%s  %s\n", sum, path + strlen(folder->path) + 1);
}

static bool was_edited(const Folder *folder, const char *path, const GString *wanted)
{
    size_t size = 0;
    g_autofree char *data = files_read(path, &size);
    if (!data || (wanted && size == wanted->len && memcmp(data, wanted->str, size) == 0))
        return false;
    g_autofree char *line = sum_line(folder, path, data, size);
    return !strstr(folder->old_sums, line);
}

bool extract_was_tangled(const TangledFile *file, const char *data, size_t size)
{
    g_autofree char *path =
        g_strdup_printf("%.*s/%s", (int)strcspn(file->path, "/"), file->path, file->chapter->slug);
    g_autofree char *sums_path = g_build_filename(path, ".sums", NULL);
    g_autofree char *sums = files_read(sums_path, NULL);
    g_autofree char *line = sum_line(&(Folder){.path = path}, file->path, data, size);
    return sums && strstr(sums, line);
}

static void find_leftovers(Book *book, Folder *folder)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    files_walk(folder->path, paths);
    EACH (char, path, paths) {
        g_autofree char *entry = g_strdup_printf("  %s\n", path + strlen(folder->path) + 1);
        if (!g_hash_table_contains(book->files, path) && strstr(folder->old_sums, entry))
            g_ptr_array_add(folder->leftover, pool_copy(book->pool, path));
    }
}

static void plan_folder(Book *book, Folder *folder)
{
    Pool *pool = book->pool;
    folder->path = pool_printf(pool, "%s/%s", folder->root, folder->slug);
    folder->sums_path = pool_printf(pool, "%s/.sums", folder->path);
    const char *old_sums = pool_take(pool, files_read(folder->sums_path, NULL));
    folder->old_sums = old_sums ? old_sums : "";
    folder->new_sums = pool_string(pool);
    folder->files = pool_array(pool);
    folder->leftover = pool_array(pool);
    find_leftovers(book, folder);

    const Chapter *chapter = g_hash_table_lookup(book->by_slug, folder->slug);
    if (!chapter)
        return;
    EACH (TangledFile, file, chapter->files) {
        if (!g_str_has_prefix(file->path, folder->root))
            continue;
        g_autofree char *line = sum_line(folder, file->path, file->text->str, file->text->len);
        g_string_append(folder->new_sums, line);
        g_ptr_array_add(folder->files, file);
    }
}

static bool check_folder(Book *book, const Folder *folder)
{
    bool safe = true;
    EACH (TangledFile, file, folder->files) {
        if (!was_edited(folder, file->path, file->text))
            continue;
        mistakes_add(book->mistakes, (Place){file->path, 1},
                     "this file was edited by hand; run \"make stitch\" to carry the edit into "
                     "%s, or delete the file to drop it",
                     file->chapter->folder);
        safe = false;
    }
    EACH (char, path, folder->leftover) {
        if (!was_edited(folder, path, NULL))
            continue;
        mistakes_add(book->mistakes, (Place){path, 1},
                     "this file was edited by hand, and no chapter holds it any more; move it "
                     "elsewhere or delete it");
        safe = false;
    }
    return safe;
}

static void write_folder(const Folder *folder)
{
    if (!g_str_equal(folder->old_sums, folder->new_sums->str)) {
        g_autofree char *both = g_strconcat(folder->old_sums, folder->new_sums->str, NULL);
        files_write_text(folder->sums_path, both);
    }
    EACH (char, path, folder->leftover)
        files_remove_and_prune(path);
    EACH (TangledFile, file, folder->files)
        files_write(file->path, file->text->str, file->text->len);
    if (folder->files->len > 0)
        files_write_text(folder->sums_path, folder->new_sums->str);
    else if (*folder->old_sums)
        files_remove_and_prune(folder->sums_path);
}

static void add_folder(Pool *pool, GPtrArray *folders, const char *root, const char *slug)
{
    Folder *folder = POOL_NEW(pool, Folder);
    *folder = (Folder){.root = root, .slug = pool_copy(pool, slug)};
    g_ptr_array_add(folders, folder);
}

static void examine_folder(Book *book, guint index, void *folders)
{
    Folder *folder = ((GPtrArray *)folders)->pdata[index];
    plan_folder(book, folder);
    folder->is_safe = check_folder(book, folder);
}

bool extract_write(Book *book)
{
    static const char *const roots[] = {"src", "kernels"};
    GPtrArray *folders = pool_array(book->pool);
    for (size_t i = 0; i < G_N_ELEMENTS(roots); i++) {
        EACH (Chapter, chapter, book->chapters)
            add_folder(book->pool, folders, roots[i], chapter->slug);
        g_autoptr(GPtrArray) slugs = files_list(roots[i]);
        EACH (char, slug, slugs)
            if (!g_hash_table_contains(book->by_slug, slug))
                add_folder(book->pool, folders, roots[i], slug);
    }
    book_in_parallel(book, folders->len, examine_folder, folders);
    EACH (Folder, folder, folders)
        if (!folder->is_safe)
            return false;
    EACH (Folder, folder, folders)
        write_folder(folder);
    return true;
}
