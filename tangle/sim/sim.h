/* The simulator, as its driver sees it: compile a program, and launch one of its kernels.
 *
 * It is plain C11 and needs only the C library, since it is also built as WebAssembly. Calls must
 * not overlap. docs/simulator.md describes what it finds and counts. */
#ifndef SIM_H
#define SIM_H

#include "code.h"

#include <stdio.h>

enum {
    SIM_WARP = 32,
    SIM_MAX_GROUP = 1024,
    SIM_LOCAL_BYTES = 48 << 10,
    SIM_MAX_ITEMS = 1 << 26,   /* of one launch */
    SIM_STEP_LIMIT = 50000000, /* instructions of one work-group's warps, together */
    SIM_SCHEDULES = 3
};

/* ---- compile/ ---- */

/* What a source is called until a #line names it. */
#define SIM_SOURCE_NAME "<source>"

typedef struct {
    const char *name; /* that #include uses */
    const char *text;
} SimHeader;

typedef struct {
    const char *const *units;   /* sources that are compiled apart and linked */
    const char *const *options; /* for each, as for clBuildProgram; one may be NULL */
    size_t unit_count;
    const SimHeader *headers; /* looked for before any file */
    size_t header_count;
    bool sealed;     /* refuse every #include */
    bool check_only; /* as clCompileProgram: functions may be left undefined; gives no kernels */
} SimSource;

typedef enum { SIM_BUILT, SIM_BAD_OPTIONS, SIM_BAD_SOURCE, SIM_UNSUPPORTED } SimBuildStatus;

typedef struct {
    SimBuildStatus status;
    SimProgram *program; /* or NULL */
    char *log;           /* "file:line:column: error: ..." lines; the caller frees it */
} SimBuild;

SimBuild sim_compile(const SimSource *source);
void sim_program_free(SimProgram *program);

/* The names that the compiler defines as macros and the device lists, separated by spaces. */
extern const char sim_extensions[];

/* ---- library/image.c ---- */

/* The cl_ values are those of the OpenCL API. Sizes that an image lacks are 1. */
typedef struct {
    uint32_t type, order, data_type; /* cl_mem_object_type, cl_channel_order, cl_channel_type */
    size_t width, height, depth, layers;
    size_t pixel_bytes, row_pitch, slice_pitch;
} SimImage;

enum { SIM_MAX_TEXELS = 8 };

/* The pixels that one read or write touched, as offsets into the image's bytes. */
typedef struct {
    size_t offsets[SIM_MAX_TEXELS];
    int count;
} SimTexels;

typedef enum {
    SIM_IMAGE_OK,
    SIM_IMAGE_OUTSIDE,    /* where the specification leaves that undefined */
    SIM_IMAGE_WRONG_TYPE, /* read_imagef of an integer image, and the like */
    SIM_IMAGE_BAD_SAMPLER /* one that these coordinates or this type do not allow */
} SimImageStatus;

/* The bytes of one pixel, or 0 for a format that the simulator lacks. */
size_t sim_pixel_bytes(uint32_t order, uint32_t data_type);
void sim_pixel_write(const SimImage *image, uint8_t *pixel, const SimValue color[4]);
/* What a colour of this image is made of: SIM_F32, SIM_I32 or SIM_U32. */
SimType sim_color_type(const SimImage *image);

SimImageStatus sim_image_read(const SimImage *image, const uint8_t *bytes, uint32_t sampler,
                              const SimValue *coordinates, SimType coordinate_type, SimType type,
                              SimValue color[4], SimTexels *touched);
SimImageStatus sim_image_write(const SimImage *image, uint8_t *bytes, const SimValue *coordinates,
                               SimType type, const SimValue color[4], SimTexels *touched);

/* ---- machine/ ---- */

/* The storage of a buffer or an image, which sub-buffers share. */
typedef struct {
    uint8_t *bytes;
    uint8_t *unset; /* for each byte, 1 until something is written there, and then 0 */
    size_t size;
} SimMemory;

typedef struct {
    const void *value; /* the bytes of a value or a structure; a sampler's bits as a uint32_t */
    SimMemory *memory; /* of a buffer or an image; NULL for a null pointer */
    size_t offset;
    size_t size; /* of the part of `memory` that is passed, or of a local argument */
    bool no_read, no_write;
    const SimImage *image;
} SimArgument;

/* The driver has validated all of this. Dimensions that a launch lacks have sizes of 1. */
typedef struct {
    const SimProgram *program;
    const SimKernel *kernel;
    const SimArgument *arguments;
    uint32_t dimensions;
    uint64_t offset[3], global[3], local[3];
    int schedule; /* below SIM_SCHEDULES */
    uint64_t step_limit;
    FILE *log;           /* for findings and costs */
    FILE *trace;         /* or NULL */
    bool trace_if_small; /* leave out a launch that is too large to trace, and go on */
    FILE *output;        /* for printf */
} SimLaunch;

typedef enum {
    SIM_FINISHED,
    SIM_STOPPED /* by a finding after which nothing can go on: the command fails */
} SimEnding;

SimEnding sim_launch(const SimLaunch *launch);

/* The local or private memory that a kernel declares, without its arguments'. */
size_t sim_declared_bytes(const SimProgram *program, const SimKernel *kernel, SimSpace space);

#endif
