/* The lesson runtime: the OpenCL chores that every lesson repeats.
 *
 * It hides no handle, and whatever it returns is released with the ordinary clRelease calls.
 * Nothing here returns an error: a failure prints its cause and exits with status 1. */
#ifndef LESSON_H
#define LESSON_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/cl.h>
#endif

#include "host.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Errors ---- */

/* "CL_INVALID_KERNEL_ARGS" for -52. Never NULL. */
const char *lesson_error_name(cl_int status);

/* Unless `status` is CL_SUCCESS, prints the place, the call and the error's name, and exits. */
void lesson_check(cl_int status, const char *call, const char *file, int line);

/* For a call that returns its status, and for one that stores it. */
#define CL_CHECK(call) lesson_check((call), #call, __FILE__, __LINE__)
#define CL_CHECK_STATUS(status, call_name) lesson_check((status), (call_name), __FILE__, __LINE__)

/* ---- Devices ---- */

enum { LESSON_MAX_DEVICES = 64 };

/* Lists the devices of every platform, in the loader's order, and returns their number. */
int lesson_list_devices(cl_device_id devices[LESSON_MAX_DEVICES]);

/* The index of the device that `wanted` names (an index, "gpu", "cpu" or part of a name), or -1.
 * NULL or "" prefers a discrete GPU, then any GPU, then the first device. One that cannot build
 * OpenCL C 1.2 comes after those, and the simulator last. */
int lesson_choose_device(const cl_device_id *devices, int count, const char *wanted);

/* A numeric property of any width: cl_uint, size_t, cl_ulong, cl_bool or a bit field. */
cl_ulong lesson_device_number(cl_device_id device, cl_device_info property);

/* A string property. The caller frees it. */
char *lesson_device_text(cl_device_id device, cl_device_info property);

bool lesson_has_extension(cl_device_id device, const char *name);

/* Whether the device's compiler takes OpenCL C 1.2. */
bool lesson_is_usable(cl_device_id device);

/* Which inline PTX the device takes: 86 for compute capability 8.6, or 0 unless it is on NVIDIA's
 * own platform. */
int lesson_ptx_version(cl_device_id device);

typedef struct {
    cl_platform_id platform;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue; /* in order, with profiling */
    bool is_gpu;
    bool is_simulator; /* clbook's or Oclgrind, which are far slower than a CPU */
} Lesson;

/* Opens the device that the environment variable CLBOOK_DEVICE names, or the preferred one.
 * Unless POCL_AFFINITY is set, it has PoCL keep each of its threads on one core. */
Lesson lesson_open(void);
void lesson_close(Lesson *lesson);

/* The problem size that suits this device. */
size_t lesson_size(const Lesson *lesson, size_t on_simulator, size_t on_cpu, size_t on_gpu);

/* `count`, halved until one buffer of that many elements takes at most an eighth of the device's
 * memory and may be allocated. */
size_t lesson_fit(const Lesson *lesson, size_t count, size_t element_bytes);

/* ---- Programs, buffers and launches ---- */

/* Builds a .cl file, with -cl-std=CL1.2 unless `options` names another standard. Prints the build
 * log if that fails. `options` may be NULL. */
cl_program lesson_build(const Lesson *lesson, const char *path, const char *options);

/* The same, but a source that does not compile gives NULL and prints nothing. */
cl_program lesson_try_build(const Lesson *lesson, const char *path, const char *options);

/* Whether a few lines of source build. It tells a device that lacks a feature, which is a skip,
 * from a mistake in a kernel file, which is not. */
bool lesson_can_build(const Lesson *lesson, const char *source, const char *options);

/* Skips on a driver that ends long loops early, as Mesa's llvmpipe does without a word. */
void lesson_require_long_loops(const Lesson *lesson);

/* Builds with -DGROUP=N, halving `*group` until every kernel in the file may use that size. */
cl_program lesson_build_for_group(const Lesson *lesson, const char *path, const char *options,
                                  size_t *group);

