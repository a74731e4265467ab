/* Describes a chapter's listings and exercises, to the server and to the published page. */
#include "grade/answers.h"
#include "play/play.h"

/* NULL for the later blocks of a starter, since the first opens the whole answer. */
static json_t *describe_listing(const Block *block)
{
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, block->text, -1);
    g_autoptr(json_t) listing = json_pack("{s:i, s:s, s:s}", "number", block->number, "language",
                                          block->language, "sum", sum);
    EACH (Exercise, exercise, block->chapter->exercises) {
        if (exercise->starter->blocks->pdata[0] == block)
            json_object_set_new(listing, "answers", json_string(exercise->name));
        else if (g_ptr_array_find(exercise->starter->blocks, block, NULL))
            return NULL;
    }
    return g_steal_pointer(&listing);
}

json_t *play_describe_chapter(const Book *book, const Chapter *chapter)
{
    json_t *listings = json_object();
    EACH (Block, block, chapter->blocks) {
        g_autofree char *key = block->run ? NULL : book_listing_key(block);
        json_t *listing = key ? describe_listing(block) : NULL;
        if (listing)
            json_object_set_new(listings, key, listing);
    }
    json_t *starters = json_object();
    EACH (Exercise, exercise, chapter->exercises) {
        json_t *starter = json_pack("{s:s}", "sum", exercise->sum);
        EACH (const Language, lang, book->languages)
            json_object_set_new(starter, lang->code, json_string(answers_starter(exercise, lang)));
        json_object_set_new(starters, exercise->name, starter);
    }
    json_t *uses = json_array();
    const GPtrArray *lists[] = {chapter->uses, chapter->uses_here};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        EACH (char, path, lists[i])
            if (!g_str_has_prefix(path, "src/") && !g_str_has_prefix(path, "kernels/"))
                json_array_append_new(uses, json_string(path));
    return json_pack("{s:o, s:o, s:o}", "listings", listings, "starters", starters, "uses", uses);
}
