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

static inline Picture find_edges(Harness *h, const Picture *photo,
                                 cl_addressing_mode addressing)
{
    // create-a-sampler
    cl_int status;
    cl_sampler sampler = clCreateSampler(
        h->cl.context, CL_FALSE, addressing, CL_FILTER_NEAREST, &status);
    CL_CHECK_STATUS(status, "clCreateSampler");
    OWN(h, sampler);

    int width = photo->width, height = photo->height;
    uint8_t *noise = harness_bytes(h, 4 * width * height, 0, 255);
    Picture edges = {width, height, 4, noise};
    cl_mem in = OWN(h, image_from(&h->cl, CL_MEM_READ_ONLY, photo));
    cl_mem out = OWN(h, image_from(&h->cl, CL_MEM_WRITE_ONLY, &edges));
    size_t side = harness_square(h, 16);
    RUN(h, "sobel_image", .range = {width, height},
        .group = {side, side},
        .args = {VALUE(in), VALUE(out), VALUE(sampler)});
    image_read(&h->cl, out, &edges);
    return edges;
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

static inline uint8_t *edges_in_c(Harness *h, const Picture *photo,
                                  cl_addressing_mode addressing)
{
    int width = photo->width, count = width * photo->height;
    uint8_t(*want)[4] = harness_zeros(h, count, sizeof *want);
    for (int i = 0; i < count; i++) {
        float edge = edge_at(photo, i % width, i / width, addressing);
        memset(want[i], (int)lrintf(edge), 3);
        want[i][3] = 255;
    }
    return (uint8_t *)want;
}

#endif
