// Tangled from the chapter "icd-loader"; edit it there.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_layer.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "rows.h"

enum { CONTEXTS, QUEUES, MEMORY, SVM, SAMPLERS, PROGRAMS, KERNELS,
       EVENTS, KINDS };
static const char *const kind_names[KINDS] = {
    "contexts", "queues",   "memory objects", "SVM allocations",
    "samplers", "programs", "kernels",        "events"};
static atomic_long held[KINDS];
static cl_icd_dispatch next;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static bool tracing;
static const char *leaks, *fail_call = "";
static long fail_at = 1;
static int exit_status;
static void start(void);

static cl_int before(const char *call)
{
    static atomic_long seen;
    pthread_once(&once, start);
    bool fail = strcmp(call, fail_call) == 0 && ++seen == fail_at;
    return fail ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
}

static bool after(const char *call, cl_int status)
{
    if (tracing)
        fprintf(stderr, "watch: %-34s %d\n", call, status);
    return status == CL_SUCCESS;
}

#define CALL(name, effect, ...)                                        \
    static cl_int watch_##name(EACH(PARAMETER, __VA_ARGS__))           \
    {                                                                  \
        cl_int status = before(#name);                                 \
        if (status == CL_SUCCESS)                                      \
            status = next.name(EACH(ARGUMENT, __VA_ARGS__));           \
        if (after(#name, status))                                      \
            (void)(effect);                                            \
        return status;                                                 \
    }

#define MAKE(type, name, effect, ...)                                  \
    static type watch_##name(EACH(PARAMETER, __VA_ARGS__),             \
                             cl_int *status_out)                       \
    {                                                                  \
        cl_int status = before(#name);                                 \
        type made = NULL;                                              \
        if (status == CL_SUCCESS)                                      \
            made = next.name(EACH(ARGUMENT, __VA_ARGS__), &status);    \
        if (after(#name, status))                                      \
            (void)(effect);                                            \
        if (status_out)                                                \
            *status_out = status;                                      \
        return made;                                                   \
    }

static void *watch_clSVMAlloc(cl_context context, cl_bitfield flags,
                              size_t bytes, cl_uint alignment)
{
    void *made = NULL;
    if (before("clSVMAlloc") == CL_SUCCESS)
        made = next.clSVMAlloc(context, flags, bytes, alignment);
    held[SVM] += after("clSVMAlloc", made ? 0 : CL_OUT_OF_RESOURCES);
    return made;
}

static void watch_clSVMFree(cl_context context, void *pointer)
{
    cl_int status = before("clSVMFree");
    if (status == CL_SUCCESS)
        next.clSVMFree(context, pointer);
    held[SVM] -= after("clSVMFree", status) && pointer;
}

#define BY_HAND(name)
#include "calls.h"
#undef CALL
#undef MAKE
#undef BY_HAND

// From here on, a row stands for ROW(name).
#define CALL(name, ...) ROW(name)
#define MAKE(type, name, ...) ROW(name)
#define BY_HAND(name) ROW(name)

cl_int clGetLayerInfo(cl_layer_info property, size_t room, void *value,
                      size_t *size)
{
    cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (property != CL_LAYER_API_VERSION ||
        (value && room < sizeof version))
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, &version, sizeof version);
    if (size)
        *size = sizeof version;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint length, const cl_icd_dispatch *target,
                   cl_uint *our_length, const cl_icd_dispatch **ours)
{
    static const cl_icd_dispatch table = {
#define ROW(name) .name = watch_##name,
#include "calls.h"
#undef ROW
    };
    size_t bytes = length * sizeof(void *);
    if (next.clFinish) // already attached
        return CL_INVALID_OPERATION;
    memcpy(&next, target, bytes < sizeof next ? bytes : sizeof next);
    *our_length = sizeof table / sizeof(void *);
    *ours = &table;
    return CL_SUCCESS;
}

cl_int clInitLayerWithProperties(cl_uint length,
                                 const cl_icd_dispatch *target,
                                 cl_uint *our_length,
                                 const cl_icd_dispatch **ours,
                                 const cl_ulong *properties)
{
    (void)properties;
    return clInitLayer(length, target, our_length, ours);
}

#define ROW(name)                                                      \
    __typeof__(name) name __attribute__((alias("watch_" #name)));
#include "calls.h"
#undef ROW

static void find_the_loader(void)
{
    void *loader = dlopen("libOpenCL.so.1", RTLD_NOW);
    if (!loader) {
        fprintf(stderr, "watch: %s\n", dlerror());
        _exit(2);
    }
#define ROW(name) next.name = dlsym(loader, #name);
#include "calls.h"
#undef ROW
}

static const char *setting(const char *variable, const char *otherwise)
{
    const char *value = getenv(variable);
    return value && *value ? value : otherwise;
}

static void require(bool holds, const char *variable, const char *form)
{
    if (holds)
        return;
    fprintf(stderr, "watch: %s=%s: expected %s\n", variable,
            getenv(variable), form);
    _exit(2);
}

static void choose_failure(const char *wish)
{
    size_t length = strcspn(wish, ":");
#define ROW(name)                                                      \
    if (strlen(#name) == length && strncmp(#name, wish, length) == 0)  \
        fail_call = #name;
#include "calls.h"
#undef ROW
    require(*fail_call, "WATCH_FAIL", "a call listed in calls.h");
    if (wish[length]) {
        char *end;
        fail_at = strtol(wish + length + 1, &end, 10);
        require(fail_at > 0 && !*end, "WATCH_FAIL", "NAME:N, N > 0");
    }
}

static void note_exit(int status, void *unused)
{
    (void)unused;
    exit_status = status;
}

static void start(void)
{
    if (!next.clFinish)
        find_the_loader();
    tracing = strcmp(setting("WATCH_TRACE", "0"), "0") != 0;
    leaks = setting("WATCH_LEAKS", NULL);
    require(!leaks || strcmp(leaks, "count") == 0 ||
                strcmp(leaks, "strict") == 0,
            "WATCH_LEAKS", "count or strict");
    const char *wish = setting("WATCH_FAIL", NULL);
    if (wish)
        choose_failure(wish);
    on_exit(note_exit, NULL);
}

__attribute__((destructor)) static void report(void)
{
    if (!leaks || exit_status != 0)
        return;
    fflush(NULL);
    bool clean = true, strict = strcmp(leaks, "strict") == 0;
    for (int kind = 0; kind < KINDS; kind++) {
        long count = held[kind];
        if (count != 0)
            fprintf(stderr, "watch: %s %s: %ld\n",
                    count > 0 ? "leaked" : "over-released",
                    kind_names[kind], labs(count));
        clean &= count == 0;
    }
    if (clean && !strict)
        fputs("watch: nothing leaked\n", stderr);
    if (!clean && strict)
        _exit(3);
}
