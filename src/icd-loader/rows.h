// Tangled from the chapter "icd-loader"; edit it there.
#ifndef ICD_LOADER_ROWS_H
#define ICD_LOADER_ROWS_H

#define PARAMETER(type, name) type name
#define ARGUMENT(type, name) name

#define E1(f, t) f(t, a1)
#define E2(f, t, ...) f(t, a2), E1(f, __VA_ARGS__)
#define E3(f, t, ...) f(t, a3), E2(f, __VA_ARGS__)

#define PICK(a, b, c, d, e, f, g, h, i, j, k, l, m, n, it, ...) it
#define EACH(f, ...)                                                   \
    PICK(__VA_ARGS__, E14, E13, E12, E11, E10, E9, E8, E7, E6, E5, E4, \
         E3, E2, E1, 0)(f, __VA_ARGS__)

#define E4(f, t, ...) f(t, a4), E3(f, __VA_ARGS__)
#define E5(f, t, ...) f(t, a5), E4(f, __VA_ARGS__)
#define E6(f, t, ...) f(t, a6), E5(f, __VA_ARGS__)
#define E7(f, t, ...) f(t, a7), E6(f, __VA_ARGS__)
#define E8(f, t, ...) f(t, a8), E7(f, __VA_ARGS__)
#define E9(f, t, ...) f(t, a9), E8(f, __VA_ARGS__)
#define E10(f, t, ...) f(t, a10), E9(f, __VA_ARGS__)
#define E11(f, t, ...) f(t, a11), E10(f, __VA_ARGS__)
#define E12(f, t, ...) f(t, a12), E11(f, __VA_ARGS__)
#define E13(f, t, ...) f(t, a13), E12(f, __VA_ARGS__)
#define E14(f, t, ...) f(t, a14), E13(f, __VA_ARGS__)

#define WAITS cl_uint, const cl_event *, cl_event *
#define EVENT (held[EVENTS] += a1 != NULL)
#define ENQUEUE(name, ...) CALL(name, EVENT, QUEUE, __VA_ARGS__, WAITS)
#define COUNTED(retain, release, kind, type)                           \
    CALL(retain, held[kind]++, type) CALL(release, held[kind]--, type)

#define NOTHING 0
#define QUEUE cl_command_queue
#define IN const void *
#define TEXT const char *
#define SIZES const size_t *
#define RECT SIZES, SIZES, SIZES, size_t, size_t, size_t, size_t
#define DEVICES cl_uint, const cl_device_id *
#define IMAGE const cl_image_format *, const cl_image_desc *
#define INFO cl_uint, size_t, void *, size_t *

typedef void (*OnError)(const char *, const void *, size_t, void *);
typedef void (*OnBuild)(cl_program, void *);
typedef void (*OnFree)(cl_command_queue, cl_uint, void **, void *);

#endif
