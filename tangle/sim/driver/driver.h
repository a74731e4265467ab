/* The OpenCL 1.2 API over the simulator: one platform with one device.
 *
 * A command runs on the caller's thread as soon as all that it waits for is complete. */
#ifndef SIM_DRIVER_H
#define SIM_DRIVER_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_0_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS
#pragma GCC visibility push(default)
#include <CL/cl.h>
#include <CL/cl_ext.h>
#pragma GCC visibility pop

#include "../sim.h"

#include <stdlib.h>
#include <string.h>

#define SIMULATOR_NAME "clbook simulator"

enum {
    MAX_BUFFER_BYTES = 128 << 20,
    MAX_TOTAL_BYTES = 512 << 20,
    MAX_CONSTANT_BYTES = 64 << 10,
    MAX_IMAGE_SIDE = 8192,
    MAX_IMAGE_DEPTH = 2048,
    BASE_ALIGNMENT = 128
};

typedef enum {
    KIND_PLATFORM = 0x51a1,
    KIND_DEVICE,
    KIND_CONTEXT,
    KIND_QUEUE,
    KIND_MEMORY,
    KIND_SAMPLER,
    KIND_PROGRAM,
    KIND_KERNEL,
    KIND_EVENT
} Kind;

/* The start of every object. The loader reads `dispatch`. */
typedef struct {
    const void *dispatch;
    Kind kind;
    cl_uint references;
    void (*destroy)(void *object);
    cl_context context;
    Arena arena;
} Handle;

struct _cl_platform_id {
    Handle handle;
};

struct _cl_device_id {
    Handle handle;
};

struct _cl_context {
    Handle handle;
    LIST(cl_context_properties) properties;
};

struct _cl_command_queue {
    Handle handle;
    cl_command_queue_properties properties;
    cl_int failure; /* of a launch, until a call that waits has told of it */
};

typedef struct {
    void(CL_CALLBACK *call)(cl_mem memory, void *data);
    void *data;
} MemoryCallback;

struct _cl_mem {
    Handle handle;
    cl_mem_object_type type;
    cl_mem_flags flags;
    size_t offset, size;
    void *host;
    cl_mem parent;
    SimMemory own, *storage;
    SimImage image;
    cl_uint maps;
    LIST(MemoryCallback) callbacks;
};

struct _cl_sampler {
    Handle handle;
    cl_bool is_normalized;
    cl_addressing_mode addressing;
    cl_filter_mode filter;
};

struct _cl_program {
    Handle handle;
    const char *source, *options;
    Text parts; /* see program.c */
    cl_program_binary_type binary_type;
    cl_build_status status;
    SimBuild build;
    cl_uint kernel_count; /* of kernel objects */
};

typedef struct {
    bool is_set;
    size_t size;
    void *value;
    cl_mem memory;
} KernelArgument;

struct _cl_kernel {
    Handle handle;
    cl_program program;
    const SimKernel *code;
    KernelArgument *arguments;
};

typedef struct {
    void(CL_CALLBACK *call)(cl_event event, cl_int status, void *data);
    void *data;
    cl_int on;
} EventCallback;

/* A command, or a user event. */
struct _cl_event {
    Handle handle;
    cl_command_queue queue;
    cl_command_type type;
    cl_int status;
    cl_ulong order;
    bool is_barrier, waits_for_all;
    LIST(Handle *) held; /* what it uses, and the events that it waits for */
    LIST(EventCallback) callbacks;
    cl_int (*run)(void *work);
    void *work;
    cl_event next; /* that is pending */
};

extern struct _cl_platform_id the_platform;
extern struct _cl_device_id the_device;

/* ---- handles.c ---- */

/* icd.c has the loader's table. Where there is no loader, nothing reads it. */
#ifdef SIM_ICD
extern const struct _cl_icd_dispatch icd_dispatch;
#define DISPATCH (&icd_dispatch)
#else
#define DISPATCH NULL
#endif

static inline bool is_a(const void *object, Kind kind)
{
    return object && ((const Handle *)object)->kind == kind;
}

void *handle_new(size_t size, Kind kind, cl_context context, void (*destroy)(void *));
void *handle_retain(void *object);
void handle_release(void *object);

/* Every call that reads or changes an object holds one lock until it returns. */
int driver_lock(void);
void driver_unlock(const int *held);
#define LOCKED const int held __attribute__((cleanup(driver_unlock), unused)) = driver_lock()
/* Lets other threads run until one of them changes an event. False if there can be none. */
bool driver_wait(void);
void driver_wake(void);

/* How a function that makes an object ends. */
void *created(void *object, cl_int error, cl_int *status);

/* The last three parameters of every clGet...Info, and its answers. */
#define QUESTION size_t room, void *out, size_t *size_out
cl_int answer(QUESTION, const void *value, size_t size);
#define ANSWER_BYTES(value, size) answer(room, out, size_out, value, size)
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define ANSWER(Type, ...)                                                                          \
    answer(room, out, size_out, (Type[]){__VA_ARGS__}, sizeof((Type[]){__VA_ARGS__}))
#define ANSWER_TEXT(text) ANSWER_BYTES(text, strlen(text) + 1)

/* CL_SUCCESS if this is a list of the one device, or no list at all. */
cl_int check_devices(cl_uint count, const cl_device_id *devices);

/* ---- queue.c ---- */

/* The last three parameters of every clEnqueue. */
#define WAITS cl_uint wait_count, const cl_event *waits, cl_event *event_out
#define PASS_WAITS wait_count, waits, event_out

/* A command with `work_size` zeroed bytes of `work`, to be submitted whatever follows. */
cl_event command_new(cl_command_queue queue, cl_command_type type, cl_int (*run)(void *),
                     size_t work_size);
void command_hold(cl_event command, void *object);
/* If `error` is not CL_SUCCESS, drops the command and returns that. */
cl_int command_submit(cl_event command, cl_int error, bool blocks, WAITS);

/* ---- memory.c ---- */

/* A buffer or an image of `size` bytes, or a part of `parent`. It starts unset, or as `host` if
 * CL_MEM_USE_HOST_PTR. */
cl_mem memory_new(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_mem parent,
                  cl_int *status);

/* ---- transfer.c ---- */

/* A box of rows in a buffer, an image or the host's memory. */
typedef struct {
    cl_mem memory;
    uint8_t *host;
    size_t offset, row_pitch, slice_pitch;
} Side;

typedef struct {
    Side to, from;
    size_t region[3]; /* bytes, rows and slices */
    cl_int error;     /* found while describing it */
    size_t pattern_size;
    uint8_t pattern[128]; /* in place of `from` */
} Transfer;

cl_int transfer_enqueue(cl_command_queue queue, cl_command_type type, Transfer transfer,
                        bool blocks, WAITS);
void *transfer_map(cl_command_queue queue, cl_command_type type, Transfer transfer,
                   cl_map_flags flags, bool blocks, WAITS, cl_int *status);

/* ---- kernel.c ---- */

size_t kernel_local_bytes(cl_kernel kernel);

#endif
