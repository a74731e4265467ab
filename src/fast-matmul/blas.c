// Tangled from the chapter "fast-matmul"; edit it there.
#include "trial.h"
#include <dlfcn.h>

static void *load(const char *name)
{
    const char *endings[] = {"so", "so.0", "so.13", "so.12", "dylib"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char file[64];
        snprintf(file, sizeof file, "lib%s.%s", name, endings[i]);
        void *library = dlopen(file, RTLD_NOW);
        if (library)
            return library;
    }
    lesson_skip("lib%s is not installed", name);
}

static void *find(void *library, const char *name)
{
    void *function = dlsym(library, name);
    if (!function)
        lesson_skip("the library has no %s", name);
    return function;
}

static Timing time_cblas(void *blas, Trial *t)
{
    enum { ROW_MAJOR = 101, AS_IS = 111 };
    void (*sgemm)(int, int, int, int, int, int, float, const float *,
                  int, const float *, int, float, float *, int) =
        find(blas, "cblas_sgemm");
    int n = t->product.n;
    Timing timing = {0};
    while (timing_wants_more(&timing)) {
        double start = timing_now_ms();
        sgemm(ROW_MAJOR, AS_IS, AS_IS, n, n, n, 1, t->a, n, t->b, n, 0,
              t->c, n);
        timing_add(&timing, timing_now_ms() - start);
    }
    return timing;
}

#define CUDA(call) check_that((call) == 0, "%s failed", #call)

static Timing time_cublas(void *blas, Trial *t)
{
    enum { AS_IS = 0, INFER_DIRECTION = 4 };
    void *cuda = load("cudart");
    int (*allocate)(void **, size_t) = find(cuda, "cudaMalloc");
    int (*release)(void *) = find(cuda, "cudaFree");
    int (*finish)(void) = find(cuda, "cudaDeviceSynchronize");
    int (*copy)(void *, const void *, size_t, int) =
        find(cuda, "cudaMemcpy");
    int (*create)(void **) = find(blas, "cublasCreate_v2");
    int (*destroy)(void *) = find(blas, "cublasDestroy_v2");
    int (*sgemm)(void *, int, int, int, int, int, const float *,
                 const float *, int, const float *, int, const float *,
                 float *, int) = find(blas, "cublasSgemm_v2");
    int n = t->product.n;
    size_t bytes = sizeof(float) * n * n;
    float one = 1, zero = 0, *host[] = {t->a, t->b, t->c};
    void *handle, *abc[3];
    CUDA(create(&handle));
    for (int i = 0; i < 3; i++) {
        CUDA(allocate(&abc[i], bytes));
        CUDA(copy(abc[i], host[i], bytes, INFER_DIRECTION));
    }
    Timing timing = {0};
    while (timing_wants_more(&timing)) {
        double start = timing_now_ms();
        CUDA(sgemm(handle, AS_IS, AS_IS, n, n, n, &one, abc[1], n,
                   abc[0], n, &zero, abc[2], n));
        CUDA(finish());
        timing_add(&timing, timing_now_ms() - start);
    }
    CUDA(copy(t->c, abc[2], bytes, INFER_DIRECTION));
    for (int i = 0; i < 3; i++)
        CUDA(release(abc[i]));
    CUDA(destroy(handle));
    return timing;
}

int main(void)
{
    Lesson cl = lesson_open();
    if (cl.is_gpu && !lesson_ptx_version(cl.device)) {
        lesson_close(&cl);
        lesson_skip("this lesson knows no BLAS for this GPU");
    }
    void *blas = load(cl.is_gpu ? "cublas" : "openblas");

    // race-the-library
    Gemm gemm = gemm_open(&cl, cl.is_gpu ? BUFFERED : CPU_PANELS);
    Trial trial = trial_sized_for(&gemm, lesson_size(&cl, 8, 1024, 4096));
    Timing ours = trial_measure(&trial, &gemm);
    trial_poison(&trial);
    Timing theirs =
        cl.is_gpu ? time_cublas(blas, &trial) : time_cblas(blas, &trial);
    check_that(trial_is_right(&trial), "the library's answer is wrong");
    trial_report(&trial, "ours", &ours);
    trial_report(&trial, "library", &theirs);
    report_text("name", "%s", cl.is_gpu ? "cuBLAS" : "OpenBLAS");

    trial_free(&trial);
    gemm_close(&gemm);
    lesson_close(&cl);
    return 0;
}