cl_kernel lesson_kernel(cl_program program, const char *name);

/* `value` is a variable of the parameter's exact type: cl_mem, cl_int, cl_float and so on. */
#define SET_ARG(kernel, index, value)                                                              \
    CL_CHECK(clSetKernelArg(lesson_prepare(kernel), index, sizeof(value), &(value)))

/* Returns the kernel, having noted for report_timing that the next check may be of it. */
cl_kernel lesson_prepare(cl_kernel kernel);

/* A read-write buffer holding a copy of `data`; if that is NULL, its contents are undefined. */
cl_mem lesson_buffer(const Lesson *lesson, size_t bytes, const void *data);

/* Blocking copies to and from the start of a buffer. */
void lesson_write(const Lesson *lesson, cl_mem buffer, size_t bytes, const void *data);
void lesson_read(const Lesson *lesson, cl_mem buffer, size_t bytes, void *data);

/* Enqueues a fill of the buffer's first `count` 32-bit words. */
void lesson_fill(const Lesson *lesson, cl_mem buffer, size_t count, cl_uint word);

/* The largest power of two, up to `wanted`, that this kernel may use as its work-group size. */
size_t lesson_group_size(const Lesson *lesson, cl_kernel kernel, size_t wanted);

/* The nanoseconds in one unit of this queue's event times. That is 1 by the specification, but
 * Apple silicon counts in longer ticks, so it is held against the wall clock once. */
double lesson_tick_ns(cl_command_queue queue);

/* Waits for `event`, releases it, and returns the milliseconds its command ran for. */
double lesson_event_ms(cl_event event);

/* Launches a kernel, waits for it, and returns its milliseconds on the device. Each global size is
 * first rounded up to a multiple of the local one; `local` may be NULL. */
double lesson_run(const Lesson *lesson, cl_kernel kernel, cl_uint dimensions, const size_t *global,
                  const size_t *local);

/* Enqueues `groups` groups of `group` work-items. With `ms`, it waits and adds their time there. */
void lesson_launch(const Lesson *lesson, cl_kernel kernel, size_t groups, size_t group, double *ms);

/* A failure inside the calls above is reported at the lesson's line, not at the runtime's. */
void lesson_called_from(const char *file, int line);
#ifndef LESSON_RUNTIME
#define LESSON_HERE(call) (lesson_called_from(__FILE__, __LINE__), call)
#define lesson_open() LESSON_HERE(lesson_open())
#define lesson_close(...) LESSON_HERE(lesson_close(__VA_ARGS__))
#define lesson_device_number(...) LESSON_HERE(lesson_device_number(__VA_ARGS__))
#define lesson_device_text(...) LESSON_HERE(lesson_device_text(__VA_ARGS__))
#define lesson_build(...) LESSON_HERE(lesson_build(__VA_ARGS__))
#define lesson_try_build(...) LESSON_HERE(lesson_try_build(__VA_ARGS__))
#define lesson_build_for_group(...) LESSON_HERE(lesson_build_for_group(__VA_ARGS__))
#define lesson_fill(...) LESSON_HERE(lesson_fill(__VA_ARGS__))
#define lesson_launch(...) LESSON_HERE(lesson_launch(__VA_ARGS__))
#define lesson_kernel(...) LESSON_HERE(lesson_kernel(__VA_ARGS__))
#define lesson_buffer(...) LESSON_HERE(lesson_buffer(__VA_ARGS__))
#define lesson_write(...) LESSON_HERE(lesson_write(__VA_ARGS__))
#define lesson_read(...) LESSON_HERE(lesson_read(__VA_ARGS__))
#define lesson_group_size(...) LESSON_HERE(lesson_group_size(__VA_ARGS__))
#define lesson_event_ms(...) LESSON_HERE(lesson_event_ms(__VA_ARGS__))
#define lesson_run(...) LESSON_HERE(lesson_run(__VA_ARGS__))
#endif

#ifdef __cplusplus
}
#endif
#endif
