// Tangled from the chapter "sobel"; edit it there.
#include "sobel.h"

static void run_buffer(const Lesson *cl, cl_kernel kernel,
                       const Picture *photo, Timing *timing)
{
    size_t bytes = (size_t)photo->width * photo->height * 4;
    Picture edges = random_picture(photo->width, photo->height);
    cl_mem in = lesson_buffer(cl, bytes, photo->pixels);
    cl_mem out = lesson_buffer(cl, bytes, edges.pixels);
    cl_int width = photo->width, height = photo->height;
    SET_ARG(kernel, 0, in);
    SET_ARG(kernel, 1, out);
    SET_ARG(kernel, 2, width);
    SET_ARG(kernel, 3, height);
    run_on_pixels(cl, kernel, &edges, timing);
    lesson_read(cl, out, bytes, edges.pixels);
    check_edges(photo, &edges, CL_ADDRESS_CLAMP_TO_EDGE);
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
    free(edges.pixels);
}

int main(void)
{
    Lesson cl = open_with_images();
    cl_program program =
        lesson_build_with_images(&cl, "kernels/sobel/sobel.cl");
    cl_kernel with_image = lesson_kernel(program, "sobel_image");
    cl_kernel with_buffer = lesson_kernel(program, "sobel_buffer");

    // check-and-time
    int side = (int)lesson_size(&cl, 16, 1024, 2048);
    const int shapes[][2] = {{1, 1},   {1, 17},  {15, 1},
                             {33, 31}, {67, 13}, {side, side}};
    Timing image = {0}, buffer = {0};
    for (size_t s = 0; s < COUNT_OF(shapes); s++) {
        bool timed = s + 1 == COUNT_OF(shapes);
        Picture photo = random_picture(shapes[s][0], shapes[s][1]);
        Picture edges =
            find_edges(&cl, with_image, &photo, CL_ADDRESS_CLAMP_TO_EDGE,
                       timed ? &image : NULL);
        check_edges(&photo, &edges, CL_ADDRESS_CLAMP_TO_EDGE);
        run_buffer(&cl, with_buffer, &photo, timed ? &buffer : NULL);
        free(edges.pixels);
        free(photo.pixels);
    }
    double bytes = 8.0 * side * side;
    report_timing("image", &image, bytes, "GB/s", "%d×%d", side, side);
    report_timing("buffer", &buffer, bytes, "GB/s", "%d×%d", side, side);

    CL_CHECK(clReleaseKernel(with_buffer));
    CL_CHECK(clReleaseKernel(with_image));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
