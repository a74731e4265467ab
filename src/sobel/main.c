// Tangled from the chapter "sobel"; edit it there.
#include "sobel.h"

static void try_both(Harness *h, int width, int height, bool timed)
{
    cl_addressing_mode addressing = CL_ADDRESS_CLAMP_TO_EDGE;

    // create-a-sampler
    cl_int status;
    cl_sampler sampler = clCreateSampler(
        h->cl.context, CL_FALSE, addressing, CL_FILTER_NEAREST, &status);
    CL_CHECK_STATUS(status, "clCreateSampler");
    OWN(h, sampler);

    size_t n = 4 * (size_t)width * height, side = harness_square(h, 16);
    Picture photo = {width, height, 4, harness_bytes(h, n, 0, 255)};
    uint8_t *edges = edges_in_c(h, &photo, addressing);
    const char *size = harness_text(h, "%d×%d", width, height);
    CHECK(h, "sobel_image", {width, height}, {side, side},
          {IN_IMAGE(photo.pixels, width, height),
           OUT_IMAGE(edges, width, height), VALUE(sampler)},
          .tolerance = 1,
          .timed = {timed ? "image" : NULL, 2.0 * n, "GB/s", size});
    CHECK(h, "sobel_buffer", {width, height}, {side, side},
          {IN(photo.pixels, n), OUT(edges, n), VALUE(width),
           VALUE(height)},
          .tolerance = 1,
          .timed = {timed ? "buffer" : NULL, 2.0 * n, "GB/s", size});
}

int main(void)
{
    Harness *h = harness_open("kernels/sobel/sobel.cl", NULL);
    harness_require_images(h);
    int large = (int)lesson_size(&h->cl, 16, 1024, 5120);
    const int shapes[][2] = {{1, 1},   {1, 17},  {15, 1},
                             {33, 31}, {67, 13}, {large, large}};
    for (size_t s = 0; s < COUNT_OF(shapes); s++)
        try_both(h, shapes[s][0], shapes[s][1], shapes[s][0] == large);
    return harness_close(h);
}
