/* cuBLAS in full single precision: its default mode does not use TF32. */
#include "on_cuda.h"
#include "peer.h"

const char peer_name[] = "cuBLAS";

typedef struct {
    cublasHandle_t handle;
    int m, n, k;
    float *a, *b, *c;
} Peer;

/* cuBLAS is column-major, so it computes the transpose of C from those of B and A. */
static void start(void *state)
{
    const Peer *p = state;
    const float one = 1;
    const float zero = 0;
    CUDA_CHECK(cublasSgemm(p->handle, CUBLAS_OP_N, CUBLAS_OP_N, p->n, p->m, p->k, &one, p->b, p->n,
                           p->a, p->k, &zero, p->c, p->n));
}

Runner peer_open(const Lesson *cl, const Trial *trial, float *c)
{
    (void)cl;
    Product p = trial->product;
    Peer *peer = host_alloc(1, sizeof *peer);
    *peer = (Peer){.m = (int)p.m, .n = (int)p.n, .k = (int)p.k};
    CUDA_CHECK(cublasCreate(&peer->handle));
    peer->a = cuda_copy_of(trial->a, sizeof(float) * p.m * p.k);
    peer->b = cuda_copy_of(trial->b, sizeof(float) * p.k * p.n);
    peer->c = cuda_copy_of(c, sizeof(float) * p.m * p.n);
    start(peer);
    CUDA_CHECK(cudaMemcpy(c, peer->c, sizeof(float) * p.m * p.n, cudaMemcpyDeviceToHost));
    return (Runner){start, cuda_finish, peer};
}

void peer_close(Runner runner)
{
    Peer *peer = runner.state;
    CUDA_CHECK(cudaFree(peer->c));
    CUDA_CHECK(cudaFree(peer->b));
    CUDA_CHECK(cudaFree(peer->a));
    CUDA_CHECK(cublasDestroy(peer->handle));
    free(peer);
}
