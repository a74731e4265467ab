// Tangled from the chapter "attention"; edit it there.
// Inline PTX: for NVIDIA GPUs of compute capability 9.0 only.
#define STAGES 3
#define BOX_BYTES (128 * 128)
#define TILE_BYTES (2 * BOX_BYTES)
#define SCALE (M_LOG2E_F * M_SQRT1_2_F / 8)
#define EACH(i, count) \
    _Pragma("unroll") for (uint i = 0; i < (count); i++)

// signals-and-copies, from the chapter "tensor-cores"
void wait_for_warp(void)
{
    __asm__ volatile("bar.warp.sync -1;" ::: "memory");
}

void publish_map(global uint *map, uint draft)
{
    __asm__ volatile(
        "tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic"
        ".release.gpu.sync.aligned [%0], [%1], 128;"
        :: "l"(map), "r"(draft) : "memory");
}

void acquire_map(global uint *map)
{
    __asm__ volatile("fence.proxy.tensormap::generic.acquire.gpu "
                     "[%0], 128;" :: "l"(map) : "memory");
}

void make_signal(uint signal, uint arrivals)
{
    __asm__ volatile("mbarrier.init.shared::cta.b64 [%0], %1;"
                     :: "r"(signal), "r"(arrivals) : "memory");
}

void arrive(uint signal)
{
    __asm__ volatile("mbarrier.arrive.shared::cta.b64 _, [%0];"
                     :: "r"(signal) : "memory");
}

void expect_bytes(uint signal, uint bytes)
{
    __asm__ volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, "
                     "[%0], %1;" :: "r"(signal), "r"(bytes) : "memory");
}

void wait_for(uint signal, uint parity)
{
    for (uint done = 0; !done;)
        __asm__ volatile(
            "{.reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 "
            "p, [%1], %2; selp.u32 %0, 1, 0, p;}"
            : "=r"(done) : "r"(signal), "r"(parity) : "memory");
}

void fetch(uint to, global uint *map, uint word, uint row, uint signal)
{
    __asm__ volatile(
        "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::"
        "complete_tx::bytes [%0], [%1, {%2, %3}], [%4];"
        :: "r"(to), "l"(map), "r"(word), "r"(row), "r"(signal)
        : "memory");
}

// make-a-map, from the chapter "tensor-cores"
#define SET(field, operands, value)                              \
    __asm__ volatile("tensormap.replace.tile." field " [%0], "   \
                     operands ";" :: "r"(draft), value : "memory")
#define WORD ".shared::cta.b1024.b32"
#define LONG ".shared::cta.b1024.b64"

// One warp describes a matrix, to be copied in boxes 32 words wide.
void make_map(global uint *map, local uint *room, global const void *x,
              uint rows, uint words, uint box_rows)
{
    uint lane = get_local_id(0) % 32, draft = (uint)(size_t)room;
    room[lane] = 0;
    wait_for_warp();
    if (lane == 0) {
        SET("global_address" LONG, "%1", "l"(x));
        SET("rank" WORD, "%1", "n"(1));         // two dimensions
        SET("elemtype" WORD, "%1", "n"(2));     // of 32-bit words
        SET("swizzle_mode" WORD, "%1", "n"(3)); // for 128-byte rows
        SET("global_dim" WORD, "0, %1", "r"(words));
        SET("global_dim" WORD, "1, %1", "r"(rows));
        SET("global_stride" LONG, "0, %1", "l"(4ul * words));
        SET("box_dim" WORD, "0, %1", "r"(32));
        SET("box_dim" WORD, "1, %1", "r"(box_rows));
        SET("element_stride" WORD, "0, %1", "r"(1));
        SET("element_stride" WORD, "1, %1", "r"(1));
    }
    wait_for_warp();
    publish_map(map, draft);
}

ulong describe(uint address)
{
    ulong swizzle_128 = 1, eight_rows = 8 * 128 / 16;
    return swizzle_128 << 62 | eight_rows << 32 | BOX_BYTES / 16 << 16 |
           (address & 0x3ffff) / 16;
}

#define WGMMA \
    "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {"          \
    "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,%16,%17," \
    "%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31,%32,"   \
    "%33,%34,%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47,"   \
    "%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63}"
#define SUM4(i) \
    "+f"(d[i][0]), "+f"(d[i][1]), "+f"(d[i][2]), "+f"(d[i][3])
#define SUM16(i) SUM4(i), SUM4(i + 1), SUM4(i + 2), SUM4(i + 3)
#define SUMS SUM16(0), SUM16(4), SUM16(8), SUM16(12)

// d = a b, or d += a b if `adds`.
void multiply_keys(float d[16][4], ulong a, ulong b, uint adds)
{
    __asm__ volatile("{.reg .pred p; setp.ne.b32 p, %66, 0;" WGMMA
                     ", %64, %65, p, 1, 1, 0, 0;}"
                     : SUMS : "l"(a), "l"(b), "r"(adds));
}

