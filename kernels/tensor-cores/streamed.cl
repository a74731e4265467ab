// Tangled from the chapter "tensor-cores"; edit it there.
// Inline PTX: for NVIDIA GPUs of compute capability 9.0 only.
#define ITEMS 384
#define HELD 5
#define STAGES 4
#define A_BYTES (128 * 128)
#define RING_BYTES (A_BYTES + 256 * 128) // of one stage
#define TRAY_WORDS (16 * 32)
#define BAND 8u
#define TILE 128
#define GROUP __attribute__((reqd_work_group_size(ITEMS, 1, 1)))
#define EACH(i, count) \
    _Pragma("unroll") for (uint i = 0; i < (count); i++)

#if INT8
typedef int Sum;
typedef int2 Sum2;
#else
typedef float Sum;
typedef float2 Sum2;
#endif

#if INT8
#define MMA_KIND "m16n8k32.row.col.s32.s8.s8.s32"
#define SUM(x) "+r"(x)
#else
#define MMA_KIND "m16n8k16.row.col.f32.f16.f16.f32"
#define SUM(x) "+f"(x)
#endif

// Stores this lane's share of the 16 x 8 results at (row, col).
void store_fragment(const Sum d[4], global Sum *c, uint m, uint n,
                    uint row, uint col)
{
    uint lane = get_local_id(0) % 32;
    col += lane % 4 * 2;
    EACH(i, 2) {
        uint my_row = row + lane / 4 + 8 * i;
        if (my_row < m && col < n) {
            global Sum *to = c + my_row * n + col;
            if (n % 2 == 0) {
                *(global Sum2 *)to = (Sum2)(d[2 * i], d[2 * i + 1]);
            } else {
                to[0] = d[2 * i];
                if (col + 1 < n) to[1] = d[2 * i + 1];
            }
        }
    }
}

// The byte offset of a chunk within a stage.
uint offset(uint row, uint chunk)
{
    return 64 * row + 16 * (chunk ^ (row / 2 % 4));
}

#define STAGE_BYTES (2 * TILE * 64)
#define COPIES (2 * TILE * 4 / ITEMS)

// Starts this work-item's copies of chunks k0 to k0 + 3 into a stage.
void request(uint stage, global const uint4 *from[COPIES], uint k0,
             uint chunks)
{
    uint id = get_local_id(0), to = stage + offset(id / 4, id % 4);
    if (k0 < chunks)
        EACH(i, COPIES)
            __asm__ volatile(
                "cp.async.cg.shared.global.L2::128B [%0], [%1], 16;"
                :: "r"(to + i * ITEMS * 16), "l"(from[i] + k0)
                : "memory");
    __asm__ volatile("cp.async.commit_group;" ::: "memory");
}

#if INT8
#define WGMMA_KIND "m64n256k32.s32.s8.s8"
#define ADD_AS_THEY_ARE "1"
#else
#define WGMMA_KIND "m64n256k16.f32.f16.f16"
#define ADD_AS_THEY_ARE "1, 1, 1, 0, 0"
#endif
#define SUM4(i) SUM(d[i][0]), SUM(d[i][1]), SUM(d[i][2]), SUM(d[i][3])
#define SUM16(i) SUM4(i), SUM4(i + 1), SUM4(i + 2), SUM4(i + 3)

void wgmma(Sum d[32][4], ulong a, ulong b)
{
    __asm__ volatile(
        "wgmma.mma_async.sync.aligned." WGMMA_KIND " {"
        "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15,%16,"
        "%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31,"
        "%32,%33,%34,%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,"
        "%47,%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,"
        "%62,%63,%64,%65,%66,%67,%68,%69,%70,%71,%72,%73,%74,%75,%76,"
        "%77,%78,%79,%80,%81,%82,%83,%84,%85,%86,%87,%88,%89,%90,%91,"
        "%92,%93,%94,%95,%96,%97,%98,%99,%100,%101,%102,%103,%104,"
        "%105,%106,%107,%108,%109,%110,%111,%112,%113,%114,%115,%116,"
        "%117,%118,%119,%120,%121,%122,%123,%124,%125,%126,%127"
        "}, %128, %129, " ADD_AS_THEY_ARE ";"
        : SUM16(0), SUM16(4), SUM16(8), SUM16(12), SUM16(16), SUM16(20),
          SUM16(24), SUM16(28)
        : "l"(a), "l"(b));
}

