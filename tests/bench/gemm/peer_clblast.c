/* CLBlast as it is shipped, on our own queue and buffers. */
#include "peer.h"

#include <clblast_c.h>

const char peer_name[] = "CLBlast";

typedef struct {
    cl_command_queue queue;
    Product product;
    cl_mem workspace; /* kept between products, as our packed copies are */
} Peer;

static void start(void *state)
{
    Peer *peer = state;
    Product p = peer->product;
    CL_CHECK(CLBlastSgemmWithTempBuffer(CLBlastLayoutRowMajor, CLBlastTransposeNo,
                                        CLBlastTransposeNo, p.m, p.n, p.k, 1, p.a, 0, p.k, p.b, 0,
                                        p.n, 0, p.c, 0, p.n, &peer->queue, NULL, peer->workspace));
}

static void finish(void *state)
{
    const Peer *peer = state;
    CL_CHECK(clFinish(peer->queue));
}

Runner peer_open(const Lesson *cl, const Trial *trial, float *c)
{
    Peer *peer = host_alloc(1, sizeof *peer);
    Product p = trial->product;
    *peer = (Peer){.queue = cl->queue, .product = p};
    size_t bytes = 0;
    CL_CHECK(CLBlastSGemmTempBufferSize(CLBlastLayoutRowMajor, CLBlastTransposeNo,
                                        CLBlastTransposeNo, p.m, p.n, p.k, 0, p.k, 0, p.n, 0, p.n,
                                        &peer->queue, &bytes));
    peer->workspace = lesson_buffer(cl, bytes ? bytes : 1, NULL);

    bytes = sizeof(float) * p.m * p.n;
    lesson_write(cl, p.c, bytes, c);
    start(peer);
    lesson_read(cl, p.c, bytes, c);
    return (Runner){start, finish, peer};
}

void peer_close(Runner runner)
{
    Peer *peer = runner.state;
    CL_CHECK(clReleaseMemObject(peer->workspace));
    CL_CHECK(CLBlastClearCache());
    free(peer);
}
