/* Tells a skip that only another device can cure from one that a library or a download might.
 *
 * A run's key covers its code, its data and its device. A program that includes only the runtime
 * and plain ISO C has a short list of ways to learn of anything else. One whose code names none of
 * them can have skipped for nothing but what the key covers. In any doubt, the run is tried again.
 */
#include "base/files.h"
#include "base/lexer.h"
#include "run/internal.h"

#include <string.h>

static const char *const plain_headers[] = {"assert.h",   "ctype.h",   "errno.h",  "float.h",
                                            "inttypes.h", "limits.h",  "math.h",   "stdalign.h",
                                            "stdarg.h",   "stdbool.h", "stddef.h", "stdint.h",
                                            "stdio.h",    "stdlib.h",  "string.h", NULL};

static const char *const ways_out[] = {
    /* C's own, and the means to declare more. */
    "getenv", "system", "fopen", "freopen", "remove", "rename", "tmpfile", "tmpnam", "extern",
    "asm", "__asm", "__asm__", "__builtin_cpu_supports",
    /* POSIX's usual ones, which some compilers accept without their headers. */
    "access", "open", "stat", "opendir", "popen", "dlopen", "dlsym",
    /* The runtime's. */
    "host_read_file", "host_try_read_file", "picture_load", "lesson_list_devices",
    /* OpenCL's ways to other devices. */
    "clGetPlatformIDs", "clGetDeviceIDs", "clCreateContextFromType", NULL};

static bool is_among(const GPtrArray *paths, const char *header)
{
    g_autofree char *name = g_path_get_basename(header);
    g_autofree char *ending = g_strconcat("/", name, NULL);
    EACH (char, path, paths)
        if (g_str_has_suffix(path, ending))
            return true;
    return false;
}

/* `text` follows the word "include". `own` lists the program's tangled files and the runtime's. */
static bool includes_plainly(const char *text, const GPtrArray *own)
{
    text += strspn(text, " \t");
    if (*text != '<' && *text != '"')
        return false;
    g_autofree char *header = g_strndup(text + 1, strcspn(text + 1, ">\"\n"));
    return g_strv_contains(plain_headers, header) || (*text == '"' && is_among(own, header));
}

/* A macro such as _GNU_SOURCE makes the plain headers declare more. */
static bool is_way_out(const char *word)
{
    return g_strv_contains(ways_out, word) || (*word == '_' && g_str_has_suffix(word, "_SOURCE"));
}

static bool code_stays_in(const char *code, const GPtrArray *own)
{
    for (Token token; (token = lexer_next(&code, SYNTAX_C)).kind != TOKEN_END;) {
        if (token.kind != TOKEN_WORD && token.kind != TOKEN_DIRECTIVE)
            continue;
        g_autofree char *word = g_strndup(token.start, token.length);
        bool is_include = g_str_equal(word + (*word == '#'), "include");
        if (is_include ? !includes_plainly(code, own) : is_way_out(word))
            return false;
    }
    return true;
}

/* Flags from lesson.mk could define a macro or link a library that the code does not show. */
static bool is_built_plainly(Pool *pool, const Chapter *chapter)
{
    const char *path = pool_printf(pool, "%s/lesson.mk", chapter->folder);
    g_autofree char *rules = files_read(path, NULL);
    return !rules || !strchr(rules, '=');
}

static bool program_stays_in(const Runner *runner, Pool *pool, const Step *step)
{
    const char *runtime = pool_printf(pool, "%s/runtime/", runner->options->kit);
    const GPtrArray *inputs = stamps_inputs(pool, step->binary);
    GPtrArray *own = pool_array(pool), *tangled = pool_array(pool);
    EACH (char, input, inputs) {
        if (g_str_has_prefix(input, runtime)) {
            g_ptr_array_add(own, input);
            continue;
        }
        if (*input == '/' || g_str_has_prefix(input, "build/obj/runtime.") ||
            !g_file_test(input, G_FILE_TEST_IS_REGULAR))
            continue;
        const char *path = pool_take(pool, book_path_from("", input));
        TangledFile *file = path ? g_hash_table_lookup(runner->book->files, path) : NULL;
        if (!file)
            return false;
        g_ptr_array_add(own, input);
        g_ptr_array_add(tangled, file);
    }
    EACH (TangledFile, file, tangled)
        if (!code_stays_in(file->text->str, own))
            return false;
    return tangled->len > 0;
}

bool skips_is_settled(const Runner *runner, const Chapter *chapter, const Run *run)
{
    g_autoptr(Pool) pool = pool_new();
    /* Oclgrind is in no key, and env= can choose another driver. */
    if (execute_under(runner, run) == UNDER_OCLGRIND || (run->env && *run->env) ||
        !is_built_plainly(pool, chapter))
        return false;
    EACH (Step, step, run->steps)
        if (!program_stays_in(runner, pool, step))
            return false;
    return true;
}
