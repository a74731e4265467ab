// Tangled from the chapter "attention"; edit it there.
#define QUADS (WIDTH / 4)
#define EACH(i, count) \
    _Pragma("unroll") for (uint i = 0; i < (count); i++)

// sum + dot(a, b), written so that it is four multiply-adds.
float add_dot(float sum, float4 a, float4 b)
{
    return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

#define ROWS (DOWN * MINE)
#define ROW(i) (y + DOWN * (i))
#define OWN ((QUADS + 7) / 8)
#define PITCH (QUADS | 1)

#if HALF
#define Stored half
#define LOAD4 vloada_half4
#define STORE4 vstorea_half4
#else
#define Stored float4
#define LOAD4(i, from) (from)[i]
#define STORE4(value, i, to) ((to)[i] = (value))
#endif

__attribute__((always_inline)) static void
load_tile(local float4 (*tile)[PITCH], uint rows,
          global const Stored *from, uint first, uint row0, uint n,
          float scale)
{
    EACH(step, (rows * QUADS + 8 * DOWN - 1) / (8 * DOWN)) {
        uint at = get_local_id(0) + step * 8 * DOWN, row = at / QUADS;
        float4 quad = 0;
        if (row < rows && row0 + row < n)
            quad = LOAD4((first + row0) * QUADS + at, from);
        if (row < rows)
            tile[row][at % QUADS] = quad * scale;
    }
}

// A group of 8 * DOWN work-items computes ROWS outputs of one head.
kernel void attention_v3_blocks(global const Stored *q,
                                global const Stored *k,
                                global const Stored *v,
                                global Stored *out, uint n, uint causal)
{
    local float4 q_tile[ROWS][PITCH], weights[ROWS][9];
    local float4 k_tile[32][PITCH], v_tile[32][PITCH];
    local float shared[ROWS][8] __attribute__((aligned(16)));
    uint x = get_local_id(0) % 8, y = get_local_id(0) / 8;
    uint row0 = get_group_id(0) * ROWS, first = get_group_id(1) * n;
    float top[MINE], total[MINE] = {0};
    float4 sum[MINE][OWN] = {{0}};
    EACH(i, MINE) top[i] = -FLT_MAX;
    load_tile(q_tile, ROWS, q, first, row0, n, rsqrt((float)WIDTH));

    uint end = causal ? min(row0 + ROWS, n) : n;
    for (uint key0 = 0; key0 < end; key0 += 32) {
        load_tile(k_tile, 32, k, first, key0, n, 1);
        load_tile(v_tile, 32, v, first, key0, n, 1);
        barrier(CLK_LOCAL_MEM_FENCE); // the tiles are loaded

        // score-a-block
        float s[MINE][4] = {{0}};
        EACH(c, QUADS) {
            float4 key[4];
            EACH(j, 4) key[j] = k_tile[x + 8 * j][c];
            EACH(i, MINE) {
                float4 query = q_tile[ROW(i)][c];
                EACH(j, 4) s[i][j] = add_dot(s[i][j], query, key[j]);
            }
        }

        // share-the-maximum
        EACH(i, MINE) {
            uint visible = causal ? min(row0 + ROW(i) + 1, n) : n;
            EACH(j, 4) if (key0 + x + 8 * j >= visible) s[i][j] = -INFINITY;
            shared[ROW(i)][x] =
                fmax(fmax(s[i][0], s[i][1]), fmax(s[i][2], s[i][3]));
        }
        barrier(CLK_LOCAL_MEM_FENCE); // all eight have written theirs

        // weigh-a-block
        EACH(i, MINE) {
            float new_top = top[i];
            EACH(lane, 8) new_top = fmax(new_top, shared[ROW(i)][lane]);
            float fade = exp(top[i] - new_top);
            float4 w =
                exp((float4)(s[i][0], s[i][1], s[i][2], s[i][3]) - new_top);
            total[i] = total[i] * fade + (w.x + w.y + w.z + w.w);
            EACH(c, OWN) sum[i][c] *= fade;
            top[i] = new_top;
            weights[ROW(i)][x] = w;
        }
        barrier(CLK_LOCAL_MEM_FENCE); // every weight is written

        // mix-a-block
        EACH(lane, 8) EACH(c, OWN) {
            float4 value[4];
            EACH(j, 4)
                value[j] = v_tile[lane + 8 * j][min(x + 8 * c, QUADS - 1u)];
            EACH(i, MINE) {
                float4 w = weights[ROW(i)][lane];
                sum[i][c] = sum[i][c] + w.x * value[0] + w.y * value[1] +
                            w.z * value[2] + w.w * value[3];
            }
        }

        barrier(CLK_LOCAL_MEM_FENCE); // the tiles may be replaced
    }

    // divide-and-store
    EACH(i, MINE) shared[ROW(i)][x] = total[i];
    barrier(CLK_LOCAL_MEM_FENCE); // all eight totals are written
    EACH(i, MINE) {
        float all = 0;
        EACH(lane, 8) all += shared[ROW(i)][lane];
        EACH(c, OWN) if (row0 + ROW(i) < n && x + 8 * c < QUADS)
            STORE4(sum[i][c] / all,
                   (first + row0 + ROW(i)) * QUADS + x + 8 * c, out);
    }
}
