// Tangled from the chapter "stencil"; edit it there.
#include "fast.h"
#include "picture.h"

static inline void sweep_in_c(const float *restrict in,
                              float *restrict out, size_t w, size_t h)
{
    memcpy(out, in, w * sizeof *in);
    for (size_t y = 1; y < h; y++) {
        const float *at = in + y * w;
        memcpy(out + y * w, at, w * sizeof *in);
        for (size_t x = 1; y + 1 < h && x + 1 < w; x++)
            out[y * w + x] =
                0.25f * (at[x - 1] + at[x + 1] + at[x - w] + at[x + w]);
    }
}

typedef struct {
    Calls calls;
    cl_kernel sweep, any_change;
    cl_mem now, next, flag;
    cl_uint side;
    size_t group, groups, rows, bytes;
    float *host, *spare;
} Plate;

static void sweep(Plate *p)
{
    ENQUEUE(&p->calls, p->sweep, {p->groups, p->rows}, {p->group, 1},
            {VALUE(p->now), VALUE(p->next), VALUE(p->side),
             VALUE(p->side)});
    cl_mem was = p->now;
    p->now = p->next;
    p->next = was;
}

static void with_copies(Plate *p, int sweeps)
{
    for (int i = 0; i < sweeps; i++) {
        lesson_write(&p->calls.cl, p->now, p->bytes, p->host);
        sweep(p);
        lesson_read(&p->calls.cl, p->now, p->bytes, p->host);
    }
}

// Returns the number of sweeps that it did.
static int on_device(Plate *p, int most, int every, float tolerance)
{
    Calls *c = &p->calls;
    cl_uint moving = 1, n = p->side * p->side;
    int done = 0;
    lesson_write(&c->cl, p->now, p->bytes, p->host);
    for (; moving && done < most; done += every) {
        for (int i = 0; i < every; i++)
            sweep(p);
        calls_fill(c, p->flag, 1, 0);
        ENQUEUE(c, p->any_change, {divide_up(n, p->group)}, {p->group},
                {VALUE(p->now), VALUE(p->next), VALUE(p->flag), VALUE(n),
                 VALUE(tolerance)});
        CL_CHECK(c->status);
        lesson_read(&c->cl, p->flag, sizeof moving, &moving);
    }
    lesson_read(&c->cl, p->now, p->bytes, p->host);
    return done;
}

static void heat_one_edge(Plate *p)
{
    for (size_t i = 0; i < p->side * p->side; i++)
        p->host[i] = i < p->side ? 100 : 0;
}

static void in_c(Plate *p, int sweeps)
{
    for (int i = 0; i < sweeps; i += 2) {
        sweep_in_c(p->host, p->spare, p->side, p->side);
        sweep_in_c(p->spare, p->host, p->side, p->side);
    }
}

static void compare_ports(Plate *p, cl_program program)
{
    const char *names[] = {"plain", "copies", "kept", "seldom", "suited"};
    size_t n = p->side * p->side;
    int sweeps = lesson_size(&p->calls.cl, 4, 100, 100);
    float *start = host_random_floats(n, 0, 100);
    float *want = host_alloc(n, sizeof *want);
    for (size_t way = 0; way < COUNT_OF(names); way++) {
        if (way == 4) {
            Cover cover =
                fast_cover(&p->calls.cl, p->side, p->side, p->group);
            RELEASE(p->sweep);
            p->sweep = lesson_kernel(program, cover.kernel);
            p->group = cover.group;
            p->groups = cover.across;
            p->rows = cover.down;
        }
        Timing timing = {0};
        while (timing_wants_more(&timing)) {
            memcpy(p->host, start, p->bytes);
            double began = timing_now_ms();
            if (way == 0)
                in_c(p, sweeps);
            else if (way == 1)
                with_copies(p, sweeps);
            else
                on_device(p, sweeps, way == 2 ? 1 : sweeps, 0);
            timing_add(&timing, timing_now_ms() - began);
        }
        CL_CHECK(p->calls.status);
        if (way == 0)
            memcpy(want, p->host, p->bytes);
        check_floats(names[way], p->host, want, n, 1e-5);
        report_timing(names[way], &timing, 0, NULL, "%u×%u", p->side,
                      p->side);
    }
    free(want);
    free(start);
}

static void draw(const Plate *p, const char *name)
{
    enum { SIDE = 260 };
    static uint8_t pixels[SIDE * SIDE][3];
    for (size_t i = 0; i < SIDE * SIDE; i++) {
        size_t x = i % SIDE * p->side / SIDE, y = i / SIDE * p->side / SIDE;
        int band = fminf(p->host[y * p->side + x] / 10, 9);
        pixels[i][0] = band < 5 ? 30 + 50 * band : 255;
        pixels[i][1] = 30 + 2.7 * band * band;
        pixels[i][2] = 110 - 8 * band;
    }
    picture_save(name, &(Picture){SIDE, SIDE, 3, *pixels});
}

static void settle(Plate *p)
{
    int every = lesson_size(&p->calls.cl, 10, 100, 100);
    heat_one_edge(p);
    int sweeps = on_device(p, every, every, 0);
    draw(p, "early.png");
    const float *centre = p->host + p->side * p->side / 2;
    for (int tight = 0; tight < 2; tight++) {
        float tolerance = tight ? 1e-5f : 1e-3f;
        sweeps += on_device(p, 100000, every, tolerance);
        printf("tolerance %.5f: %5d sweeps, centre %.3f\n", tolerance,
               sweeps, *centre);
        report_text(tight ? "tight" : "loose", "%.2f", *centre);
    }
    check_that(fabsf(*centre - 25) < 0.02f, "wrong answer: not 25");
    draw(p, "settled.png");
}

int main(int argc, char **argv)
{
    const char *what = argc == 2 ? argv[1] : "settle";
    Lesson cl = lesson_open();
    bool ports = strcmp(what, "ports") == 0;
    cl_uint side = ports ? lesson_size(&cl, 19, 600, 600)
                         : lesson_size(&cl, 9, 65, 65);
    size_t bytes = sizeof(float) * side * side;
    Plate p = {.calls = {.cl = cl}, .side = side, .rows = side,
               .group = lesson_size(&cl, 8, 128, 128), .bytes = bytes};
    cl_program program = lesson_build_for_group(
        &cl, "kernels/stencil/heat.cl", NULL, &p.group);
    p.groups = divide_up(side, p.group);
    p.sweep = lesson_kernel(program, "sweep_v1_points");
    p.any_change = lesson_kernel(program, "any_change");
    p.host = host_alloc(bytes, 1);
    p.spare = host_alloc(bytes, 1);
    p.now = lesson_buffer(&cl, bytes, p.host);
    p.next = lesson_buffer(&cl, bytes, NULL);
    p.flag = lesson_buffer(&cl, sizeof(cl_uint), NULL);
    if (ports) {
        compare_ports(&p, program);
    } else if (strcmp(what, "in-place") == 0) {
        Plate one = p;
        one.next = one.now;
        sweep(&one);
    } else {
        settle(&p);
    }
    RELEASE(p.flag);
    RELEASE(p.next);
    RELEASE(p.now);
    RELEASE(p.any_change);
    RELEASE(p.sweep);
    RELEASE(program);
    free(p.spare);
    free(p.host);
    lesson_close(&cl);
    return 0;
}