// The last 1 says that b is transposed.
void multiply_values(float d[16][4], const uint left[2],
                     const uint right[2], ulong b)
{
    __asm__ volatile(WGMMA ", {%64,%65,%66,%67}, %68, 1, 1, 1, 1;"
                     : SUMS : "r"(left[0]), "r"(left[1]), "r"(right[0]),
                       "r"(right[1]), "l"(b));
}

void start_scores(float s[16][4], uint queries, uint keys)
{
    __asm__ volatile("wgmma.fence.sync.aligned;" ::: "memory");
    EACH(step, 8) {
        uint at = (step / 4 * BOX_BYTES + step % 4 * 32) / 16;
        multiply_keys(s, describe(queries) + at, describe(keys) + at,
                      step);
    }
    __asm__ volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

void start_values(float sum[16][4], uint weights[16][2], uint values)
{
    __asm__ volatile("wgmma.fence.sync.aligned;" ::: "memory");
    EACH(step, 8)
        multiply_values(sum, weights[2 * step], weights[2 * step + 1],
                        describe(values) + step * 16 * 128 / 16);
    __asm__ volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

void finish_products(float d[16][4])
{
    __asm__ volatile("wgmma.wait_group.sync.aligned 0;"
                     : SUMS :: "memory");
}

// The x of the lane whose number differs from ours in this bit.
float from_lane(float x, uint bit)
{
    __asm__ volatile("shfl.sync.bfly.b32 %0, %0, %1, 31, -1;"
                     : "+f"(x) : "r"(bit));
    return x;
}

float power_of_2(float x)
{
    __asm__("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}

uint two_halves(float low, float high)
{
    uint both;
    __asm__("cvt.rn.f16x2.f32 %0, %1, %2;"
            : "=r"(both) : "f"(high), "f"(low));
    return both;
}

void finish_older_products(float d[16][4])
{
    __asm__ volatile("wgmma.wait_group.sync.aligned 1;"
                     : SUMS :: "memory");
}

bool in_any_lane(uint holds)
{
    __asm__ volatile("{.reg .pred p; setp.ne.b32 p, %0, 0;"
                     "vote.sync.any.pred p, p, -1;"
                     "selp.u32 %0, 1, 0, p;}" : "+r"(holds));
    return holds;
}

// Turns scores into weights, in place. Older sums must then fade.
void weigh(float s[16][4], float top[2], float total[2], float fade[2])
{
    EACH(i, 2) {
        float m[4] = {top[i], top[i], top[i], top[i]};
        EACH(j, 16) EACH(k, 2)
            m[j % 4] = fmax(m[j % 4], s[j][2 * i + k]);
        float new_top = fmax(fmax(m[0], m[1]), fmax(m[2], m[3]));
        new_top = fmax(new_top, from_lane(new_top, 1));
        new_top = fmax(new_top, from_lane(new_top, 2));

        // keep-the-old-maximum
        if (LAZY && (new_top - top[i]) * SCALE < 8)
            new_top = top[i];

        fade[i] = power_of_2((top[i] - new_top) * SCALE);
        float shift = -new_top * SCALE;
        top[i] = new_top;
        total[i] *= fade[i];
        EACH(j, 16) {
            float *pair = &s[j][2 * i];
            EACH(k, 2) pair[k] = power_of_2(fma(pair[k], SCALE, shift));
            total[i] += pair[0] + pair[1];
        }
    }
}

void pack_and_fade(uint weights[16][2], float s[16][4],
                   float sum[16][4], const float fade[2])
{
    EACH(j, 16) EACH(i, 2)
        weights[j][i] = two_halves(s[j][2 * i], s[j][2 * i + 1]);

    // leave-if-nothing-fades
    if (LAZY && !in_any_lane(fade[0] != 1 || fade[1] != 1))
        return;

    EACH(j, 16) EACH(i, 4) sum[j][i] *= fade[i / 2];
}

void hide(float s[16][4], uint t, uint row, uint n, uint causal)
{
    uint key = 128 * t + get_local_id(0) % 4 * 2;
    EACH(j, 16) EACH(i, 4) {
        uint visible = causal ? min(row + i / 2 * 8 + 1, n) : n;
        if (key + 8 * j + i % 2 >= visible)
            s[j][i] = -INFINITY;
    }
}

uint stage(uint ring, uint t)
{
    return ring + t % STAGES * 2 * TILE_BYTES;
}

void fetch_tile(uint to, global uint *map, uint token, uint signal)
{
    EACH(box, 2)
        fetch(to + box * BOX_BYTES, map, 32 * box, token, signal);
}

void fetch_step(uint ring, uint full, global uint *maps, uint first,
                uint t)
{
    uint keys = stage(ring, t), signal = full + 8 * (t % STAGES);
    expect_bytes(signal, (t == 0 ? 3 : 2) * TILE_BYTES);
    fetch_tile(keys, maps + 32, first + 128 * t, signal);
    fetch_tile(keys + TILE_BYTES, maps + 64, first + 128 * t, signal);
}

kernel void make_maps(global uint *maps, global const uint *q,
                      global const uint *k, global const uint *v,
                      uint tokens)
{
    __asm__ volatile(".target sm_90a");
    local uint room[96] __attribute__((aligned(128)));
    global const uint *arrays[] = {q, k, v};
    uint warp = get_local_id(0) / 32;
    make_map(maps + 32 * warp, room + 32 * warp, arrays[warp], tokens,
             64, 128);
}

// 256 work-items compute 128 outputs of one head.
kernel __attribute__((reqd_work_group_size(256, 1, 1))) void
attention_v4_hopper(global uint *maps, global uint *out, uint n,
                    uint causal)
{
    __asm__ volatile(".target sm_90a");
    local uint room[(2 * STAGES + 1) * TILE_BYTES / 4]
        __attribute__((aligned(1024)));
    local ulong signals[2 * STAGES];
    uint id = get_local_id(0), first = get_group_id(1) * n;
    uint ring = (uint)(size_t)room + TILE_BYTES;
    uint queries = (uint)(size_t)room + id / 128 * 64 * 128;
    uint full = (uint)(size_t)signals, empty = full + 8 * STAGES;
    uint row0 = get_group_id(0) * 128;
    uint row = row0 + id / 32 * 16 + id % 32 / 4;
    uint tiles = causal ? get_group_id(0) + 1 : (n + 127) / 128;
    if (id == 0) {
        EACH(slot, STAGES) {
            make_signal(full + 8 * slot, 1);
            make_signal(empty + 8 * slot, 2);
        }
        __asm__ volatile("fence.proxy.async.shared::cta;" ::: "memory");
        EACH(map, 3) acquire_map(maps + 32 * map);
        fetch_step(ring, full, maps, first, 0);
        fetch_tile(queries, maps, first + row0, full);
        for (uint t = 1; t < STAGES && t < tiles; t++)
            fetch_step(ring, full, maps, first, t);
    }
    barrier(CLK_LOCAL_MEM_FENCE); // the signals are made

    float s[16][4] = {{0}}, sum[16][4] = {{0}};
    float top[2] = {-FLT_MAX, -FLT_MAX}, total[2] = {0}, fade[2];
    uint weights[16][2];
#if OVERLAP
    // overlapped-steps
    wait_for(full, 0);
    start_scores(s, queries, stage(ring, 0));
    finish_products(s);
    if (tiles == 1)
        hide(s, 0, row, n, causal);
    weigh(s, top, total, fade);
    pack_and_fade(weights, s, sum, fade);
    for (uint t = 1; t < tiles; t++) {
        wait_for(full + 8 * (t % STAGES), t / STAGES % 2);
        start_scores(s, queries, stage(ring, t));
        start_values(sum, weights, stage(ring, t - 1) + TILE_BYTES);
        finish_older_products(s);
        if (t + 1 == tiles)
            hide(s, t, row, n, causal);
        weigh(s, top, total, fade); // while the second product runs
        finish_products(sum);
        uint used = empty + 8 * ((t - 1) % STAGES);
        if (id % 128 == 0)
            arrive(used);
        if (id == 128 && t - 1 + STAGES < tiles) {
            wait_for(used, (t - 1) / STAGES % 2);
            fetch_step(ring, full, maps, first, t - 1 + STAGES);
        }
        pack_and_fade(weights, s, sum, fade);
    }
    start_values(sum, weights, stage(ring, tiles - 1) + TILE_BYTES);
    finish_products(sum);
#else
    // hopper-steps
    for (uint t = 0; t < tiles; t++) {
        wait_for(full + 8 * (t % STAGES), t / STAGES % 2);
        start_scores(s, queries, stage(ring, t));
        finish_products(s);
        if (t + 1 == tiles)
            hide(s, t, row, n, causal);
        weigh(s, top, total, fade);
        pack_and_fade(weights, s, sum, fade);
        start_values(sum, weights, stage(ring, t) + TILE_BYTES);
        finish_products(sum);
        if (id % 128 == 0)
            arrive(empty + 8 * (t % STAGES));
        if (id == 0 && t > 0 && t - 1 + STAGES < tiles) {
            wait_for(empty + 8 * ((t - 1) % STAGES), (t - 1) / STAGES % 2);
            fetch_step(ring, full, maps, first, t - 1 + STAGES);
        }
    }
#endif

    // store-two-rows
    EACH(i, 2) {
        total[i] += from_lane(total[i], 1);
        float scale = 1 / (total[i] + from_lane(total[i], 2));
        if (row + 8 * i < n)
            EACH(j, 16)
                out[(first + row + 8 * i) * 64 + 4 * j + id % 4] =
                    two_halves(sum[j][2 * i] * scale,
                               sum[j][2 * i + 1] * scale);
    }
}
