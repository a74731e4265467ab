// Tangled from the chapter "icd-loader"; edit it there.
#ifndef ICD_LOADER_ROWS_H
#define ICD_LOADER_ROWS_H

#define P1(t) t a1
#define P2(t, ...) t a2, P1(__VA_ARGS__)
#define P3(t, ...) t a3, P2(__VA_ARGS__)
#define P4(t, ...) t a4, P3(__VA_ARGS__)
#define P5(t, ...) t a5, P4(__VA_ARGS__)
#define P6(t, ...) t a6, P5(__VA_ARGS__)
#define P7(t, ...) t a7, P6(__VA_ARGS__)
#define P8(t, ...) t a8, P7(__VA_ARGS__)
#define P9(t, ...) t a9, P8(__VA_ARGS__)
#define P10(t, ...) t a10, P9(__VA_ARGS__)
#define P11(t, ...) t a11, P10(__VA_ARGS__)
#define P12(t, ...) t a12, P11(__VA_ARGS__)
#define P13(t, ...) t a13, P12(__VA_ARGS__)
#define P14(t, ...) t a14, P13(__VA_ARGS__)
#define A1 a1
#define A2 a2, A1
#define A3 a3, A2
#define A4 a4, A3
#define A5 a5, A4
#define A6 a6, A5
#define A7 a7, A6
#define A8 a8, A7
#define A9 a9, A8
#define A10 a10, A9
#define A11 a11, A10
#define A13 a13, a12, A11
#define A14 a14, A13

#define NOTHING 0
#define EVENT (held[EVENTS] += a1 != NULL)
#define QUEUE cl_command_queue
#define IN const void *
#define TEXT const char *
#define SIZES const size_t *
#define DEVICES cl_uint, const cl_device_id *
#define IMAGE const cl_image_format *, const cl_image_desc *
#define WAITS cl_uint, const cl_event *, cl_event *
#define INFO cl_uint, size_t, void *, size_t *

typedef void (*OnError)(const char *, const void *, size_t, void *);
typedef void (*OnBuild)(cl_program, void *);
typedef void (*OnFree)(cl_command_queue, cl_uint, void **, void *);

#endif
