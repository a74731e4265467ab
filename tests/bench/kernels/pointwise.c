/* Our side of a 1×1 convolution, which is the fast product. */
#include "cases.h"

#include "fast-matmul/gemm.h"

void ours_pointwise(const Lesson *cl, const Buffers *b)
{
    static Gemm gemm;
    if (!gemm.held.program)
        CL_CHECK(fast_gemm_open(&gemm, cl->queue));
    CL_CHECK(gemm_enqueue(&gemm, &(Product){CONV_IMAGES * CONV_SIDE * CONV_SIDE, CONV_CHANNELS,
                                            CONV_CHANNELS, b->in[0], b->in[1], b->out}));
}