ulong describe(uint address)
{
    ulong swizzle_128 = 1, eight_rows = 8 * 128 / 16;
    return swizzle_128 << 62 | eight_rows << 32 | 1 << 16 |
           (address & 0x3ffff) / 16;
}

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

void send(local uint *from, global uint *map, uint word, uint row)
{
    __asm__ volatile(
        "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group "
        "[%0, {%1, %2}], [%3]; cp.async.bulk.commit_group;"
        :: "l"(map), "r"(word), "r"(row), "r"((uint)(size_t)from)
        : "memory");
}

void send_part(Sum part[4][4], local uint *tray, global uint *map,
               uint col, uint top)
{
    uint lane = get_local_id(0) % 32;
    if (lane == 0) // the copy that last used this tray has read it
        __asm__ volatile("cp.async.bulk.wait_group.read 1;"
                         ::: "memory");
    wait_for_warp();
    EACH(j, 4) EACH(i, 2) {
        uint row = lane / 4 + 8 * i, word = 8 * j + lane % 4 * 2;
        *(local Sum2 *)(tray + 32 * row + (word ^ (row % 8 * 4))) =
            (Sum2)(part[j][2 * i], part[j][2 * i + 1]);
    }
    __asm__ volatile("fence.proxy.async.shared::cta;" ::: "memory");
    wait_for_warp();
    if (lane == 0)
        send(tray, map, col, top);
}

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

