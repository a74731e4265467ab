/* Colours code, with the names in theme/names.txt. */
#include "base/kit.h"
#include "base/lexer.h"
#include "weave/internal.h"

#include <pthread.h>
#include <string.h>

enum { MAX_NAME_BYTES = 80 };

/* The kinds of names, in the order of their keys in load_names. */
enum {
    C_KEYWORD = 1 << 0,
    CPP_KEYWORD = 1 << 1,
    CL_KEYWORD = 1 << 2,
    C_TYPE = 1 << 3,
    CL_TYPE = 1 << 4,
    BUILT_IN = 1 << 5,
    API_CALL = 1 << 6
};

static GHashTable *names; /* a name to its kinds */

static void load_names(void)
{
    static const char *const keys[] = {"c-keywords",   "cpp-keywords", "opencl-keywords", "c-types",
                                       "opencl-types", "built-ins",    "api-calls"};
    names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) words = g_strsplit_set(kit_text("theme/names.txt"), " \n", -1);
    unsigned kind = 0;
    for (char **word = words; *word; word++) {
        if (**word == '[') {
            *strchr(*word, ']') = '\0';
            for (kind = 0; !g_str_equal(keys[kind], *word + 1); kind++)
                g_assert(kind + 1 < G_N_ELEMENTS(keys));
        } else if (**word) {
            unsigned kinds = GPOINTER_TO_UINT(g_hash_table_lookup(names, *word)) | 1U << kind;
            g_hash_table_insert(names, g_strdup(*word), GUINT_TO_POINTER(kinds));
        }
    }
}

static unsigned kinds_of(const char *name)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_names);
    return GPOINTER_TO_UINT(g_hash_table_lookup(names, name));
}

bool highlight_is_api_call(const char *name)
{
    return kinds_of(name) & API_CALL;
}

/* float4 and vload8 are listed without their widths. */
static unsigned kinds_of_stem(const char *name)
{
    const char *width = name + strcspn(name, "0123456789");
    if (!*width || !g_strv_contains((const char *[]){"2", "3", "4", "8", "16", NULL}, width))
        return 0;
    g_autofree char *stem = g_strndup(name, (size_t)(width - name));
    return kinds_of(stem);
}

static bool is_opencl_built_in(const char *name, unsigned kinds)
{
    return kinds & BUILT_IN || g_str_has_prefix(name, "convert_") ||
           g_str_has_prefix(name, "as_") || g_str_has_prefix(name, "vstore_half");
}

/* `keywords` are the kinds that the language takes for keywords. */
static const char *word_class(const char *name, unsigned kinds, unsigned keywords, bool is_called)
{
    bool opencl = keywords & CL_KEYWORD;
    if (opencl && strncmp(name, "__", 2) == 0)
        kinds = (kinds & ~CL_KEYWORD) | (kinds_of(name + 2) & CL_KEYWORD);
    if (opencl)
        kinds |= kinds_of_stem(name) & (CL_TYPE | BUILT_IN);
    if (kinds & keywords)
        return "keyword";
    if (kinds & C_TYPE || g_str_has_suffix(name, "_t") ||
        (opencl ? kinds & CL_TYPE : strncmp(name, "cl_", 3) == 0))
        return "type";
    if (opencl && is_called && is_opencl_built_in(name, kinds))
        return "builtin";
    return strncmp(name, "CL_", 3) == 0 || strncmp(name, "CLK_", 4) == 0 ? "number" : NULL;
}

static unsigned keywords_of(const char *language)
{
    if (g_str_equal(language, "c") || g_str_equal(language, "h"))
        return C_KEYWORD;
    return C_KEYWORD | (g_str_equal(language, "opencl") ? CL_KEYWORD : CPP_KEYWORD);
}

/* Most tokens have no colour, and are written together when the next one that has is reached. */
typedef struct {
    Weaver *weaver;
    const char *plain; /* where the text that is not yet written begins */
} Painter;

/* Writes the plain text before `start`. The caller writes what lies from there to `end`. */
static void catch_up(Painter *painter, const char *start, const char *end)
{
    put_escaped(painter->weaver->out, painter->plain, start - painter->plain);
    painter->plain = end;
}

static void put_token(Painter *painter, Token token, const char *class)
{
    if (!class)
        return;
    GString *out = painter->weaver->out;
    catch_up(painter, token.start, token.start + token.length);
    g_string_append(g_string_append(g_string_append(out, "<span class=\""), class), "\">");
    put_escaped(out, token.start, (gssize)token.length);
    g_string_append(out, "</span>");
}

static void put_word(Painter *painter, Token token, unsigned keywords)
{
    char name[MAX_NAME_BYTES] = "";
    memcpy(name, token.start, MIN(token.length, sizeof name - 1));
    const char *end = token.start + token.length;
    unsigned kinds = kinds_of(name);
    if (kinds & API_CALL) {
        catch_up(painter, token.start, end);
        PUT(painter->weaver, "api-call", "name", name);
    } else {
        put_token(painter, token, word_class(name, kinds, keywords, *end == '('));
    }
}

/* If the token starts a fragment reference, writes that and moves the cursor to the line's end. */
static bool put_if_fragment(Painter *painter, const Block *block, const char *code, Token token,
                            const char **cursor)
{
    const char *line = token.start;
    while (line > code && (line[-1] == ' ' || line[-1] == '\t'))
        line--;
    if (line > code && line[-1] != '\n')
        return false;
    size_t length = strcspn(line, "\n");
    g_autofree char *name = book_fragment_named_by(line, length);
    if (!name)
        return false;
    *cursor = line + length;
    catch_up(painter, token.start, *cursor);
    put_fragment_link(painter->weaver, block, name);
    return true;
}

void put_code(Weaver *weaver, const char *code, const char *language, const Block *block)
{
    static const char *const classes[TOKEN_OTHER + 1] = {[TOKEN_COMMENT] = "comment",
                                                         [TOKEN_STRING] = "string",
                                                         [TOKEN_NUMBER] = "number",
                                                         [TOKEN_DIRECTIVE] = "keyword"};
    Syntax syntax = lexer_syntax(language);
    unsigned keywords = keywords_of(language);
    Painter painter = {weaver, code};
    const char *cursor = code;
    for (Token token; (token = lexer_next(&cursor, syntax)).kind != TOKEN_END;) {
        if (block && *token.start == '<' && put_if_fragment(&painter, block, code, token, &cursor))
            continue;
        if (syntax == SYNTAX_C && token.kind == TOKEN_WORD)
            put_word(&painter, token, keywords);
        else if (syntax == SYNTAX_C || token.kind != TOKEN_NUMBER)
            put_token(&painter, token, classes[token.kind]);
    }
    catch_up(&painter, cursor, cursor);
}
