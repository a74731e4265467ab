/* cuDNN's softmax and FP32 convolution as peers, where it is installed. */
#include "host.h"
#include "peers.h"

#ifdef HAVE_CUDNN
#include <cudnn.h>

static const float one = 1;
static const float zero = 0;

static void check(cudnnStatus_t status)
{
    if (status != CUDNN_STATUS_SUCCESS)
        lesson_fail("cuDNN: %s", cudnnGetErrorString(status));
}

static cudnnHandle_t handle(void)
{
    static cudnnHandle_t made;
    if (!made)
        check(cudnnCreate(&made));
    return made;
}

static cudnnTensorDescriptor_t tensor(cudnnTensorFormat_t layout, int count, int channels, int side)
{
    cudnnTensorDescriptor_t made = NULL;
    check(cudnnCreateTensorDescriptor(&made));
    check(cudnnSetTensor4dDescriptor(made, layout, CUDNN_DATA_FLOAT, count, channels, side, side));
    return made;
}

static void softmax(const Operands *o)
{
    static cudnnTensorDescriptor_t rows;
    if (!rows)
        rows = tensor(CUDNN_TENSOR_NCHW, SOFTMAX_ROWS, SOFTMAX_LENGTH, 1);
    check(cudnnSoftmaxForward(handle(), CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_MODE_INSTANCE, &one,
                              rows, o->in[0], &zero, rows, o->out));
}

typedef struct {
    cudnnTensorDescriptor_t images, outputs;
    cudnnFilterDescriptor_t filters;
    cudnnConvolutionDescriptor_t layer;
    cudnnConvolutionFwdAlgoPerf_t fastest;
    void *scratch;
    Operands own;
} Plan;

/* cuDNN times all its algorithms, Winograd and FFT included. FMA math rules out TF32. */
static Plan plan_conv(cudnnTensorFormat_t layout, int size, int stride)
{
    Plan p = {.images = tensor(layout, CONV_IMAGES, CONV_CHANNELS, CONV_SIDE),
              .outputs = tensor(layout, CONV_IMAGES, CONV_CHANNELS, CONV_SIDE / stride)};
    check(cudnnCreateFilterDescriptor(&p.filters));
    check(cudnnSetFilter4dDescriptor(p.filters, CUDNN_DATA_FLOAT, layout, CONV_CHANNELS,
                                     CONV_CHANNELS, size, size));
    check(cudnnCreateConvolutionDescriptor(&p.layer));
    check(cudnnSetConvolution2dDescriptor(p.layer, size / 2, size / 2, stride, stride, 1, 1,
                                          CUDNN_CROSS_CORRELATION, CUDNN_DATA_FLOAT));
    check(cudnnSetConvolutionMathType(p.layer, CUDNN_FMA_MATH));
    int found = 0;
    check(cudnnFindConvolutionForwardAlgorithm(handle(), p.images, p.filters, p.layer, p.outputs, 1,
                                               &found, &p.fastest));
    check(found ? p.fastest.status : CUDNN_STATUS_NOT_SUPPORTED);
    fprintf(stderr, "bench: cuDNN chose its algorithm %d\n", (int)p.fastest.algo);
    p.scratch = cuda_alloc(p.fastest.memory);
    return p;
}

static void convolve(const Plan *p)
{
    check(cudnnConvolutionForward(handle(), &one, p->images, p->own.in[0], p->filters, p->own.in[1],
                                  p->layer, p->fastest.algo, p->scratch, p->fastest.memory, &zero,
                                  p->outputs, p->own.out));
}

/* Returns a new copy of the data, in another layout. */
static void *rearrange(const void *data, cudnnTensorDescriptor_t from, cudnnTensorDescriptor_t to)
{
    size_t bytes = 0;
    check(cudnnGetTensorSizeInBytes(to, &bytes));
    void *copy = cuda_alloc(bytes);
    check(cudnnTransformTensor(handle(), &one, from, data, &zero, to, copy));
    return copy;
}

/* cuDNN is not charged for our layouts: only the untimed first call converts to and from them. */
static void conv(Plan *p, cudnnTensorFormat_t layout, int size, int stride, const Operands *o)
{
    if (p->images) {
        convolve(p);
        return;
    }
    enum { C = CONV_CHANNELS };
    *p = plan_conv(layout, size, stride);
    cudnnTensorDescriptor_t nhwc = tensor(CUDNN_TENSOR_NHWC, CONV_IMAGES, C, CONV_SIDE);
    cudnnTensorDescriptor_t out = tensor(CUDNN_TENSOR_NHWC, CONV_IMAGES, C, CONV_SIDE / stride);
    cudnnTensorDescriptor_t hwio = NULL;
    check(cudnnCreateTensorDescriptor(&hwio));
    check(cudnnSetTensor4dDescriptorEx(hwio, CUDNN_DATA_FLOAT, C, C, size, size, 1, C, size * C * C,
                                       C * C));
    p->own.in[0] = rearrange(o->in[0], nhwc, p->images);
    p->own.in[1] = rearrange(o->in[1], hwio, tensor(layout, C, C, size));
    p->own.out = rearrange(o->out, out, p->outputs);
    convolve(p);
    check(cudnnTransformTensor(handle(), &one, p->outputs, p->own.out, &zero, out, o->out));
}

#define LAYER(name, layout, size, stride)                                                          \
    static void name(const Operands *o)                                                            \
    {                                                                                              \
        static Plan plan;                                                                          \
        conv(&plan, layout, size, stride, o);                                                      \
    }
LAYER(conv_nchw, CUDNN_TENSOR_NCHW, 3, 1)
LAYER(conv_nhwc, CUDNN_TENSOR_NHWC, 3, 1)
LAYER(pointwise, CUDNN_TENSOR_NCHW, 1, 1)
LAYER(strided, CUDNN_TENSOR_NCHW, 3, 2)

static const Peer peers[] = {
    {"softmax", "cuDNN", softmax},       {"conv", "cuDNN", conv_nchw},
    {"conv", "cuDNN-NHWC", conv_nhwc},   {"conv-1x1", "cuDNN", pointwise},
    {"conv-stride-2", "cuDNN", strided}, {0},
};
#else
static const Peer peers[] = {{0}};
#endif

const Peer *cudnn_peers(void)
{
    return peers;
}
