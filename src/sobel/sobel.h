// Tangled from the chapter "sobel"; edit it there.
#ifndef SOBEL_SOBEL_H
#define SOBEL_SOBEL_H

#include "lesson.h"
#include "picture.h"

static inline Lesson open_with_images(void)
{
    Lesson cl = lesson_open();
    if (!lesson_device_number(cl.device, CL_DEVICE_IMAGE_SUPPORT)) {
        lesson_close(&cl);
        lesson_skip("this device has no images");
    }
    return cl;
}

static inline Picture load_on_white(const char *path)
{
    Picture picture = picture_load(path, 4);
    size_t count = (size_t)picture.width * picture.height;
    for (size_t i = 0; i < count; i++) {
        uint8_t *pixel = picture.pixels + 4 * i;
        for (int c = 0; c < 3; c++)
            pixel[c] = 255 - ((255 - pixel[c]) * pixel[3] + 127) / 255;
        pixel[3] = 255;
    }
    return picture;
}

static inline cl_mem image_from(const Lesson *cl, cl_mem_flags access,
                                const Picture *picture)
{
    cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                           .image_width = picture->width,
                           .image_height = picture->height};
    cl_int status;
    cl_mem image =
        clCreateImage(cl->context, access | CL_MEM_COPY_HOST_PTR,
                      &format, &shape, picture->pixels, &status);
    CL_CHECK_STATUS(status, "clCreateImage");
    return image;
}

static inline void image_read(const Lesson *cl, cl_mem image,
                              Picture *picture)
{
    size_t origin[3] = {0, 0, 0};
    size_t region[3] = {picture->width, picture->height, 1};
    CL_CHECK(clEnqueueReadImage(cl->queue, image, CL_TRUE, origin,
                                region, 0, 0, picture->pixels, 0, NULL,
                                NULL));
}

static inline float brightness_at(const Picture *picture, int x, int y,
                                  cl_addressing_mode addressing)
{
    int col = x < 0 ? 0 : x < picture->width ? x : picture->width - 1;
    int row = y < 0 ? 0 : y < picture->height ? y : picture->height - 1;
    if (addressing == CL_ADDRESS_CLAMP && (col != x || row != y))
        return 0;
    const uint8_t *p =
        picture->pixels + 4 * ((size_t)row * picture->width + col);
    return 0.299f * p[0] + 0.587f * p[1] + 0.114f * p[2];
}

static inline float edge_at(const Picture *picture, int x, int y,
                            cl_addressing_mode addressing)
{
    float gx = 0, gy = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
            float p =
                brightness_at(picture, x + dx, y + dy, addressing);
            gx += p * dx * (dy ? 1 : 2);
            gy += p * dy * (dx ? 1 : 2);
        }
    return fminf(0.5f * sqrtf(gx * gx + gy * gy), 255);
}

static inline void check_edges(const Picture *photo,
                               const Picture *edges,
                               cl_addressing_mode addressing)
{
    const uint8_t *got = edges->pixels;
    for (int y = 0; y < photo->height; y++)
        for (int x = 0; x < photo->width; x++) {
            float edge = edge_at(photo, x, y, addressing);
            for (int c = 0; c < 4; c++, got++) {
                float want = c < 3 ? edge : 255;
                check_that(fabsf(*got - want) <= 1,
                           "pixel (%d, %d) is %d, expected %.1f", x, y,
                           *got, want);
            }
        }
}

static inline void run_on_pixels(const Lesson *cl, cl_kernel kernel,
                                 const Picture *out, Timing *timing)
{
    size_t items = lesson_group_size(cl, kernel, 256);
    size_t across = items < 16 ? items : 16;
    size_t local[2] = {across, items / across};
    size_t global[2] = {out->width, out->height};
    lesson_run(cl, kernel, 2, global, local);
    while (timing && timing_wants_more(timing))
        timing_add(timing, lesson_run(cl, kernel, 2, global, local));
}

static inline Picture random_picture(int width, int height)
{
    size_t count = (size_t)width * height;
    uint32_t *pixels = host_alloc(count, sizeof *pixels);
    for (size_t i = 0; i < count; i++)
        pixels[i] = host_random();
    return (Picture){width, height, 4, (uint8_t *)pixels};
}

static inline Picture find_edges(const Lesson *cl, cl_kernel kernel,
                                 const Picture *photo,
                                 cl_addressing_mode addressing,
                                 Timing *timing)
{
    // create-a-sampler
    cl_int status;
    cl_sampler sampler = clCreateSampler(cl->context, CL_FALSE, addressing,
                                         CL_FILTER_NEAREST, &status);
    CL_CHECK_STATUS(status, "clCreateSampler");

    Picture edges = random_picture(photo->width, photo->height);
    cl_mem in = image_from(cl, CL_MEM_READ_ONLY, photo);
    cl_mem out = image_from(cl, CL_MEM_WRITE_ONLY, &edges);
    SET_ARG(kernel, 0, in);
    SET_ARG(kernel, 1, out);
    SET_ARG(kernel, 2, sampler);
    run_on_pixels(cl, kernel, &edges, timing);
    image_read(cl, out, &edges);
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
    CL_CHECK(clReleaseSampler(sampler));
    return edges;
}

#endif
