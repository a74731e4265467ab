// Tangled from the chapter "detector"; edit it there.
#include "faces.h"

static void draw(const Picture *p, const Face *f)
{
    const uint8_t green[] = {40, 255, 90};
    float pen = 1 + (float)(p->width + p->height) / 1000;
    for (int i = 0; i < p->width * p->height; i++) {
        int column = i % p->width, row = i / p->width;
        float x = (float)column - f->left, y = (float)row - f->top;
        float inset = fminf(fminf(x, f->width - x),
                            fminf(y, f->height - y));
        if (fabsf(inset) <= pen)
            memcpy(p->pixels + (size_t)i * 3, green, sizeof green);
    }
}

int main(int argc, char **argv)
{
    bool drawing = argc > 1 && strcmp(argv[1], "--draw") == 0;
    int given = argc - 1 - drawing;
    host_usage(given == 1 || given == 2, "detect [--draw] PICTURE [N]");
    const char *path = argv[1 + drawing], *size = argv[2 + drawing];
    int n = size ? host_parse_number(size, 32, MAX_N) : 416;
    if (n % 32 != 0)
        lesson_fail("N must be a multiple of 32, found %d", n);
    Picture picture = picture_load(path, 3);
    Harness *h = harness_open(NULL, NULL);
    if (!size && h->cl.is_simulator)
        n = 32;
    Network net = network_open(h, &picture, n);
    network_run(&net, NULL);
    static Face faces[MAX_FACES];
    int count = find_faces(net.grid, n / 32, &picture, faces);
    for (const Face *f = faces; f < faces + count; f++) {
        printf("face %.5f %.2f %.2f %.2f %.2f\n", f->score, f->left,
               f->top, f->width, f->height);
        if (drawing)
            draw(&picture, f);
    }
    if (count == 0)
        fputs("nothing found\n", stderr);
    if (drawing)
        picture_save("faces.jpg", &picture);
    free(picture.pixels);
    return harness_close(h);
}
