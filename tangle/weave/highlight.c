/* Colours code, with the names in theme/names.txt. */
#include "base/kit.h"
#include "base/lexer.h"
#include "weave/internal.h"

#include <pthread.h>
#include <string.h>

enum { MAX_NAME_BYTES = 80 };

typedef enum { C_KEYWORD, CPP_KEYWORD, CL_KEYWORD, C_TYPE, CL_TYPE, BUILT_IN, API_CALL } NameKind;

static GHashTable *names; /* a name to a bit for each of its kinds */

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

static bool name_is(const char *name, NameKind kind)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_names);
    return GPOINTER_TO_UINT(g_hash_table_lookup(names, name)) >> kind & 1;
}

bool highlight_is_api_call(const char *name)
{
    return name_is(name, API_CALL);
}

/* float4 and vload8 are listed without their widths. */
static bool stem_is(const char *name, NameKind kind)
{
    char stem[MAX_NAME_BYTES];
    g_strlcpy(stem, name, MIN(sizeof stem, strcspn(name, "0123456789") + 1));
    const char *width = name + strlen(stem);
    return name_is(name, kind) ||
           (g_strv_contains((const char *[]){"2", "3", "4", "8", "16", NULL}, width) &&
            name_is(stem, kind));
}

static const char *word_class(const char *name, const char *language, bool is_called)
{
    bool opencl = g_str_equal(language, "opencl");
    bool cpp = !opencl && !g_str_equal(language, "c") && !g_str_equal(language, "h");
    const char *bare = opencl && g_str_has_prefix(name, "__") ? name + 2 : name;
    if (name_is(name, C_KEYWORD) || (cpp && name_is(name, CPP_KEYWORD)) ||
        (opencl && name_is(bare, CL_KEYWORD)))
        return "keyword";
    if (name_is(name, C_TYPE) || g_str_has_suffix(name, "_t") ||
        (opencl ? stem_is(name, CL_TYPE) : g_str_has_prefix(name, "cl_")))
        return "type";
    if (opencl && is_called &&
        (stem_is(name, BUILT_IN) || g_str_has_prefix(name, "convert_") ||
         g_str_has_prefix(name, "as_") || g_str_has_prefix(name, "vstore_half")))
        return "builtin";
    return g_str_has_prefix(name, "CL_") || g_str_has_prefix(name, "CLK_") ? "number" : NULL;
}

static void put_token(Weaver *weaver, Token token, const char *class)
{
    if (class) {
        g_string_append(weaver->out, "<span class=\"");
        g_string_append(weaver->out, class);
        g_string_append(weaver->out, "\">");
    }
    put_escaped(weaver->out, token.start, (gssize)token.length);
    if (class)
        g_string_append(weaver->out, "</span>");
}

static void put_word(Weaver *weaver, Token token, const char *language)
{
    char name[MAX_NAME_BYTES] = "";
    memcpy(name, token.start, MIN(token.length, sizeof name - 1));
    if (highlight_is_api_call(name))
        PUT(weaver, "api-call", "name", name);
    else
        put_token(weaver, token, word_class(name, language, token.start[token.length] == '('));
}

/* If the token starts a fragment reference, writes that and moves the cursor to the line's end. */
static bool put_if_fragment(Weaver *weaver, const Block *block, const char *code, Token token,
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
    put_fragment_link(weaver, block, name);
    *cursor = line + length;
    return true;
}

void put_code(Weaver *weaver, const char *code, const char *language, const Block *block)
{
    static const char *const classes[TOKEN_OTHER + 1] = {[TOKEN_COMMENT] = "comment",
                                                         [TOKEN_STRING] = "string",
                                                         [TOKEN_NUMBER] = "number",
                                                         [TOKEN_DIRECTIVE] = "keyword"};
    Syntax syntax = lexer_syntax(language);
    const char *cursor = code;
    for (Token token; (token = lexer_next(&cursor, syntax)).kind != TOKEN_END;) {
        if (block && *token.start == '<' && put_if_fragment(weaver, block, code, token, &cursor))
            continue;
        if (syntax == SYNTAX_C && token.kind == TOKEN_WORD)
            put_word(weaver, token, language);
        else if (syntax == SYNTAX_C || token.kind != TOKEN_NUMBER)
            put_token(weaver, token, classes[token.kind]);
        else
            put_token(weaver, token, NULL);
    }
}
