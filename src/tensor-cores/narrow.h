// Tangled from the chapter "tensor-cores"; edit it there.
#ifndef NARROW_H
#define NARROW_H
#include "lesson.h"

typedef enum { PORTABLE, DIRECT, STAGED, HOPPER, STREAMED } Method;

// a has m rows and bt has n, each of `chunks` times 16 bytes. `chunks`
// is a multiple of 4. No buffer may reach 8 GiB.
typedef struct {
    cl_uint m, n, chunks;
    cl_mem a, bt, c;
} Operands;

typedef struct {
    const Lesson *cl;
    cl_kernel kernel;
    size_t tile, local[2];
    size_t groups; // of STREAMED, each of which has room in `maps`
    cl_mem maps;
} Narrow;

const char *narrow_name(Method method);
bool narrow_supports(const Lesson *cl, Method method);

// False if this device cannot run the method.
bool narrow_open(Narrow *narrow, const Lesson *cl, Method method,
                 bool int8);
void narrow_close(Narrow *narrow);
void narrow_enqueue(const Narrow *narrow, const Operands *operands);
#endif
