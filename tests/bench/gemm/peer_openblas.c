/* OpenBLAS, on the host's copies of the matrices. */
#include "peer.h"

#include <cblas.h>

const char peer_name[] = "OpenBLAS";

typedef struct {
    const Trial *trial;
    float *c;
} Peer;

static void start(void *state)
{
    const Peer *peer = state;
    const Trial *trial = peer->trial;
    int m = (int)trial->product.m;
    int n = (int)trial->product.n;
    int k = (int)trial->product.k;
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, trial->a, k, trial->b, n, 0,
                peer->c, n);
}

/* cblas_sgemm returns when it is done. */
static void finish(void *state)
{
    (void)state;
}

Runner peer_open(const Lesson *cl, const Trial *trial, float *c)
{
    (void)cl;
    Peer *peer = host_alloc(1, sizeof *peer);
    *peer = (Peer){trial, c};
    start(peer);
    return (Runner){start, finish, peer};
}

void peer_close(Runner runner)
{
    free(runner.state);
}
