// Tangled from the chapter "fast-matmul"; edit it there.
#include "trial.h"
#include <dlfcn.h>

static void *find(const char *library, const char *name)
{
    const char *endings[] = {"so", "so.0", "so.13", "so.12", "dylib"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *file = report_name("lib%s.%s", library, endings[i]);
        void *loaded = dlopen(file, RTLD_NOW);
        if (loaded && dlsym(loaded, name))
            return dlsym(loaded, name);
    }
    lesson_skip("lib%s is not installed", library);
}

typedef void Cblas(int, int, int, int, int, int, float, const float *,
                   int, const float *, int, float, float *, int);

static Timing time_cblas(Cblas *sgemm, const Trial *t, float *c)
{
    enum { ROW_MAJOR = 101, AS_IS = 111 };
    int n = t->product.n;
    Timing timing = {0};
    while (timing_lap(&timing))
        sgemm(ROW_MAJOR, AS_IS, AS_IS, n, n, n, 1, t->a, n, t->b, n, 0,
              c, n);
    return timing;
}

#define CUDA(call) check_that((call) == 0, "%s failed", #call)
typedef int Cublas(void *, int, int, int, int, int, const float *,
                   const float *, int, const float *, int,
                   const float *, float *, int);

static Timing time_cublas(Cublas *sgemm, const Trial *t, float *c)
{
    enum { AS_IS = 0, INFER_DIRECTION = 4 };
    int (*allocate)(void **, size_t) = find("cudart", "cudaMalloc");
    int (*release)(void *) = find("cudart", "cudaFree");
    int (*finish)(void) = find("cudart", "cudaDeviceSynchronize");
    int (*copy)(void *, const void *, size_t, int) =
        find("cudart", "cudaMemcpy");
    int (*create)(void **) = find("cublas", "cublasCreate_v2");
    int (*destroy)(void *) = find("cublas", "cublasDestroy_v2");
    int n = t->product.n;
    size_t bytes = sizeof(float) * n * n;
    float one = 1, zero = 0, *host[] = {t->a, t->b, c};
    void *handle, *abc[3];
    CUDA(create(&handle));
    for (int i = 0; i < 3; i++) {
        CUDA(allocate(&abc[i], bytes));
        CUDA(copy(abc[i], host[i], bytes, INFER_DIRECTION));
    }
    Timing timing = {0};
    while (timing_lap(&timing)) {
        CUDA(sgemm(handle, AS_IS, AS_IS, n, n, n, &one, abc[1], n,
                   abc[0], n, &zero, abc[2], n));
        CUDA(finish());
    }
    CUDA(copy(c, abc[2], bytes, INFER_DIRECTION));
    for (int i = 0; i < 3; i++)
        CUDA(release(abc[i]));
    CUDA(destroy(handle));
    return timing;
}

int main(void)
{
    Harness *h = harness_open(NULL, NULL);
    bool gpu = h->cl.is_gpu;
    if (gpu && !lesson_ptx_version(h->cl.device))
        lesson_skip("this lesson knows no BLAS for this GPU");
    void *sgemm = gpu ? find("cublas", "cublasSgemm_v2")
                      : find("openblas", "cblas_sgemm");

    // race-the-library
    Gemm gemm = gemm_open(&h->cl, gemm_best(&h->cl, 4096, 4096));
    Trial t = trial_sized_for(h, &gemm, lesson_size(&h->cl, 8, 1024, 4096));
    trial_measure(h, &t, &gemm, "ours");
    gemm_close(&gemm);

    size_t count = t.product.m * t.product.n;
    float *c = ZEROS(h, float, count);
    memset(c, 0xff, count * sizeof *c); // NaN
    Timing theirs =
        gpu ? time_cublas(sgemm, &t, c) : time_cblas(sgemm, &t, c);
    while (next_round(h, &t.check))
        lesson_write(&h->cl, t.check.buffer[0], count * sizeof *c, c);
    trial_report(&t, "library", &theirs);
    report_text("name", "%s", gpu ? "cuBLAS" : "OpenBLAS");

    return harness_close(h);
}
