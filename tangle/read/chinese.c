/* Mends two CommonMark rules that assume spaces between words.
 *
 * In **注意：**这里 the closing stars have punctuation inside and a letter outside, so CommonMark
 * leaves them literal. Before parsing we slip a mark, which counts as a letter, between the
 * punctuation and the stars.
 *
 * And a line break inside Chinese text must not become a space. */
#include "read/internal.h"

#include <string.h>

static bool is_wide(gunichar c)
{
    return c >= 0x2E80 && g_unichar_iswide(c);
}

static bool is_punctuation(gunichar c)
{
    return g_unichar_ispunct(c) && c != '\\';
}

static bool blocks_emphasis(gunichar inside, gunichar outside)
{
    return is_punctuation(inside) && g_unichar_isalnum(outside) &&
           (is_wide(inside) || is_wide(outside));
}

char *chinese_mark_emphasis(const char *text)
{
    GString *out = g_string_sized_new(strlen(text));
    const char *at = text;
    for (const char *stars = NULL; (stars = strchr(at, '*'));) {
        const char *end = stars + strspn(stars, "*");
        gunichar before = stars > text ? g_utf8_get_char(g_utf8_prev_char(stars)) : ' ';
        gunichar after = g_utf8_get_char(end);
        g_string_append_len(out, at, stars - at);
        if (blocks_emphasis(before, after))
            g_string_append(out, LETTER_MARK);
        g_string_append_len(out, stars, end - stars);
        if (blocks_emphasis(after, before))
            g_string_append(out, LETTER_MARK);
        at = end;
    }
    g_string_append(out, at);
    return g_string_free(out, FALSE);
}

char *chinese_unmark(char *text)
{
    char *out = text;
    for (const char *at = text; *at;) {
        if (*at == LETTER_MARK[0] && strncmp(at, LETTER_MARK, strlen(LETTER_MARK)) == 0)
            at += strlen(LETTER_MARK);
        else
            *out++ = *at++;
    }
    *out = '\0';
    return text;
}

typedef struct {
    Lang lang;
    gunichar last;
    Node *open_break; /* waits for the character after it */
} Joiner;

/* Quotation marks, dashes and ellipses are full-width in Chinese text only. */
static bool is_chinese(gunichar c, Lang lang)
{
    /* Korean is wide, and yet has spaces between its words. */
    if (g_unichar_get_script(c) == G_UNICODE_SCRIPT_HANGUL)
        return false;
    return is_wide(c) || (words_is_language(lang, "zh") && c >= 0x2014 && c <= 0x2026);
}

static void meet(Joiner *joiner, gunichar first, gunichar last)
{
    bool before = is_chinese(joiner->last, joiner->lang);
    bool after = is_chinese(first, joiner->lang);
    if (joiner->open_break && ((before && after) || (before && g_unichar_ispunct(joiner->last)) ||
                               (after && g_unichar_ispunct(first))))
        joiner->open_break->text = "";
    joiner->open_break = NULL;
    joiner->last = last;
}

static void join(Joiner *joiner, Node *node)
{
    if (node->kind == NODE_SOFT_BREAK) {
        joiner->open_break = node;
    } else if (node->kind == NODE_TEXT && *node->text) {
        meet(joiner, g_utf8_get_char(node->text),
             g_utf8_get_char(g_utf8_prev_char(node->text + strlen(node->text))));
    } else if (node->kind == NODE_REFERENCE) {
        bool is_words =
            words_is_language(joiner->lang, "zh") && node->expression->join == JOIN_VERSUS;
        meet(joiner, is_words ? U'快' : '0', is_words ? U'）' : '0');
    } else if (node->kind == NODE_CODE || node->kind == NODE_MATH || node->kind < NODE_TEXT) {
        meet(joiner, 'x', 'x');
    }
    for (Node *child = node->child; child; child = child->next)
        join(joiner, child);
}

void chinese_join_lines(Node *root, Lang lang)
{
    join(&(Joiner){.lang = lang}, root);
}
