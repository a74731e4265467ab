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
    Harness *h;
    cl_uint side;
    Cover cover;
    float *host;            // the grid in the host's memory
    cl_mem now, next, flag; // the flag is for the stopping test
} Plate;

static void sweep(Plate *p)
{
    const Cover *c = &p->cover;
    START(p->h, c->kernel, {c->across, c->down}, {c->wide, c->high},
          {VALUE(p->now), VALUE(p->next), VALUE(p->side),
           VALUE(p->side)});
    cl_mem was = p->now;
    p->now = p->next;
    p->next = was;
}

static void with_copies(Plate *p, int sweeps)
{
    size_t bytes = sizeof(float) * p->side * p->side;
    for (int i = 0; i < sweeps; i++) {
        lesson_write(&p->h->cl, p->now, bytes, p->host);
        sweep(p);
        lesson_read(&p->h->cl, p->now, bytes, p->host);
    }
}

// Returns the number of sweeps that it did.
static int on_device(Plate *p, int most, int every, float tolerance)
{
    const Lesson *cl = &p->h->cl;
    cl_uint moving = 1, n = p->side * p->side;
    int done = 0;
    lesson_write(cl, p->now, n * sizeof(float), p->host);
    for (; moving && done < most; done += every) {
        for (int i = 0; i < every; i++)
            sweep(p);
        lesson_fill(cl, p->flag, 1, 0);
        START(p->h, "any_change", {n}, {harness_group(p->h, 128)},
              {VALUE(p->now), VALUE(p->next), VALUE(p->flag), VALUE(n),
               VALUE(tolerance)});
        lesson_read(cl, p->flag, sizeof moving, &moving);
    }
    lesson_read(cl, p->now, n * sizeof(float), p->host);
    return done;
}

static void compare_ports(Plate *p)
{
    enum { PLAIN, COPIES, KEPT, SELDOM, SUITED };
    const char *ways[] = {"plain", "copies", "kept", "seldom",
                          "suited"};
    Harness *h = p->h;
    cl_uint side = p->side, n = side * side;
    int sweeps = lesson_size(&h->cl, 4, 100, 100);
    float *start = harness_floats(h, n, 0, 100);
    float *want = ZEROS(h, float, n), *spare = ZEROS(h, float, n);
    for (int way = PLAIN; way <= SUITED; way++) {
        if (way == SUITED)
            p->cover = cover_with(suited_sweep(&h->cl), side, side,
                                  p->cover.wide);
        float *grid = way == PLAIN ? want : p->host;
        Timing timing = {0};
        while (timing_wants_more(&timing)) {
            memcpy(grid, start, n * sizeof *grid);
            double began = timing_now_ms();
            for (int i = 0; way == PLAIN && i < sweeps; i += 2) {
                sweep_in_c(grid, spare, side, side);
                sweep_in_c(spare, grid, side, side);
            }
            if (way == COPIES)
                with_copies(p, sweeps);
            if (way >= KEPT)
                on_device(p, sweeps, way == KEPT ? 1 : sweeps, 0);
            timing_add(&timing, timing_now_ms() - began);
        }
        check_floats(ways[way], grid, want, n, 1e-5);
        report_timing(ways[way], &timing, 0, NULL, "%u×%u", side, side);
    }
}

static void draw(const Plate *p, const char *name)
{
    enum { SIDE = 260 };
    static uint8_t pixels[SIDE * SIDE][3];
    for (size_t i = 0; i < SIDE * SIDE; i++) {
        size_t x = i % SIDE * p->side / SIDE;
        size_t y = i / SIDE * p->side / SIDE;
        int band = fminf(p->host[y * p->side + x] / 10, 9);
        pixels[i][0] = band < 5 ? 30 + 50 * band : 255;
        pixels[i][1] = 30 + 2.7 * band * band;
        pixels[i][2] = 110 - 8 * band;
    }
    picture_save(name, &(Picture){SIDE, SIDE, 3, *pixels});
}

static void settle(Plate *p)
{
    int every = lesson_size(&p->h->cl, 10, 100, 100);
    for (size_t x = 0; x < p->side; x++)
        p->host[x] = 100;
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
    enum { PORTS, SETTLE, IN_PLACE };
    int what = host_choose(argc, argv, "ports|settle|in-place");
    Harness *h = harness_open("kernels/stencil/heat.cl", NULL);
    cl_uint side = what == PORTS ? lesson_size(&h->cl, 19, 600, 600)
                                 : lesson_size(&h->cl, 9, 65, 65);
    size_t group = harness_group(h, lesson_size(&h->cl, 8, 128, 128));
    size_t n = side * side;
    float *host = ZEROS(h, float, n);
    cl_mem now = UPLOAD(h, host, n);
    cl_mem next = what == IN_PLACE ? now : BUFFER(h, float, n);
    Plate p = {h, side, cover_with(SWEEP_POINTS, side, side, group),
               host, now, next, BUFFER(h, cl_uint, 1)};
    if (what == PORTS)
        compare_ports(&p);
    else if (what == SETTLE)
        settle(&p);
    else
        sweep(&p);
    return harness_close(h);
}
