// Tangled from the chapter "sobel"; edit it there.
#ifndef SOBEL_SOBEL_H
#define SOBEL_SOBEL_H

#include "harness.h"
#include "picture.h"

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

static inline int nearest_inside(int i, int length)
{
    if (i < 0)
        return 0;
    return i < length ? i : length - 1;
}

static inline float brightness_at(const Picture *picture, int x, int y,
                                  cl_addressing_mode addressing)
{
    int col = nearest_inside(x, picture->width);
    int row = nearest_inside(y, picture->height);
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

static inline void check_edges(const Picture *photo, const uint8_t *got,
                               cl_addressing_mode addressing)
{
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

static inline void run_on_pixels(Harness *h, Launch launch,
                                 const Picture *out, Timing *timing)
{
    launch.range[0] = out->width;
    launch.range[1] = out->height;
    launch.group[0] = launch.group[1] = harness_square(h, 16);
    harness_run(h, &launch, true);
    while (timing && timing_wants_more(timing))
        timing_add(timing, harness_run(h, &launch, true));
}

static inline Picture random_picture(Harness *h, int width, int height)
{
    size_t bytes = 4 * (size_t)width * height;
    return (Picture){width, height, 4, harness_bytes(h, bytes, 0, 255)};
}

static inline Picture find_edges(Harness *h, const Picture *photo,
                                 cl_addressing_mode addressing,
                                 Timing *timing)
{
    // create-a-sampler
    cl_int status;
    cl_sampler sampler = clCreateSampler(
        h->cl.context, CL_FALSE, addressing, CL_FILTER_NEAREST, &status);
    CL_CHECK_STATUS(status, "clCreateSampler");

    Picture edges = random_picture(h, photo->width, photo->height);
    cl_mem in = OWN(h, image_from(&h->cl, CL_MEM_READ_ONLY, photo));
    cl_mem out = OWN(h, image_from(&h->cl, CL_MEM_WRITE_ONLY, &edges));
    Launch launch = {"sobel_image",
                     .args = {VALUE(in), VALUE(out), VALUE(sampler)}};
    run_on_pixels(h, launch, &edges, timing);
    image_read(&h->cl, out, &edges);
    CL_CHECK(clReleaseSampler(sampler));
    return edges;
}

#endif
