/* Runs one case: checks our answer and each peer's, then times the two in turn and prints a row.
 *
 * OpenCL and CUDA share no device clock, so both sides are timed on the host's: a batch of calls
 * and one wait. That counts every launch, and every gap between launches. */
#include "cases.h"
#include "peers.h"

enum { BATCH = 20, ROUNDS = 11, POISON = 0xFF };

typedef struct {
    Problem *problem;
    const Ours *ours;
    Lesson cl;
    void *in[INPUTS];
    void *got;
    Buffers buffers;
    Operands operands;
} Bench;

/* Gigabytes of data: each word is a hash of its place, so that all cores can make them. */
static void *random_input(size_t bytes, bool floats)
{
    void *data = host_alloc(bytes, 1);
    uint64_t seed = (uint64_t)host_random() << 32;
#pragma omp parallel for
    for (size_t i = 0; i < bytes / 4; i++) {
        uint32_t bits = scramble(seed + i) >> 32;
        if (floats)
            ((float *)data)[i] = (float)bits * 0x1p-31F - 1;
        else
            ((uint32_t *)data)[i] = bits;
    }
    return data;
}

static void send_inputs(Bench *b)
{
    Problem *c = b->problem;
    if (c->make)
        c->make(c, b->in);
    b->buffers.in_bytes = b->operands.in_bytes = c->in_bytes;
    for (size_t i = 0; i < COUNT_OF(b->in) && c->in_bytes[i]; i++) {
        if (!b->in[i])
            b->in[i] = random_input(c->in_bytes[i], c->floats);
        b->buffers.in[i] = lesson_buffer(&b->cl, c->in_bytes[i], NULL);
        lesson_write(&b->cl, b->buffers.in[i], c->in_bytes[i], b->in[i]);
        b->operands.in[i] = cuda_alloc(c->in_bytes[i]);
        cuda_copy(b->operands.in[i], b->in[i], c->in_bytes[i]);
    }
    b->got = random_input(c->out_bytes, false);
    b->buffers.out = lesson_buffer(&b->cl, c->out_bytes, NULL);
    b->operands.out = cuda_alloc(c->out_bytes);
}

/* In these functions a NULL peer stands for our side. */
static void run(Bench *b, const Peer *peer, int times)
{
    for (int i = 0; i < times; i++) {
        if (peer)
            peer->enqueue(&b->operands);
        else
            b->ours->enqueue(&b->cl, &b->buffers);
    }
    if (peer)
        cuda_finish();
    else
        CL_CHECK(clFinish(b->cl.queue));
}

static void check(Bench *b, const Peer *peer)
{
    const Problem *c = b->problem;
    if (peer) {
        cuda_fill(b->operands.out, POISON, c->out_bytes);
        run(b, peer, 1);
        cuda_copy(b->got, b->operands.out, c->out_bytes);
    } else {
        const uint8_t poison[] = {POISON, POISON, POISON, POISON};
        CL_CHECK(clEnqueueFillBuffer(b->cl.queue, b->buffers.out, poison, sizeof poison, 0,
                                     c->out_bytes, 0, NULL, NULL));
        run(b, NULL, 1);
        lesson_read(&b->cl, b->buffers.out, c->out_bytes, b->got);
    }
    if (peer && strcmp(peer->name, PEER_COPY) == 0)
        check_that(memcmp(b->got, b->in[0], c->out_bytes) == 0, "the copy differs");
    else
        c->check(report_name("%s (%s)", c->name, peer ? peer->name : "ours"), b->in, b->got);
}

/* The untimed call lets the GPU switch over from the other side's context. */
static double sample_ms(Bench *b, const Peer *peer)
{
    run(b, peer, 1);
    double start = timing_now_ms();
    run(b, peer, BATCH);
    return (timing_now_ms() - start) / BATCH;
}

static void compare(Bench *b, const Peer *peer)
{
    check(b, peer);
    Timing our_times = {0};
    Timing their_times = {0};
    our_times.warm = their_times.warm = true;
    run(b, NULL, BATCH);
    run(b, peer, BATCH);
    for (int round = 0; round < ROUNDS; round++) {
        timing_add(&our_times, sample_ms(b, NULL));
        timing_add(&their_times, sample_ms(b, peer));
    }
    const Problem *c = b->problem;
    double our_rate = c->work / timing_median(&our_times) * 1e-6;
    double their_rate = c->work / timing_median(&their_times) * 1e-6;
    printf("%s\t%s\t%s\t%.1f\t%.1f\t%s\t%.3f\n", c->name, c->size, peer->name, our_rate, their_rate,
           c->unit, our_rate / their_rate);
}

static void compare_with_each_peer(Bench *b)
{
    const Peer *lists[] = {algebra_peers(), cub_peers(), cudnn_peers(), torch_peers()};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (const Peer *peer = lists[i]; peer->case_name; peer++) {
            if (strcmp(peer->case_name, b->problem->name) != 0)
                continue;
            if (!b->got) {
                send_inputs(b);
                check(b, NULL);
            }
            compare(b, peer);
        }
    }
    if (!b->got)
        fprintf(stderr, "bench: skipping %s: none of its peers is installed\n", b->problem->name);
}

/* Memory is left for the end of the process to release, like the two sides' scratch buffers. */
int main(int argc, char **argv)
{
    static Problem problem;
    Bench b = {.problem = &problem, .ours = ours};
    const char *name = argc == 2 ? argv[1] : "";
    const Problem *lists[] = {cases, workloads};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const Problem *one = lists[i]; one->name; one++)
            if (strcmp(one->name, name) == 0)
                problem = *one;
    while (b.ours->name && strcmp(b.ours->name, name) != 0)
        b.ours++;
    if (!b.problem->name || !b.ours->name)
        lesson_fail("usage: bench CASE");

    b.cl = lesson_open();
    char *device = lesson_device_text(b.cl.device, CL_DEVICE_NAME);
    if (cuda_choose(device)) {
        fprintf(stderr, "bench: %s on %s\n", name, device);
        compare_with_each_peer(&b);
    } else {
        fprintf(stderr, "bench: skipping %s: %s is not a CUDA device\n", name, device);
    }
    free(device);
    return 0;
}
