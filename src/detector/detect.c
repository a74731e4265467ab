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

static int detect(const Lesson *cl, const Picture *picture, int n,
                  Face *faces)
{
    Model model = model_open(n);
    cl_program program = network_build(cl);
    Network *net = network_open(cl, program, &model, picture);
    const Stage *head = &model.stage[HEAD];
    float *grid = host_alloc(stage_floats(head), sizeof *grid);
    network_run(net, grid, NULL);
    int count = find_faces(grid, head->side, picture, faces);
    free(grid);
    network_close(net);
    CL_CHECK(clReleaseProgram(program));
    model_close(&model);
    return count;
}

int main(int argc, char **argv)
{
    enum { MAX_N = 1024, MAX_CELLS = MAX_N / 32 };
    bool drawing = argc > 1 && strcmp(argv[1], "--draw") == 0;
    argc -= drawing;
    argv += drawing;
    if (argc < 2 || argc > 3)
        lesson_fail("usage: detect [--draw] PICTURE [N]");
    int n = argc > 2 ? (int)host_parse_number(argv[2], 32, MAX_N) : 0;
    if (n % 32 != 0)
        lesson_fail("N must be a multiple of 32, found %d", n);
    Picture picture = picture_load(argv[1], 3);
    Lesson cl = lesson_open();
    n = n ? n : (int)lesson_size(&cl, 32, 416, 416);
    static Face faces[MAX_CELLS * MAX_CELLS * ANCHORS];
    int count = detect(&cl, &picture, n, faces);

    // show-the-faces
    for (const Face *f = faces; f < faces + count; f++) {
        printf("face %.5f %.2f %.2f %.2f %.2f\n", f->score, f->left, f->top,
               f->width, f->height);
        if (drawing)
            draw(&picture, f);
    }
    if (count == 0)
        fputs("nothing found\n", stderr);
    if (drawing)
        picture_save("faces.jpg", &picture);

    lesson_close(&cl);
    free(picture.pixels);
    return 0;
}
