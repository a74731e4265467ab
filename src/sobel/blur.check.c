// Tangled from the chapter "sobel"; edit it there.
#include "sobel.h"

#define KERNEL_NAME "blur"
enum { SHRINK = 1 };

static float expected(const Picture *in, int x, int y, int c)
{
    int sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
            int col = x + dx < 0 || x + dx == in->width ? x : x + dx;
            int row = y + dy < 0 || y + dy == in->height ? y : y + dy;
            sum += (dx ? 1 : 2) * (dy ? 1 : 2) *
                   in->pixels[4 * (row * in->width + col) + c];
        }
    return sum / 16.0f;
}

static void check(const Lesson *cl, cl_kernel kernel, int width,
                  int height)
{
    Picture photo = random_picture(width * SHRINK, height * SHRINK);
    Picture result = random_picture(width, height);
    cl_mem in = image_from(cl, CL_MEM_READ_ONLY, &photo);
    cl_mem out = image_from(cl, CL_MEM_WRITE_ONLY, &result);
    SET_ARG(kernel, 0, in);
    SET_ARG(kernel, 1, out);
    run_on_pixels(cl, kernel, &result, NULL);
    image_read(cl, out, &result);
    int count = 4 * width * height;
    float *got = host_alloc(count, sizeof(float));
    float *want = host_alloc(count, sizeof(float));
    for (int i = 0; i < count; i++) {
        int x = i / 4 % width, y = i / 4 / width;
        got[i] = result.pixels[i] / 255.0f;
        want[i] = expected(&photo, x, y, i % 4) / 255;
    }
    check_floats(report_name("channels, %d×%d", width, height), got,
                 want, count, 1.5 / 255);
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
    free(want);
    free(got);
    free(result.pixels);
    free(photo.pixels);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        lesson_fail("usage: %s ANSWER.cl", argv[0]);
    Lesson cl = open_with_images();
    cl_program program = build_with_images(&cl, argv[1]);
    cl_kernel kernel = lesson_kernel(program, KERNEL_NAME);
    const int shapes[][2] = {{1, 1}, {15, 17}, {37, 5}};
    for (size_t s = 0; s < COUNT_OF(shapes); s++)
        check(&cl, kernel, shapes[s][0], shapes[s][1]);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
