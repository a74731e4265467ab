/* OpenCL calls for code that other programs use, and which therefore must not exit.
 *
 *     Calls c = calls_on(queue);                   // to open a library
 *     calls_hold_program(&c, &held, "sum.cl", NULL, "-DITEMS=%d", 8);
 *     cl_mem spare = calls_hold_buffer(&c, &held, bytes);
 *     return calls_settle(&c, &held);
 *
 *     Calls c = calls_with(&held);                 // to use it
 *     ENQUEUE(&c, "sum", {groups}, {256}, {VALUE(spare), VALUE(n)});
 *     return c.status;
 *
 * The first failure stays in `status`. From then on every call does nothing, and gives 0 or NULL.
 */
#ifndef LESSON_CALLS_H
#define LESSON_CALLS_H

#include "harness.h"

enum { CALLS_MAX_KERNELS = 16, CALLS_MAX_BUFFERS = 8, CALLS_NAME_BYTES = 64 };

/* What a library holds between its open and its close. */
typedef struct {
    Lesson cl;
    cl_program program; /* NULL unless it is open */
    cl_kernel kernels[CALLS_MAX_KERNELS];
    char names[CALLS_MAX_KERNELS][CALLS_NAME_BYTES];
    cl_mem buffers[CALLS_MAX_BUFFERS];
} Held;

typedef struct {
    Lesson cl; /* borrowed: its owner keeps the queue alive */
    cl_int status;
    const char *call; /* the last query, build or launch that was made, for a message */
    bool is_quiet;    /* a failed build does not print its log */
    const Held *held; /* whose kernels the calls name */
} Calls;

/* Commands that follow one another need a queue that is in order. Any other is CL_INVALID_VALUE. */
Calls calls_on(cl_command_queue queue);

/* On the queue that `held` was opened with. If it is not open, that is CL_INVALID_KERNEL. */
Calls calls_with(const Held *held);

/* Fails with `otherwise` unless it holds. */
void calls_require(Calls *c, bool holds, cl_int otherwise);

/* Fails with CL_INVALID_BUFFER_SIZE if the buffer is smaller. */
void calls_require_room(Calls *c, cl_mem buffer, size_t bytes);

/* These are as their namesakes in lesson.h. A file that cannot be read is CL_INVALID_VALUE, and the
 * reason is printed. */
cl_ulong calls_device_number(Calls *c, cl_device_info property);
cl_program calls_build(Calls *c, const char *path, const char *options);
cl_program calls_build_for_group(Calls *c, const char *path, const char *options, size_t *group);
cl_kernel calls_kernel(Calls *c, cl_program program, const char *name);
cl_mem calls_buffer(Calls *c, size_t bytes);
void calls_fill(Calls *c, cl_mem buffer, size_t count, cl_uint word);

/* The same, for objects that stay in `held` until held_release. A program is built with options as
 * for printf or NULL, and with `group`, unless that is NULL, as by calls_build_for_group. All its
 * kernels are held, in place of any earlier program's. */
void calls_hold_program(Calls *c, Held *held, const char *path, size_t *group, const char *format,
                        ...) HOST_PRINTF(5);
cl_mem calls_hold_buffer(Calls *c, Held *held, size_t bytes);
void held_release(Held *held);

/* The held kernel of that name. If there is none, that is CL_INVALID_KERNEL_NAME. */
cl_kernel calls_find(Calls *c, const char *name);

/* Returns the status, having released `held` if that is a failure. */
cl_int calls_settle(const Calls *c, Held *held);

/* The device's local memory, but no more than 48: a GPU that has more shares it among groups. */
size_t calls_local_kib(Calls *c);

/* Fails with CL_OUT_OF_RESOURCES, and returns why, if the device cannot run the kernel in groups of
 * so many work-items. Any other failure gives its name, and success NULL. */
const char *calls_require_fit(Calls *c, const char *name, size_t work_items);

/* Makes *buffer, which may be NULL, hold at least `bytes`. Its contents may be lost. */
void calls_reserve(Calls *c, cl_mem *buffer, size_t bytes);

/* Releases a buffer, a kernel or a program unless it is NULL, and leaves it NULL. */
// clang-format off
#define RELEASE(x) ((void)((x) && _Generic((x), cl_mem: clReleaseMemObject,                        \
    cl_kernel: clReleaseKernel, cl_program: clReleaseProgram)(x)), (x) = NULL)
// clang-format on

typedef struct {
    const char *kernel;
    size_t groups[3], group[3]; /* unused dimensions of `group` are 0 */
    Arg args[LAUNCH_MAX_ARGS];  /* VALUE and LOCAL */
} Enqueue;

/* Sets the arguments and enqueues the kernel, unless there are no groups. It does not wait. */
void calls_enqueue(Calls *c, const Enqueue *launch);
#define ENQUEUE(c, ...) calls_enqueue(c, &(Enqueue){.kernel = __VA_ARGS__})

#endif
