// Tangled from the chapter "sobel"; edit it there.
#include "sobel.h"

int main(int argc, char **argv)
{
    if (argc != 2)
        lesson_fail("usage: edges PICTURE (a PNG or JPEG file)");
    Picture photo = load_on_white(argv[1]);
    Lesson cl = open_with_images();

    // refuse-what-does-not-fit
    int max_width =
        (int)lesson_device_number(cl.device, CL_DEVICE_IMAGE2D_MAX_WIDTH);
    int max_height =
        (int)lesson_device_number(cl.device, CL_DEVICE_IMAGE2D_MAX_HEIGHT);
    if (photo.width > max_width || photo.height > max_height)
        lesson_fail("%s: %d×%d is too large; this device's limit is %d×%d",
                    argv[1], photo.width, photo.height, max_width,
                    max_height);

    cl_program program =
        build_with_images(&cl, "kernels/sobel/sobel.cl");
    cl_kernel kernel = lesson_kernel(program, "sobel_image");
    Picture edges =
        find_edges(&cl, kernel, &photo, CL_ADDRESS_CLAMP_TO_EDGE, NULL);
    for (size_t i = 0; i < (size_t)edges.width * edges.height; i++)
        edges.pixels[i] = edges.pixels[4 * i];
    edges.channels = 1;
    picture_save("sobel-input.jpg", &photo);
    picture_save("sobel-edges.png", &edges);
    printf("%d×%d pixels match the reference; wrote sobel-edges.png\n",
           edges.width, edges.height);

    // tidy-up
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    free(edges.pixels);
    free(photo.pixels);

    return 0;
}
