/* PyTorch as a peer, if LIBTORCH_CUDA names its library. It is called through libtorch's
 * stable C interface (aoti_torch/c/shim.h), so that it shares our data, process and clock. */
#include "host.h"
#include "peers.h"

#include <dlfcn.h>

typedef int32_t Constant(void);
typedef int32_t Wrap(void *data, int64_t dimensions, const int64_t *sizes, const int64_t *strides,
                     int64_t offset, int32_t type, int32_t device_type, int32_t device,
                     void **tensor);
typedef int32_t Dispatch(const char *name, const char *overload, void **stack);
typedef int32_t Delete(void *tensor);
typedef int32_t Data(void *tensor, void **data);
typedef int32_t Efficient(void *q, void *k, void *v, void **bias, int32_t keeps_totals,
                          double dropout, int32_t is_causal, double *scale, void **out, void **,
                          void **, void **);
typedef int32_t Flash(void *q, void *k, void *v, double dropout, int32_t is_causal, int32_t debugs,
                      double *scale, void **out, void **, void **, void **, int64_t *, int64_t *,
                      void **, void **, void **);

#define FLOATS "aoti_torch_dtype_float32"
#define HALVES "aoti_torch_dtype_float16"

static void *find(const char *name)
{
    static void *library;
    if (!library)
        library = dlopen(getenv("LIBTORCH_CUDA"), RTLD_NOW);
    void *function = library ? dlsym(library, name) : NULL;
    if (!function)
        lesson_fail("PyTorch: %s", dlerror());
    return function;
}

static void check(int32_t status)
{
    if (status != 0)
        lesson_fail("PyTorch: a call failed");
}

static void *wrap(void *data, const char *type, int64_t dimensions, const int64_t *sizes)
{
    int64_t strides[4] = {0};
    for (int64_t d = dimensions - 1, stride = 1; d >= 0; stride *= sizes[d--])
        strides[d] = stride;
    int32_t cuda = ((Constant *)find("aoti_torch_device_type_cuda"))();
    void *tensor = NULL;
    check(((Wrap *)find("aoti_torch_create_tensor_from_blob"))(
        data, dimensions, sizes, strides, 0, ((Constant *)find(type))(), cuda, 0, &tensor));
    return tensor;
}

static void drop(void *tensor)
{
    if (tensor)
        check(((Delete *)find("aoti_torch_delete_tensor_object"))(tensor));
}

/* The dispatcher takes over the handles on the stack, and leaves the results in their place. */
static void dispatch(const char *name, const char *overload, void **stack)
{
    check(((Dispatch *)find("aoti_torch_call_dispatcher"))(name, overload, stack));
}

static void softmax(const Operands *o)
{
    const int64_t sizes[] = {SOFTMAX_ROWS, SOFTMAX_LENGTH};
    void *stack[] = {wrap(o->in[0], FLOATS, 2, sizes), /* dim */ (void *)1,
                     /* half_to_float */ NULL, wrap(o->out, FLOATS, 2, sizes)};
    dispatch("aten::_softmax", "out", stack);
    drop(stack[0]);
}

/* With one head in each of many batches, every layout that PyTorch may choose is ours. */
static void wrap_text(const Operands *o, bool halves, void *tensors[3])
{
    const int64_t sizes[] = {HEADS, 1, TOKENS, halves ? HALF_WIDTH : FLOAT_WIDTH};
    for (int i = 0; i < 3; i++)
        tensors[i] = wrap(o->in[i], halves ? HALVES : FLOATS, 4, sizes);
}

/* PyTorch allocates its own output. Only the first call, which is not timed, copies that out. */
static void hand_over(void *result, const Operands *o, bool *was_copied)
{
    void *data = NULL;
    if (!*was_copied) {
        check(((Data *)find("aoti_torch_get_data_ptr"))(result, &data));
        cuda_copy(o->out, data, o->in_bytes[0]);
    }
    *was_copied = true;
    drop(result);
}

/* On the stack, 0 stands for None, false and 0.0, which are all the defaults. */
static void unfused(const Operands *o)
{
    static bool was_copied;
    void *stack[16] = {0};
    wrap_text(o, false, stack);
    dispatch("aten::_scaled_dot_product_attention_math", "", stack);
    hand_over(stack[0], o, &was_copied);
    drop(stack[1]);
}

/* The small results after the first two are left for the end of the process. */
static void by_cudnn(const Operands *o)
{
    static bool was_copied;
    void *stack[16] = {0};
    wrap_text(o, true, stack);
    dispatch("aten::_scaled_dot_product_cudnn_attention", "", stack);
    hand_over(stack[0], o, &was_copied);
    drop(stack[1]);
}

static void fused(const Operands *o)
{
    static bool was_copied;
    void *t[7] = {0};
    wrap_text(o, false, t);
    check(((Efficient *)find("aoti_torch_cuda__scaled_dot_product_efficient_attention"))(
        t[0], t[1], t[2], NULL, 0, 0, 0, NULL, t + 3, t + 4, t + 5, t + 6));
    hand_over(t[3], o, &was_copied);
    for (size_t i = 0; i < COUNT_OF(t); i++)
        drop(i == 3 ? NULL : t[i]);
}

static void flash(const Operands *o)
{
    static bool was_copied;
    void *t[10] = {0};
    int64_t longest[2];
    wrap_text(o, true, t);
    check(((Flash *)find("aoti_torch_cuda__scaled_dot_product_flash_attention"))(
        t[0], t[1], t[2], 0, 0, 0, NULL, t + 3, t + 4, t + 5, t + 6, longest, longest + 1, t + 7,
        t + 8, t + 9));
    hand_over(t[3], o, &was_copied);
    for (size_t i = 0; i < COUNT_OF(t); i++)
        drop(i == 3 ? NULL : t[i]);
}

const Peer *torch_peers(void)
{
    static const Peer peers[] = {
        {"softmax", "PyTorch", softmax},           {"attention", "PyTorch-fused", fused},
        {"attention", "PyTorch-unfused", unfused}, {"attention-half", "FlashAttention-2", flash},
        {"attention-half", "cuDNN", by_cudnn},     {0}};
    return getenv("LIBTORCH_CUDA") ? peers : peers + COUNT_OF(peers) - 1;
}
