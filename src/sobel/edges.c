// Tangled from the chapter "sobel"; edit it there.
#include "sobel.h"

static void save_grey(const char *name, const Picture *picture)
{
    size_t count = (size_t)picture->width * picture->height;
    Picture grey = {picture->width, picture->height, 1,
                    host_alloc(count, 1)};
    for (size_t i = 0; i < count; i++)
        grey.pixels[i] = picture->pixels[4 * i];
    picture_save(name, &grey);
    free(grey.pixels);
}

int main(int argc, char **argv)
{
    host_usage(argc == 2, "edges PICTURE (a PNG or JPEG file)");
    Picture photo = load_on_white(argv[1]);
    Harness *h = harness_open("kernels/sobel/sobel.cl", NULL);
    harness_require_images(h);

    // refuse-what-does-not-fit
    cl_device_id device = h->cl.device;
    int max_width =
        (int)lesson_device_number(device, CL_DEVICE_IMAGE2D_MAX_WIDTH);
    int max_height =
        (int)lesson_device_number(device, CL_DEVICE_IMAGE2D_MAX_HEIGHT);
    if (photo.width > max_width || photo.height > max_height)
        lesson_fail("%s: %d×%d is too large; this device's limit is %d×%d",
                    argv[1], photo.width, photo.height, max_width,
                    max_height);

    cl_addressing_mode addressing = CL_ADDRESS_CLAMP_TO_EDGE;
    Picture edges = find_edges(h, &photo, addressing);
    picture_save("sobel-input.jpg", &photo);
    save_grey("sobel-edges.png", &edges);
    picture_check(&edges, edges_in_c(h, &photo, addressing), 1);
    printf("%d×%d pixels match the reference; wrote sobel-edges.png\n",
           edges.width, edges.height);
    free(photo.pixels);
    return harness_close(h);
}
