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

/* The C interface has no way to choose a backend, so these are at::Context's own functions. */
typedef enum { UNFUSED, EFFICIENT, FLASH, CUDNN, BACKENDS } Backend;

static void choose_backend(Backend backend)
{
    static const char *const setters[BACKENDS] = {
        "_ZN2at7Context13setSDPUseMathEb", "_ZN2at7Context21setSDPUseMemEfficientEb",
        "_ZN2at7Context14setSDPUseFlashEb", "_ZN2at7Context14setSDPUseCuDNNEb"};
    void *context = ((void *(*)(void))find("_ZN2at13globalContextEv"))();
    for (Backend one = 0; one < BACKENDS; one++)
        ((void (*)(void *, bool))find(setters[one]))(context, one == backend);
}

/* With one head in each of many batches, every layout that PyTorch may choose is ours. It allocates
 * its own output, and only a backend's first call, which is not timed, copies that out. */
static void attend(const Operands *o, Backend backend)
{
    static Backend current = BACKENDS;
    bool is_first = backend != current, halves = backend >= FLASH;
    if (is_first)
        choose_backend(current = backend);
    const int64_t sizes[] = {HEADS, 1, TOKENS, halves ? HALF_WIDTH : FLOAT_WIDTH};
    void *stack[16] = {0}; /* 0 stands for None, false and 0.0, which are all the defaults */
    for (int i = 0; i < 3; i++)
        stack[i] = wrap(o->in[i], halves ? HALVES : FLOATS, 4, sizes);
    dispatch("aten::scaled_dot_product_attention", "", stack);
    if (is_first) {
        void *data = NULL;
        check(((Data *)find("aoti_torch_get_data_ptr"))(stack[0], &data));
        cuda_copy(o->out, data, o->in_bytes[0]);
    }
    drop(stack[0]);
}

static void unfused(const Operands *o)
{
    attend(o, UNFUSED);
}

static void fused(const Operands *o)
{
    attend(o, EFFICIENT);
}

static void flash(const Operands *o)
{
    attend(o, FLASH);
}

static void by_cudnn(const Operands *o)
{
    attend(o, CUDNN);
}

const Peer *torch_peers(void)
{
    static const Peer peers[] = {
        {"softmax", "PyTorch", softmax},           {"attention", "PyTorch-fused", fused},
        {"attention", "PyTorch-unfused", unfused}, {"attention-half", "FlashAttention-2", flash},
        {"attention-half", "cuDNN", by_cudnn},     {0}};
    return getenv("LIBTORCH_CUDA") ? peers : peers + COUNT_OF(peers) - 1;
}
