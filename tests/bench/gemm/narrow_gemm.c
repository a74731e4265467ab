/* The tensor-cores chapter's best kernel for this GPU, against cuBLAS and cuBLASLt. All three take
 * B transposed, which is also the libraries' fastest layout, and write 32-bit sums. */
#include "on_cuda.h"
#include "race.h"
#include "tensor-cores/narrow.h"

#include <cublasLt.h>

enum { WORKSPACE_BYTES = 32 << 20, ALGORITHMS = 8, TRYOUT_LAUNCHES = 10 };

typedef struct {
    Harness *h;
    Launch launch;
} Ours;

/* The libraries are column-major, so they compute the transpose of C, with bt as first operand. */
typedef struct {
    int m, n, k;
    cudaDataType input, output;
    cublasComputeType_t compute;
    union {
        int32_t i;
        float f;
    } one, zero;
    void *a, *bt, *c, *workspace;
    cublasHandle_t handle;
    cublasLtHandle_t lt;
    cublasLtMatmulDesc_t operation;
    cublasLtMatrixLayout_t a_layout, bt_layout, c_layout;
    cublasLtMatmulAlgo_t algorithm;
} Peer;

static void start_ours(void *state)
{
    const Ours *ours = state;
    harness_run(ours->h, &ours->launch, false);
}

static void finish_ours(void *state)
{
    const Ours *ours = state;
    CL_CHECK(clFinish(ours->h->cl.queue));
}

static void start_cublas(void *state)
{
    const Peer *p = state;
    CUDA_CHECK(cublasGemmEx(p->handle, CUBLAS_OP_T, CUBLAS_OP_N, p->n, p->m, p->k, &p->one, p->bt,
                            p->input, p->k, p->a, p->input, p->k, &p->zero, p->c, p->output, p->n,
                            p->compute, CUBLAS_GEMM_DEFAULT));
}

static void start_lt(void *state)
{
    const Peer *p = state;
    CUDA_CHECK(cublasLtMatmul(p->lt, p->operation, &p->one, p->bt, p->bt_layout, p->a, p->a_layout,
                              &p->zero, p->c, p->c_layout, p->c, p->c_layout, &p->algorithm,
                              p->workspace, WORKSPACE_BYTES, NULL));
}

static double tryout_ms(Peer *p)
{
    start_lt(p);
    cuda_finish(p);
    double start = timing_now_ms();
    for (int i = 0; i < TRYOUT_LAUNCHES; i++)
        start_lt(p);
    cuda_finish(p);
    return timing_now_ms() - start;
}

/* Gives cuBLASLt the fastest of the algorithms that it suggests. */
static void choose_algorithm(Peer *p)
{
    cublasLtMatmulPreference_t preference = NULL;
    size_t bytes = WORKSPACE_BYTES;
    CUDA_CHECK(cublasLtMatmulPreferenceCreate(&preference));
    CUDA_CHECK(cublasLtMatmulPreferenceSetAttribute(
        preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &bytes, sizeof bytes));
    cublasLtMatmulHeuristicResult_t found[ALGORITHMS];
    int count = 0;
    CUDA_CHECK(cublasLtMatmulAlgoGetHeuristic(p->lt, p->operation, p->bt_layout, p->a_layout,
                                              p->c_layout, p->c_layout, preference, ALGORITHMS,
                                              found, &count));
    CUDA_CHECK(cublasLtMatmulPreferenceDestroy(preference));
    check_that(count > 0, "cuBLASLt has no algorithm for this product");

    int best = 0;
    double best_ms = INFINITY;
    for (int i = 0; i < count; i++) {
        p->algorithm = found[i].algo;
        double ms = tryout_ms(p);
        if (ms < best_ms) {
            best_ms = ms;
            best = i;
        }
    }
    p->algorithm = found[best].algo;
}

static void open_lt(Peer *p)
{
    cublasOperation_t transpose = CUBLAS_OP_T;
    CUDA_CHECK(cudaMalloc(&p->workspace, WORKSPACE_BYTES));
    CUDA_CHECK(cublasLtCreate(&p->lt));
    CUDA_CHECK(cublasLtMatmulDescCreate(&p->operation, p->compute, p->output));
    CUDA_CHECK(cublasLtMatmulDescSetAttribute(p->operation, CUBLASLT_MATMUL_DESC_TRANSA, &transpose,
                                              sizeof transpose));
    CUDA_CHECK(cublasLtMatrixLayoutCreate(&p->bt_layout, p->input, p->k, p->n, p->k));
    CUDA_CHECK(cublasLtMatrixLayoutCreate(&p->a_layout, p->input, p->k, p->m, p->k));
    CUDA_CHECK(cublasLtMatrixLayoutCreate(&p->c_layout, p->output, p->n, p->m, p->n));
    choose_algorithm(p);
}

