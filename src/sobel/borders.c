// Tangled from the chapter "sobel"; edit it there.
#include "sobel.h"

static Picture resample(Harness *h, const Picture *from, int width,
                        int height, int zoom)
{
    int left = (from->width - width / zoom) / 2;
    int top = (from->height - height / zoom) / 2;
    uint8_t *pixel = ZEROS(h, uint8_t, 4 * width * height);
    Picture to = {width, height, 4, pixel};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++, pixel += 4) {
            int row = top + y / zoom, col = left + x / zoom;
            if (row == nearest_inside(row, from->height) &&
                col == nearest_inside(col, from->width)) {
                size_t i = (size_t)row * from->width + col;
                memcpy(pixel, from->pixels + 4 * i, 3);
            }
            pixel[3] = 255;
        }
    return to;
}

int main(int argc, char **argv)
{
    host_usage(argc == 2, "borders PICTURE (a PNG or JPEG file)");
    Picture photo = load_on_white(argv[1]);
    Harness *h = harness_open("kernels/sobel/sobel.cl", NULL);
    harness_require_images(h);

    // compare-borders
    Picture piece = resample(h, &photo, 44, 28, 1);
    const cl_addressing_mode modes[] = {CL_ADDRESS_CLAMP_TO_EDGE,
                                        CL_ADDRESS_CLAMP};
    const char *files[] = {"to-edge.png", "clamp.png"};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        Picture edges = find_edges(h, &piece, modes[i]);
        Picture large = resample(h, &edges, 48 * 6, 32 * 6, 6);
        picture_save(files[i], &large);
        picture_check(&edges, edges_in_c(h, &piece, modes[i]), 1);
    }

    puts("both addressing modes match the reference");
    free(photo.pixels);
    return harness_close(h);
}
