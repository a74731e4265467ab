/* The build log's one error, with its line shown and, where one is known, the cure. */
#include "compiler.h"

enum { MAX_SHOWN_WIDTH = 200, MAX_COMPARED = 40 };

static void show_line(Compiler *c, const Token *at)
{
    const char *start = at->line->start;
    int length = (int)strcspn(start, "\n");
    if (length == 0 || length > MAX_SHOWN_WIDTH)
        return;
    text_printf(&c->log, "%.*s\n", length, start);
    for (int i = 0; i < at->column - 1 && i < length; i++)
        if ((start[i] & 0xc0) != 0x80)
            text_add(&c->log, start[i] == '\t' ? "\t" : " ", 1);
    text_printf(&c->log, "^\n");
}

Node *fail(Compiler *c, const Token *at, const char *format, ...)
{
    if (!failed(c)) {
        c->status = SIM_BAD_SOURCE;
        text_printf(&c->log, "%s:%d:%d: error: ", at->line->file, at->line->number, at->column);
        va_list arguments;
        va_start(arguments, format);
        text_vprintf(&c->log, format, arguments);
        va_end(arguments);
        text_add(&c->log, "\n", 1);
        show_line(c, at);
    }
    return node_integer(c, at, c->int_type, 1);
}

Node *refuse(Compiler *c, const Token *at, const char *what)
{
    bool is_first = !failed(c);
    Node *node = fail(c, at, "the simulator does not support %s", what);
    if (is_first)
        c->status = SIM_UNSUPPORTED;
    return node;
}

bool descend(Compiler *c, const Token *at)
{
    if (++c->nesting > MAX_NESTING)
        fail(c, at, "this is nested more deeply than the simulator's limit of %d", MAX_NESTING);
    return !failed(c);
}

void ascend(Compiler *c)
{
    c->nesting--;
}

void fail_stray(Compiler *c, const Token *token)
{
    static const char *const lookalikes[][2] = {
        {"\u00a0", " "}, {"\u3000", " "}, {"；", ";"}, {"，", ","}, {"（", "("}, {"）", ")"},
        {"：", ":"},     {"【", "["},     {"】", "]"}, {"“", "\""}, {"”", "\""}, {"‘", "'"},
        {"’", "'"},      {"−", "-"},      {"–", "-"},  {"×", "*"},  {"？", "?"}, {"！", "!"}};
    const char *text = token->name->text;
    if (*text == '"' || *text == '\'')
        fail(c, token, "this %c is not closed on its line", *text);
    for (size_t i = 0; i < COUNT(lookalikes); i++) {
        if (!is(token, lookalikes[i][0]))
            continue;
        if (*lookalikes[i][1] == ' ')
            fail(c, token, "this is a no-break or full-width space; type an ordinary space");
        fail(c, token, "'%s' only looks like '%s'; type the ASCII character", text,
             lookalikes[i][1]);
    }
    fail(c, token, "the character '%s' may appear only in a comment or a string", text);
}

/* ---- Names that are not known ---- */

static size_t edit_distance(const char *a, const char *b)
{
    size_t length = strlen(b), row[MAX_COMPARED + 1];
    if (length > MAX_COMPARED || strlen(a) > MAX_COMPARED)
        return SIZE_MAX;
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t changed = diagonal + (*a != b[j - 1]);
            size_t shifted = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;
            diagonal = row[j];
            row[j] = changed < shifted ? changed : shifted;
        }
    }
    return row[length];
}

static void consider(const char *name, const char *known, const char **best, size_t *least)
{
    size_t distance = edit_distance(name, known);
    if (distance > 0 && distance < *least) {
        *best = known;
        *least = distance;
    }
}

static const char *nearest(const Compiler *c, const char *name)
{
    const char *best = NULL;
    size_t least = strlen(name) / 3 + 1;
    for (size_t i = 0; i < NAME_BUCKETS; i++)
        for (const Name *known = c->names[i]; known; known = known->next)
            if (known->symbol || known->macro || known->is_keyword)
                consider(name, known->text, &best, &least);
    for (const Builtin *const *table = builtin_tables; *table; table++)
        for (const Builtin *row = *table; row->name; row++)
            consider(name, row->name, &best, &least);
    return best;
}

static const char *const from_cuda[][2] = {{"threadIdx", "get_local_id(0)"},
                                           {"blockIdx", "get_group_id(0)"},
                                           {"blockDim", "get_local_size(0)"},
                                           {"gridDim", "get_num_groups(0)"},
                                           {"__syncthreads", "barrier(CLK_LOCAL_MEM_FENCE)"},
                                           {"__shared__", "local"},
                                           {"__global__", "kernel"},
                                           {"atomicAdd", "atomic_add"}};

/* The starts of names from later versions and from extensions. */
static const char *const lacking[][2] = {
    {"work_group_", "OpenCL C 2.0's work-group functions"},
    {"atomic_load", "OpenCL C 2.0's atomics"},
    {"atomic_store", "OpenCL C 2.0's atomics"},
    {"atomic_fetch_", "OpenCL C 2.0's atomics"},
    {"atomic_int", "OpenCL C 2.0's atomics"},
    {"atomic_uint", "OpenCL C 2.0's atomics"},
    {"memory_order_", "OpenCL C 2.0's atomics"},
    {"get_global_linear_id", "OpenCL C 2.0's linear IDs"},
    {"get_local_linear_id", "OpenCL C 2.0's linear IDs"},
    {"enqueue_kernel", "device-side enqueue"},
    {"pipe", "pipes"},
    {"dot_4x8", "the integer dot product"},
    {"dot_acc_", "the integer dot product"},
    {"convert_half", "half arithmetic (cl_khr_fp16)"},
    {"as_half", "half arithmetic (cl_khr_fp16)"},
    {"read_imageh", "half arithmetic (cl_khr_fp16)"},
    {"sub_group_ballot", "sub-group ballots"},
    {"sub_group_non_uniform", "non-uniform sub-group functions"},
    {"intel_", "Intel's extensions"},
    {"amd_", "AMD's extensions"},
    {"__builtin_", "compiler built-ins"}};

Node *fail_undeclared(Compiler *c, const Token *name)
{
    const char *text = name->name->text;
    for (size_t i = 0; i < COUNT(from_cuda); i++)
        if (is(name, from_cuda[i][0]))
            return fail(c, name, "'%s' is CUDA's name; OpenCL has %s", text, from_cuda[i][1]);
    for (size_t i = 0; i < COUNT(lacking); i++)
        if (strncmp(text, lacking[i][0], strlen(lacking[i][0])) == 0 &&
            (is(name, lacking[i][0]) || strchr(lacking[i][0], '_')))
            return refuse(c, name, arena_printf(c->arena, "%s, as in '%s'", lacking[i][1], text));
    const char *near = nearest(c, text);
    if (near)
        return fail(c, name, "use of undeclared identifier '%s'; did you mean '%s'?", text, near);
    return fail(c, name, "use of undeclared identifier '%s'; declare it before this line", text);
}
