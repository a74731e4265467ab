// Tangled from the chapter "sobel"; edit it there.
#include "sobel.h"

static void try_both(Harness *h, int width, int height, Timing *image,
                     Timing *buffer)
{
    Picture photo = random_picture(h, width, height);
    Picture edges =
        find_edges(h, &photo, CL_ADDRESS_CLAMP_TO_EDGE, image);
    check_edges(&photo, edges.pixels, CL_ADDRESS_CLAMP_TO_EDGE);
    size_t bytes = 4 * (size_t)width * height;
    cl_mem in = UPLOAD(h, photo.pixels, bytes);
    cl_mem out = UPLOAD(h, harness_bytes(h, bytes, 0, 255), bytes);
    Launch launch = {"sobel_buffer",
                     .args = {VALUE(in), VALUE(out), VALUE(width),
                              VALUE(height)}};
    run_on_pixels(h, launch, &photo, buffer);
    check_edges(&photo, DOWNLOAD(h, uint8_t, out, bytes),
                CL_ADDRESS_CLAMP_TO_EDGE);
}

int main(void)
{
    Harness *h = harness_open("kernels/sobel/sobel.cl", NULL);
    harness_require_images(h);
    const int shapes[][2] = {
        {1, 1}, {1, 17}, {15, 1}, {33, 31}, {67, 13}};
    for (size_t s = 0; s < COUNT_OF(shapes); s++)
        try_both(h, shapes[s][0], shapes[s][1], NULL, NULL);
    int side = (int)lesson_size(&h->cl, 16, 1024, 5120);
    Timing image = {0}, buffer = {0};
    try_both(h, side, side, &image, &buffer);
    double bytes = 8.0 * side * side;
    report_timing("image", &image, bytes, "GB/s", "%d×%d", side, side);
    report_timing("buffer", &buffer, bytes, "GB/s", "%d×%d", side,
                  side);
    return harness_close(h);
}
