/* The cases of the chapters on attention, stencils and sparse matrices: their data and checks. */
#include "cases.h"
#include "peers.h"

#include "attention/reference.h"
#include "sparse/matrix.h"

static void check_matvec(const char *who, void *const in[INPUTS], const void *out)
{
    static float want[SIDE];
    const float *a = in[0], *x = in[1];
#pragma omp parallel for
    for (size_t row = 0; row < SIDE; row++) {
        double sum = 0;
        for (size_t k = 0; k < SIDE; k++)
            sum += (double)a[row * SIDE + k] * x[k];
        want[row] = (float)sum;
    }
    check_floats(who, out, want, SIDE, 1e-3);
}

static void check_stencil(const char *who, void *const in[INPUTS], const void *out)
{
    const float *grid = in[0], *got = out;
#pragma omp parallel for
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        bool is_inside = i % SIDE - 1 < SIDE - 2 && i / SIDE - 1 < SIDE - 2;
        float want =
            is_inside ? (grid[i - 1] + grid[i + 1] + grid[i - SIDE] + grid[i + SIDE]) / 4 : grid[i];
        if (!(fabsf(got[i] - want) <= 1e-6F))
            lesson_fail("%s: wrong answer at element %zu", who, i);
    }
}

static void make_sparse(Problem *p, void *in[INPUTS])
{
    Matrix m = matrix_new(SPARSE_ROWS, strcmp(p->name, "csr-even") == 0);
    in[1] = m.start;
    in[2] = m.column;
    in[3] = m.value;
    p->in_bytes[2] = p->in_bytes[3] = WORDS(m.count);
    p->work = 8.0 * m.count + 12.0 * m.rows;
}

static void check_sparse(const char *who, void *const in[INPUTS], const void *out)
{
    static float want[SPARSE_ROWS];
    multiply_in_c(&(Matrix){SPARSE_ROWS, 0, in[1], in[2], in[3]}, in[0], want);
    check_floats(who, out, want, SPARSE_ROWS, 1e-3);
}

/* The queries, keys and values as floats. Large keys make the weights differ widely. */
static float *tokens[3];

static void make_attention(Problem *p, void *in[INPUTS])
{
    bool halves = strcmp(p->name, "attention-half") == 0;
    size_t count = p->out_bytes / (halves ? 2 : 4);
    for (int i = 0; i < 3; i++) {
        float *x = tokens[i] = host_random_floats(count, i == 1 ? -8 : -1, i == 1 ? 8 : 1);
        cl_half *bits = halves ? host_alloc(count, sizeof *bits) : NULL;
#pragma omp parallel for
        for (size_t k = 0; k < (halves ? count : 0); k++)
            x[k] = harness_from_half(bits[k] = harness_to_half(x[k]));
        in[i] = halves ? (void *)bits : x;
    }
}

static void check_attention(const char *who, const void *out, size_t width, bool halves)
{
#pragma omp parallel for
    for (size_t i = 0; i < (size_t)HEADS * TOKENS; i += 61) {
        float want[HALF_WIDTH];
        size_t first = i / TOKENS * TOKENS * width;
        attend(tokens[0] + i * width, tokens[1] + first, tokens[2] + first, want, TOKENS, width);
        for (size_t c = 0, at = i * width; c < width; c++, at++) {
            float got =
                halves ? harness_from_half(((const cl_half *)out)[at]) : ((const float *)out)[at];
            if (!(fabsf(got - want[c]) <= (halves ? 2e-3F : 5e-5F)))
                lesson_fail("%s: element %zu is %g, not %g", who, at, got, want[c]);
        }
    }
}

static void check_in_floats(const char *who, void *const in[INPUTS], const void *out)
{
    (void)in;
    check_attention(who, out, FLOAT_WIDTH, false);
}

static void check_in_halves(const char *who, void *const in[INPUTS], const void *out)
{
    (void)in;
    check_attention(who, out, HALF_WIDTH, true);
}

#define GRID WORDS((size_t)SIDE *SIDE)
#define TEXT                                                                                       \
    WORDS((size_t)HEADS *TOKENS *FLOAT_WIDTH) /* as long in halves, which are twice as many */
#define PAIRS ((double)HEADS * TOKENS * TOKENS)
#define X WORDS(SPARSE_ROWS)

// clang-format off
const Problem workloads[] = {
    {"matvec", "16384x16384", "GB/s", GRID, {GRID, WORDS(SIDE)}, WORDS(SIDE), true, check_matvec, NULL},
    {"stencil", "16384x16384", "GB/s", 2.0 * GRID, {GRID}, GRID, true, check_stencil, NULL},
    {"csr-even", "2^22x27", "GB/s", 0, {X, X + 4}, X, true, check_sparse, make_sparse},
    {"csr-uneven", "2^22,power-law", "GB/s", 0, {X, X + 4}, X, true, check_sparse, make_sparse},
    {"attention", "64x4096x64", "GFLOP/s", 4 * PAIRS * FLOAT_WIDTH, {TEXT, TEXT, TEXT}, TEXT, true,
     check_in_floats, make_attention},
    {"attention-half", "64x4096x128", "GFLOP/s", 4 * PAIRS * HALF_WIDTH, {TEXT, TEXT, TEXT}, TEXT, true,
     check_in_halves, make_attention},
    {0},
};
// clang-format on
