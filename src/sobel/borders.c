// Tangled from the chapter "sobel"; edit it there.
#include "sobel.h"

static Picture resample(const Picture *from, int width, int height,
                        int zoom)
{
    int left = (from->width - width / zoom) / 2;
    int top = (from->height - height / zoom) / 2;
    Picture to = {width, height, 4,
                  host_alloc((size_t)width * height, 4)};
    uint8_t *pixel = to.pixels;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++, pixel += 4) {
            int row = top + y / zoom, col = left + x / zoom;
            if (row >= 0 && row < from->height && col >= 0 &&
                col < from->width) {
                size_t i = (size_t)row * from->width + col;
                memcpy(pixel, from->pixels + 4 * i, 3);
            }
            pixel[3] = 255;
        }
    return to;
}

int main(int argc, char **argv)
{
    if (argc != 2)
        lesson_fail("usage: borders PICTURE (a PNG or JPEG file)");
    Lesson cl = open_with_images();
    cl_program program =
        lesson_build_with_images(&cl, "kernels/sobel/sobel.cl");
    cl_kernel kernel = lesson_kernel(program, "sobel_image");

    // compare-borders
    Picture photo = load_on_white(argv[1]);
    Picture piece = resample(&photo, 44, 28, 1);
    const cl_addressing_mode modes[] = {CL_ADDRESS_CLAMP_TO_EDGE,
                                        CL_ADDRESS_CLAMP};
    const char *files[] = {"to-edge.png", "clamp.png"};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        Picture edges = find_edges(&cl, kernel, &piece, modes[i], NULL);
        Picture large = resample(&edges, 48 * 6, 32 * 6, 6);
        picture_save(files[i], &large);
        check_edges(&piece, &edges, modes[i]);
        free(large.pixels);
        free(edges.pixels);
    }
    free(piece.pixels);
    free(photo.pixels);

    puts("both addressing modes match the reference");
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
