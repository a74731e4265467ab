// Tangled from the chapter "sobel"; edit it there.
#include "sobel.h"

int main(void)
{
    Harness *h = harness_open("kernels/sobel/sobel.cl", NULL);
    harness_require_images(h);
    cl_addressing_mode addressing = CL_ADDRESS_CLAMP_TO_EDGE;

    // create-a-sampler
    cl_int status;
    cl_sampler sampler = clCreateSampler(
        h->cl.context, CL_FALSE, addressing, CL_FILTER_NEAREST, &status);
    CL_CHECK_STATUS(status, "clCreateSampler");
    OWN(h, sampler);

    size_t side = harness_square(h, 16);
    cl_uint large = lesson_size(&h->cl, 16, 1024, 5120);
    for (Size s = {.large = {large, large}}; next_size(h, &s);) {
        int width = s.columns, height = s.rows, n = 4 * s.n;
        Picture photo = {width, height, 4, harness_bytes(h, n, 0, 255)};
        uint8_t *edges = edges_in_c(h, &photo, addressing);
        const char *size = harness_text(h, "%d×%d", width, height);
        CHECK(h, "sobel_image", {width, height}, {side, side},
              {IN_IMAGE(photo.pixels, width, height),
               OUT_IMAGE(edges, width, height), VALUE(sampler)},
              .tolerance = 1,
              .timed = {"image", 2.0 * n, "GB/s", size});
        CHECK(h, "sobel_buffer", {width, height}, {side, side},
              {IN(photo.pixels, n), OUT(edges, n), VALUE(width),
               VALUE(height)}, .tolerance = 1,
              .timed = {"buffer", 2.0 * n, "GB/s", size});
    }
    return harness_close(h);
}
