/* Each case's size, and the plain C that checks both sides' answers. */
#include "cases.h"
#include "peers.h"

/* Softmax and convolution are too slow in C to check whole: one row or output in this many is. */
enum { SAMPLE_STEP = 61 };
enum { CONV_PLANE = CONV_SIDE * CONV_SIDE, CONV_WEIGHTS = CONV_CHANNELS * CONV_CHANNELS };
enum { CONV_INPUTS = CONV_IMAGES * CONV_CHANNELS * CONV_PLANE };

static void require(bool right, const char *who, size_t index)
{
    if (!right)
        lesson_fail("%s: wrong answer at element %zu", who, index);
}

static void check_add(const char *who, void *const in[INPUTS], const void *out)
{
    const float *a = in[0];
    const float *b = in[1];
    const float *got = out;
#pragma omp parallel for
    for (size_t i = 0; i < VECTOR_LENGTH; i++)
        require(got[i] == a[i] + b[i], who, i);
}

static void check_max(const char *who, void *const in[INPUTS], const void *out)
{
    const float *x = in[0];
    float want = -INFINITY;
#pragma omp parallel for reduction(max : want)
    for (size_t i = 0; i < VECTOR_LENGTH; i++)
        want = x[i] > want ? x[i] : want;
    check_floats(who, out, &want, 1, 0);
}

static void check_scan(const char *who, void *const in[INPUTS], const void *out)
{
    const uint32_t *x = in[0];
    const uint32_t *got = out;
#pragma omp parallel for
    for (size_t i = 0; i < VECTOR_LENGTH; i++)
        require(got[i] == (i == 0 ? 0 : got[i - 1] + x[i - 1]), who, i);
}

static void check_histogram(const char *who, void *const in[INPUTS], const void *out)
{
    const uint8_t *x = in[0];
    uint32_t want[BINS] = {0};
#pragma omp parallel for reduction(+ : want)
    for (size_t i = 0; i < HISTOGRAM_BYTES; i++)
        want[x[i]]++;
    check_uints(who, out, want, BINS);
}

/* In order, and the same keys: a sum of hashes does not depend on their order. */
static void check_sort(const char *who, void *const in[INPUTS], const void *out)
{
    const uint32_t *keys = in[0];
    const uint32_t *got = out;
    uint64_t difference = 0;
#pragma omp parallel for reduction(+ : difference)
    for (size_t i = 0; i < SORT_KEYS; i++) {
        require(i == 0 || got[i - 1] <= got[i], who, i);
        difference += scramble(got[i]) - scramble(keys[i]);
    }
    check_that(difference == 0, "%s: the sorted keys are not those of the input", who);
}

static void check_softmax(const char *who, void *const in[INPUTS], const void *out)
{
    const float *x = in[0];
    const float *got = out;
    for (long row = SOFTMAX_ROWS - 1; row >= 0; row -= SAMPLE_STEP) {
        size_t start = row * SOFTMAX_LENGTH;
        double sum = 0;
        for (size_t i = start; i < start + SOFTMAX_LENGTH; i++)
            sum += exp((double)x[i]);
        for (size_t i = start; i < start + SOFTMAX_LENGTH; i++)
            require(fabs(got[i] * sum / exp((double)x[i]) - 1) <= 1e-5, who, i);
    }
}

static double conv_output(const float *images, const float *weights, int index, int size,
                          int stride)
{
    int pixel = index / CONV_CHANNELS, side = CONV_SIDE / stride;
    double sum = 0;
    for (int tap = 0; tap < size * size; tap++) {
        int y = pixel / side % side * stride + tap / size - size / 2;
        int x = pixel % side * stride + tap % size - size / 2;
        if (y < 0 || y >= CONV_SIDE || x < 0 || x >= CONV_SIDE)
            continue;
        int at = (pixel / (side * side) * CONV_PLANE + y * CONV_SIDE + x) * CONV_CHANNELS;
        for (int c = 0; c < CONV_CHANNELS; c++)
            sum += (double)images[at + c] *
                   weights[(tap * CONV_CHANNELS + c) * CONV_CHANNELS + index % CONV_CHANNELS];
    }
    return sum;
}

/* Outputs are about 10 in size. The tolerance admits Winograd's rounding, and not TF32's. */
static void check_layer(const char *who, void *const in[INPUTS], const float *got, int size,
                        int stride)
{
#pragma omp parallel for
    for (int i = CONV_INPUTS / (stride * stride) - 1; i >= 0; i -= SAMPLE_STEP)
        require(fabs(got[i] - conv_output(in[0], in[1], i, size, stride)) <= 3e-3, who, i);
}

static void check_conv(const char *who, void *const in[INPUTS], const void *out)
{
    check_layer(who, in, out, 3, 1);
}

static void check_pointwise(const char *who, void *const in[INPUTS], const void *out)
{
    check_layer(who, in, out, 1, 1);
}

static void check_strided(const char *who, void *const in[INPUTS], const void *out)
{
    check_layer(who, in, out, 3, 2);
}

#define VECTOR WORDS(VECTOR_LENGTH)
#define MATRIX WORDS(SOFTMAX_ROWS *(size_t)SOFTMAX_LENGTH)

// clang-format off
const Problem cases[] = {
    {"add", "2^28", "GB/s", 3.0 * VECTOR, {VECTOR, VECTOR}, VECTOR, true, check_add, NULL},
    {"max", "2^28", "GB/s", VECTOR, {VECTOR}, WORDS(1), true, check_max, NULL},
    {"scan", "2^28", "GB/s", 2.0 * VECTOR, {VECTOR}, VECTOR, false, check_scan, NULL},
    {"histogram", "2^30", "GB/s", HISTOGRAM_BYTES, {HISTOGRAM_BYTES}, WORDS(BINS), false,
     check_histogram, NULL},
    {"sort", "2^26", "Gkeys/s", SORT_KEYS, {WORDS(SORT_KEYS)}, WORDS(SORT_KEYS), false, check_sort, NULL},
    {"softmax", "65536x4096", "GB/s", 2.0 * MATRIX, {MATRIX}, MATRIX, true, check_softmax, NULL},
    {"conv", "32x56x56x128,3x3", "GFLOP/s", 2.0 * 9 * CONV_INPUTS * CONV_CHANNELS,
     {WORDS(CONV_INPUTS), WORDS(9 * CONV_WEIGHTS)}, WORDS(CONV_INPUTS), true, check_conv, NULL},
    {"conv-1x1", "32x56x56x128", "GFLOP/s", 2.0 * CONV_INPUTS * CONV_CHANNELS,
     {WORDS(CONV_INPUTS), WORDS(CONV_WEIGHTS)}, WORDS(CONV_INPUTS), true, check_pointwise, NULL},
    {"conv-stride-2", "32x56x56x128,3x3", "GFLOP/s", 2.0 * 9 / 4 * CONV_INPUTS * CONV_CHANNELS,
     {WORDS(CONV_INPUTS), WORDS(9 * CONV_WEIGHTS)}, WORDS(CONV_INPUTS / 4), true, check_strided, NULL},
    {0},
};
// clang-format on
