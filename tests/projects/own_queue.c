/* A reader's program: it has its own context and queue, and uses one project's fast header. Each
 * must give right answers, and return an error for a bad call and then go on working. */
#if defined(SORT)
#include "sort/fast.h"
#elif defined(PRODUCT)
#include "fast-matmul/gemm.h"
#else
#include "attention/fast.h"
#endif

#include <assert.h>

enum { N = 36, ALL = N * N };

static cl_context context;
static cl_command_queue queue, unordered;

static cl_mem buffer_of(const void *data, size_t count)
{
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 4 * count, (void *)data, NULL);
}

static void read_back(cl_mem buffer, void *data)
{
    assert(!clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, (size_t)4 * ALL, data, 0, NULL, NULL));
}

#if defined(SORT)
static void use(void)
{
    static cl_uint keys[ALL];
    for (cl_uint i = 0; i < ALL; i++)
        keys[i] = i * 5 % ALL;
    cl_mem data = buffer_of(keys, ALL), small = buffer_of(keys, 1);
    FastSort sort;
    FastScan scan;
    assert(fast_sort_open(&sort, NULL, ALL, true) == CL_INVALID_COMMAND_QUEUE);
    assert(fast_sort_open(&sort, unordered, ALL, true) == CL_INVALID_VALUE);
    assert(fast_sort_open(&sort, queue, SIZE_MAX, true) == CL_INVALID_VALUE);
    assert(fast_sort(&sort, data, data, ALL) == CL_INVALID_VALUE);
    assert(!fast_sort_open(&sort, queue, ALL, true) && !fast_scan_open(&scan, queue, ALL, true));
    assert(fast_sort(&sort, data, data, ALL + 1) == CL_INVALID_VALUE);
    assert(fast_sort(&sort, data, small, ALL) == CL_INVALID_BUFFER_SIZE);
    assert(fast_scan(&scan, NULL, data, ALL) == CL_INVALID_MEM_OBJECT);
    assert(!fast_sort(&sort, data, data, 0));
    assert(!fast_sort(&sort, data, data, ALL) && !fast_scan(&scan, data, data, ALL));
    read_back(data, keys);
    for (cl_uint i = 0; i < ALL; i++)
        assert(keys[i] == i * (i - 1) / 2);
    fast_scan_close(&scan);
    fast_sort_close(&sort);
}
#elif defined(PRODUCT)
static void use(void)
{
    static float x[ALL];
    for (int i = 0; i < ALL; i++)
        x[i] = (float)(i % N);
    cl_mem a = buffer_of(x, ALL), c = buffer_of(x, ALL);
    Gemm gemm;
    assert(fast_gemm_open(&gemm, unordered) == CL_INVALID_VALUE);
    assert(gemm_enqueue(&gemm, &(Product){N, N, N, a, a, c}) == CL_INVALID_KERNEL);
    assert(!fast_gemm_open(&gemm, queue));
    assert(gemm_enqueue(&gemm, &(Product){N + 1, N, N, a, a, c}) == CL_INVALID_BUFFER_SIZE);
    assert(gemm_enqueue(&gemm, &(Product){1 << 16, N, 1 << 16, a, a, c}) == CL_INVALID_VALUE);
    assert(!gemm_enqueue(&gemm, &(Product){N, N, N, a, a, c}));
    read_back(c, x);
    for (int i = 0; i < ALL; i++)
        assert(x[i] == i % N * (N * (N - 1) / 2.0));
    gemm_close(&gemm);
}
#else
/* With equal scores, a token gets the mean of the values up to its own. */
static void use(void)
{
    static float zeros[ALL], x[ALL];
    for (int token = 0; token < N; token++)
        for (int c = 0; c < N; c++)
            x[token * N + c] = (float)(2 * token + c);
    cl_mem none = buffer_of(zeros, ALL), v = buffer_of(x, ALL), out = buffer_of(x, ALL);
    FastAttention f;
    assert(fast_attention_open(&f, unordered, N, IN_FLOATS) == CL_INVALID_VALUE);
    assert(fast_attention_open(&f, queue, N + 1, IN_FLOATS) == CL_INVALID_VALUE);
    assert(fast_attention_open(&f, queue, 1 << 24, IN_FLOATS) == CL_OUT_OF_RESOURCES);
    assert(!fast_attention_open(&f, queue, N, IN_FLOATS));
    assert(fast_attention(&f, &(Heads){none, none, v, out, 2, N, true}) == CL_INVALID_BUFFER_SIZE);
    assert(!fast_attention(&f, &(Heads){none, none, v, out, 1, N, true}));
    read_back(out, x);
    for (int token = 0; token < N; token++)
        for (int c = 0; c < N; c++)
            assert(fabsf(x[token * N + c] - (float)(token + c)) < 1e-4F);
    fast_attention_close(&f);
}
#endif

int main(void)
{
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    clGetPlatformIDs(1, &platform, NULL);
    assert(!clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    unordered = clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    assert(queue && unordered);
    use();
    return 0;
}
