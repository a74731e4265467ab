/* cuBLAS, cuSPARSE and a plain copy as peers. */
#include "host.h"
#include "peers.h"

#include <cublas_v2.h>
#include <cuda_runtime_api.h>
#include <cusparse.h>

static const float one = 1;
static const float zero = 0;

#define CHECK(call) ((call) ? lesson_fail("%s failed", #call) : (void)0)

/* cuBLAS stores columns together, so our matrix is its transpose. */
static void matvec(const Operands *o)
{
    static cublasHandle_t handle;
    if (!handle)
        CHECK(cublasCreate(&handle));
    CHECK(cublasSgemv(handle, CUBLAS_OP_T, SIDE, SIDE, &one, o->in[0], SIDE, o->in[1], 1, &zero,
                      o->out, 1));
}

static void copy(const Operands *o)
{
    CHECK(cudaMemcpyAsync(o->out, o->in[0], o->in_bytes[0], cudaMemcpyDeviceToDevice, 0));
}

/* Like ours, it does all its work in every call: cusparseSpMV_preprocess is not used. */
static void sparse(const Operands *o)
{
    static cusparseHandle_t handle;
    static cusparseSpMatDescr_t a;
    static cusparseDnVecDescr_t x, y;
    static void *scratch;
    if (!handle) {
        size_t bytes = 0;
        CHECK(cusparseCreate(&handle));
        CHECK(cusparseCreateCsr(&a, SPARSE_ROWS, SPARSE_ROWS, (int64_t)o->in_bytes[2] / 4, o->in[1],
                                o->in[2], o->in[3], CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
        CHECK(cusparseCreateDnVec(&x, SPARSE_ROWS, o->in[0], CUDA_R_32F));
        CHECK(cusparseCreateDnVec(&y, SPARSE_ROWS, o->out, CUDA_R_32F));
        CHECK(cusparseSpMV_bufferSize(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, a, x, &zero,
                                      y, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, &bytes));
        scratch = cuda_alloc(bytes + 4);
    }
    CHECK(cusparseSpMV(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, a, x, &zero, y, CUDA_R_32F,
                       CUSPARSE_SPMV_ALG_DEFAULT, scratch));
}

const Peer *algebra_peers(void)
{
    static const Peer peers[] = {{"matvec", "cuBLAS", matvec},
                                 {"stencil", PEER_COPY, copy},
                                 {"csr-even", "cuSPARSE", sparse},
                                 {"csr-uneven", "cuSPARSE", sparse},
                                 {0}};
    return peers;
}
