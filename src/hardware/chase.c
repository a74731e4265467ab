// Tangled from the chapter "hardware"; edit it there.
#include "harness.h"

enum { LINK = 32 }; // words from one link to the next

// Leaves in `order` the links' places, as the chain visits them.
static void make_chain(cl_uint *next, cl_uint *order, size_t links)
{
    for (size_t i = 0; i < links; i++) { // shuffles as it fills
        size_t j = host_random() % (i + 1);
        order[i] = order[j];
        order[j] = i * LINK;
    }
    for (size_t i = 0; i < links; i++)
        next[order[i]] = order[(i + 1) % links];
}

static double chase(Harness *h, const char *name, size_t links,
                    size_t items, cl_uint steps)
{
    size_t mark = harness_mark(h);
    cl_uint *next = ZEROS(h, cl_uint, links * LINK);
    cl_uint *order = ZEROS(h, cl_uint, links);
    make_chain(next, order, links);
    cl_uint *at = ZEROS(h, cl_uint, items);
    cl_uint *want = ZEROS(h, cl_uint, items);
    for (size_t i = 0; i < items; i++) {
        at[i] = order[i * (links / items)];
        want[i] = order[(i * (links / items) + steps) % links];
    }
    double ms = CHECK(
        h, "chase", {items}, {harness_group(h, items < 32 ? 1 : 32)},
        {IN(next, links * LINK), IN_OUT(at, want, items), VALUE(steps)},
        .timed = {name, 1e3 * items * steps, .unit = "Mloads/s"});
    harness_release(h, mark);
    return ms;
}

int main(int argc, char **argv)
{
    Harness *h = harness_open("kernels/hardware/chase.cl", NULL);
    size_t links = lesson_size(&h->cl, 1 << 10, 1 << 19, 1 << 22);
    if (lesson_fit(&h->cl, links, LINK * sizeof(cl_uint)) < links)
        lesson_skip("the chain does not fit in this device's memory");
    cl_uint steps = lesson_size(&h->cl, 4, 20000, 20000);
    bool alone = host_choose(argc, argv, "many|alone");
    for (size_t size = 128; alone && size <= links; size *= 8) {
        const char *name = report_name("%zu-KiB", size / 8);
        double ns = chase(h, name, size, 1, steps) * 1e6 / steps;
        report_value(report_name("latency@%zu", size * 128), ns, "ns");
    }
    for (size_t items = 32; !alone && items <= links / 32; items *= 8)
        chase(h, report_name("items@%zu", items), links, items,
              lesson_size(&h->cl, 4, 32, 200));
    return harness_close(h);
}