// 384 work-items compute one 128 x 256 tile after another.
kernel GROUP void streamed(global const uint4 *a,
                           global const uint4 *bt, global Sum *c,
                           uint m, uint n, uint chunks,
                           global uint *maps)
{
    __asm__ volatile(".target sm_90a");
    uint id = get_local_id(0), warp = id / 32, lane = id % 32;

    // set-up-the-ring
    local uint ring[STAGES * RING_BYTES / 4 + 16 * TRAY_WORDS]
        __attribute__((aligned(1024)));
    local ulong signals[2 * STAGES];
    local uint *trays = ring + STAGES * RING_BYTES / 4;
    uint base = (uint)(size_t)ring;
    uint full = (uint)(size_t)signals, empty = full + 8 * STAGES;
    global uint *a_map = maps + 96 * get_group_id(0);
    global uint *bt_map = a_map + 32, *c_map = a_map + 64;
    if (warp == 0) make_map(a_map, ring, a, m, 4 * chunks, 128);
    if (warp == 1) make_map(bt_map, ring + 32, bt, n, 4 * chunks, 256);
    if (warp == 2) make_map(c_map, ring + 64, c, m, n, 16);
    if (id == 256)
        EACH(s, STAGES) {
            make_signal(full + 8 * s, 1);
            make_signal(empty + 8 * s, 2);
        }
    __asm__ volatile("fence.proxy.async.shared::cta;" ::: "memory");
    // The maps and the signals are made before anyone uses them.
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (id == 256) {
        acquire_map(a_map);
        acquire_map(bt_map);
    } else if (lane == 0) {
        acquire_map(c_map);
    }

    uint down = (m + 127) / 128, across = (n + 255) / 256, turn = 0;
    uint first = get_group_id(0), groups = get_num_groups(0);
    if (id >= 256) {
        __asm__ volatile("setmaxnreg.dec.sync.aligned.u32 40;");
        for (uint t = first; id == 256 && t < down * across; t += groups) {
            // place-a-tile
            uint top = t / (BAND * across) * BAND;
            uint within = t % (BAND * across), tall = min(BAND, down - top);
            uint row0 = (top + within % tall) * 128, col0 = within / tall * 256;

            // fetch-a-tile
            for (uint k0 = 0; k0 < chunks; k0 += 8, turn++) {
                uint s = turn % STAGES, stage = base + s * RING_BYTES;
                wait_for(empty + 8 * s, (turn / STAGES + 1) % 2);
                expect_bytes(full + 8 * s, RING_BYTES);
                fetch(stage, a_map, 4 * k0, row0, full + 8 * s);
                fetch(stage + A_BYTES, bt_map, 4 * k0, col0, full + 8 * s);
            }
        }
    } else {
        __asm__ volatile("setmaxnreg.inc.sync.aligned.u32 232;");

        // multiply-and-store
        local uint *my_trays = trays + 2 * warp * TRAY_WORDS;
        Sum held[4 * HELD][4];
        uint owed = 0, held_row = 0, held_col = 0;
        for (uint t = first; t < down * across; t += groups) {
            // place-a-tile
            uint top = t / (BAND * across) * BAND;
            uint within = t % (BAND * across), tall = min(BAND, down - top);
            uint row0 = (top + within % tall) * 128, col0 = within / tall * 256;

            // multiply-a-tile
            Sum sum[32][4] = {{0}};
            for (uint k0 = 0; k0 < chunks; k0 += 8, turn++) {
                uint s = turn % STAGES, stage = base + s * RING_BYTES;
                wait_for(full + 8 * s, turn / STAGES % 2);
                __asm__ volatile("wgmma.fence.sync.aligned;" ::: "memory");
                EACH(step, 4)
                    wgmma(sum, describe(stage + warp / 4 * 64 * 128 + 32 * step),
                          describe(stage + A_BYTES + 32 * step));
                __asm__ volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
                __asm__ volatile("wgmma.wait_group.sync.aligned 1;" ::: "memory");
                if (k0 > 0 && id % 128 == 0) // the stage before this one is done
                    arrive(empty + 8 * ((turn - 1) % STAGES));
                if (owed > 0 && k0 % 32 == 24) {
                    // send-one-held-part
                    EACH(h, HELD) {
                        uint part = 8 - HELD + h;
                        if (owed == HELD - h)
                            send_part(held + 4 * h, my_trays + part % 2 * TRAY_WORDS, c_map,
                                      held_col + 32 * part, held_row);
                    }
                    owed--;
                }
            }
            __asm__ volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
            if (id % 128 == 0)
                arrive(empty + 8 * ((turn - 1) % STAGES));
            EACH(j, 32) EACH(i, 4)
                __asm__ volatile("" : SUM(sum[j][i]) :: "memory");
            while (owed > 0) {
                // send-one-held-part
                EACH(h, HELD) {
                    uint part = 8 - HELD + h;
                    if (owed == HELD - h)
                        send_part(held + 4 * h, my_trays + part % 2 * TRAY_WORDS, c_map,
                                  held_col + 32 * part, held_row);
                }
                owed--;
            }
            if (n % 4 == 0) {
                // send-a-tile
                EACH(part, 8 - HELD)
                    send_part(sum + 4 * part, my_trays + part % 2 * TRAY_WORDS, c_map,
                              col0 + 32 * part, row0 + 16 * warp);
                EACH(j, 4 * HELD) EACH(i, 4) held[j][i] = sum[32 - 4 * HELD + j][i];
                owed = HELD;
                held_row = row0 + 16 * warp;
                held_col = col0;
            } else {
                EACH(j, 32)
                    store_fragment(sum[j], c, m, n, row0 + 16 * warp, col0 + 8 * j);
            }
        }
        while (owed > 0) {
            // send-one-held-part
            EACH(h, HELD) {
                uint part = 8 - HELD + h;
                if (owed == HELD - h)
                    send_part(held + 4 * h, my_trays + part % 2 * TRAY_WORDS, c_map,
                              held_col + 32 * part, held_row);
            }
            owed--;
        }
        __asm__ volatile("cp.async.bulk.wait_group.read 0;" ::: "memory");
    }
}