static Peer peer_open(const Sample *sample)
{
    size_t pitch = (size_t)sample->chunks * 16;
    bool int8 = sample->int8;
    Peer p = {.m = (int)sample->m,
              .n = (int)sample->n,
              .k = (int)(int8 ? pitch : pitch / 2),
              .input = int8 ? CUDA_R_8I : CUDA_R_16F,
              .output = int8 ? CUDA_R_32I : CUDA_R_32F,
              .compute = int8 ? CUBLAS_COMPUTE_32I : CUBLAS_COMPUTE_32F};
    if (int8)
        p.one.i = 1;
    else
        p.one.f = 1;
    p.a = cuda_copy_of(sample->a, sample->m * pitch);
    p.bt = cuda_copy_of(sample->bt, sample->n * pitch);
    CUDA_CHECK(cudaMalloc(&p.c, sample->c.size * sample->c.count));
    CUDA_CHECK(cublasCreate(&p.handle));
    open_lt(&p);
    return p;
}

static void peer_close(Peer *p)
{
    CUDA_CHECK(cublasLtMatrixLayoutDestroy(p->c_layout));
    CUDA_CHECK(cublasLtMatrixLayoutDestroy(p->a_layout));
    CUDA_CHECK(cublasLtMatrixLayoutDestroy(p->bt_layout));
    CUDA_CHECK(cublasLtMatmulDescDestroy(p->operation));
    CUDA_CHECK(cublasLtDestroy(p->lt));
    CUDA_CHECK(cublasDestroy(p->handle));
    CUDA_CHECK(cudaFree(p->workspace));
    CUDA_CHECK(cudaFree(p->c));
    CUDA_CHECK(cudaFree(p->bt));
    CUDA_CHECK(cudaFree(p->a));
}

/* The library starts from the harness's poisoned output, and its answer goes back there. */
static Runner checked(Harness *h, Peer *p, void (*start)(void *), const Sample *sample)
{
    size_t bytes = sample->c.size * sample->c.count;
    Rounds r = {{sample->c}, .tolerance = sample->tolerance};
    while (next_round(h, &r)) {
        uint8_t *c = DOWNLOAD(h, uint8_t, r.buffer[0], bytes);
        CUDA_CHECK(cudaMemcpy(p->c, c, bytes, cudaMemcpyHostToDevice));
        start(p);
        CUDA_CHECK(cudaMemcpy(c, p->c, bytes, cudaMemcpyDeviceToHost));
        lesson_write(&h->cl, r.buffer[0], bytes, c);
    }
    return (Runner){start, cuda_finish, p};
}

int main(int argc, char **argv)
{
    Race race = race_from_arguments(argc, argv);
    bool int8 = strcmp(race.name, "igemm") == 0;
    Harness *h = harness_open(NULL, NULL);
    Sample s = sample_new(h, int8, race.m, race.n, race.k);
    size_t pitch = (size_t)s.chunks * 16;
    Narrow narrow;
    check_that(narrow_open(h, &narrow, STREAMED, int8) || narrow_open(h, &narrow, HOPPER, int8) ||
                   narrow_open(h, &narrow, STAGED, int8) || narrow_open(h, &narrow, PORTABLE, int8),
               "%s: no kernel fits this device", race.name);
    Ours ours = {h, narrow_launch(&narrow, &s)};
    harness_check(h, &ours.launch);
    cl_mem abc[] = {UPLOAD(h, s.a, s.m * pitch), UPLOAD(h, s.bt, s.n * pitch),
                    BUFFER(h, cl_uint, s.c.count)};
    for (int i = 0; i < 3; i++)
        ours.launch.args[i] = (Arg)VALUE(abc[i]);

    Peer peer = peer_open(&s);
    Runner runner = {start_ours, finish_ours, &ours};
    race_run(race, runner, "cuBLAS", checked(h, &peer, start_cublas, &s));
    race_run(race, runner, "cuBLASLt", checked(h, &peer, start_lt, &s));
    peer_close(&peer);
    return harness_close(h);
}
