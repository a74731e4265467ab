/* Chooses the headers that get a guard. Some are meant to be read more than once, as a table of
 * macro calls or a template is, and a guard would silently empty them. So a header goes without
 * when it uses a macro that a file which includes it defines, or is included as part of something
 * else: inside braces, or twice by one file. */
#include "base/lexer.h"
#include "extract/internal.h"

#include <string.h>

static bool is_header(const TangledFile *file)
{
    return g_str_has_suffix(file->path, ".h") || g_str_has_suffix(file->path, ".hpp");
}

static Token next_code(const char **cursor)
{
    Token token;
    do
        token = lexer_next(cursor, SYNTAX_C);
    while (token.kind == TOKEN_SPACE || token.kind == TOKEN_COMMENT);
    return token;
}

static bool is_word(Token token, const char *word)
{
    return token.length == strlen(word) && memcmp(token.start, word, token.length) == 0;
}

static bool mentions_any(const TangledFile *file, GHashTable *names)
{
    const char *cursor = file->text->str;
    for (Token token; (token = next_code(&cursor)).kind != TOKEN_END;) {
        g_autofree char *word = g_strndup(token.start, token.length);
        if (g_hash_table_contains(names, word))
            return true;
    }
    return false;
}

/* The header that an #include's string names, as seen from `file` or from the book's root. */
static TangledFile *header_named(const Book *book, const TangledFile *file, Token string)
{
    if (string.kind != TOKEN_STRING || string.length < 3)
        return NULL;
    g_autofree char *name = g_strndup(string.start + 1, string.length - 2);
    g_autofree char *folder = g_strconcat("/", file->path, "/..", NULL);
    g_autofree char *beside = g_canonicalize_filename(name, folder);
    TangledFile *header = g_hash_table_lookup(book->files, beside + 1);
    return header ? header : g_hash_table_lookup(book->files, name);
}

static void find_templates(const Book *book, const TangledFile *file, GHashTable *templates)
{
    g_autoptr(GHashTable) macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) included = g_hash_table_new(NULL, NULL);
    const char *cursor = file->text->str;
    int braces = 0;
    for (Token token; (token = next_code(&cursor)).kind != TOKEN_END;) {
        braces += is_word(token, "{") - is_word(token, "}");
        if (is_word(token, "#define") || is_word(token, "#undef")) {
            Token name = next_code(&cursor);
            g_hash_table_add(macros, g_strndup(name.start, name.length));
        } else if (is_word(token, "#include")) {
            TangledFile *header = header_named(book, file, next_code(&cursor));
            if (header &&
                (braces > 0 || !g_hash_table_add(included, header) || mentions_any(header, macros)))
                g_hash_table_add(templates, header);
        }
    }
}

static bool guards_itself(const TangledFile *file)
{
    const char *cursor = file->text->str;
    Token first = next_code(&cursor);
    Token name = next_code(&cursor);
    if (strstr(file->text->str, "#pragma once"))
        return true;
    g_autofree char *macro = g_strndup(name.start, name.length);
    return is_word(first, "#ifndef") && is_word(next_code(&cursor), "#define") &&
           is_word(next_code(&cursor), macro) && *cursor == '\n';
}

/* SLUG_NAME_H, made longer until it is no other header's. */
static char *new_guard(Pool *pool, const TangledFile *file, GHashTable *taken)
{
    const char *path = strchr(file->path, '/') + 1;
    char *name = pool_printf(pool, "%s%s", g_ascii_isalpha(*path) ? "" : "BOOK_", path);
    for (char *at = name; *at; at++)
        *at = g_ascii_isalnum(*at) ? g_ascii_toupper(*at) : '_';
    while (strstr(file->text->str, name) || !g_hash_table_add(taken, name))
        name = pool_printf(pool, "%s_", name);
    return name;
}

GHashTable *guards_choose(Book *book)
{
    g_autoptr(GHashTable) templates = g_hash_table_new(NULL, NULL);
    EACH (Chapter, chapter, book->chapters)
        EACH (TangledFile, file, chapter->files)
            if (strstr(file->text->str, "#include"))
                find_templates(book, file, templates);
    GHashTable *guards = pool_table(book->pool);
    GHashTable *taken = pool_table(book->pool);
    EACH (Chapter, chapter, book->chapters)
        EACH (TangledFile, file, chapter->files)
            if (is_header(file) && !g_hash_table_contains(templates, file) && !guards_itself(file))
                g_hash_table_insert(guards, (char *)file->path, new_guard(book->pool, file, taken));
    return guards;
}
