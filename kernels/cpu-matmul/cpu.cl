// Tangled from the chapter "cpu-matmul"; edit it there.
#define PASTE(name, width) name##width
#define WIDE(name, width) PASTE(name, width)
typedef WIDE(float, LANES) floatv;
#define VECTORS (ITEM_N / LANES)
#define EACH(i, count) \
    _Pragma("unroll") for (uint i = 0; i < (count); i++)

#if ITEM_N % LANES || TILE_N % ITEM_N
#error "a block must be whole vectors, and a panel whole blocks"
#endif

floatv load_part(global const float *row, size_t col, size_t n)
{
    if (col + LANES <= n)
        return WIDE(vload, LANES)(0, row + col);
    float part[LANES] = {0};
    for (size_t i = col; i < n; i++)
        part[i - col] = row[i];
    return WIDE(vload, LANES)(0, part);
}

void store_part(floatv v, global float *row, size_t col, size_t n)
{
    if (col + LANES <= n) {
        WIDE(vstore, LANES)(v, 0, row + col);
        return;
    }
    float part[LANES];
    WIDE(vstore, LANES)(v, 0, part);
    for (size_t i = col; i < n; i++)
        row[i] = part[i - col];
}

// One work-item computes ITEM_M x ITEM_N results.
kernel __attribute__((vec_type_hint(floatv)))
void cpu_registers(global const float *a, global const float *b,
                   global float *c, uint m, uint n, uint k)
{
    size_t col = get_global_id(0) * ITEM_N;
    size_t row = get_global_id(1) * ITEM_M;

    // start-a-block
    floatv sum[ITEM_M][VECTORS];
    global const float *a_row[ITEM_M];
    EACH(i, ITEM_M) {
        a_row[i] = a + (row + i < m ? row + i : m - 1) * k;
        EACH(j, VECTORS) sum[i][j] = 0;
    }

    for (size_t p = 0; p < k; p++)
        EACH(j, VECTORS) {
            floatv across = load_part(b + p * n, col + j * LANES, n);
            EACH(i, ITEM_M) sum[i][j] += a_row[i][p] * across;
        }
    EACH(i, ITEM_M) EACH(j, VECTORS)
        if (row + i < m)
            store_part(sum[i][j], c + (row + i) * n, col + j * LANES,
                       n);
}

// One work-item, alone in its group, computes TILE_N columns of a band.
kernel __attribute__((vec_type_hint(floatv)))
void cpu_panels(global const float *a, global const float *b,
                global float *c, uint m, uint n, uint k)
{
    local floatv panel[TILE_N / ITEM_N][DEPTH][VECTORS];
    size_t col0 = get_global_id(0) * TILE_N;
    size_t band = get_global_id(1), bands = get_global_size(1);
    size_t blocks = (m + ITEM_M - 1) / ITEM_M;
    size_t first = blocks * band / bands * ITEM_M;
    size_t end = blocks * (band + 1) / bands * ITEM_M;
    for (size_t k0 = 0; k0 < k; k0 += DEPTH) {
        size_t depth = min((size_t)DEPTH, k - k0);
        for (size_t p = 0; p < depth; p++)
            for (size_t j = 0; j < TILE_N / LANES; j++)
                panel[j / VECTORS][p][j % VECTORS] =
                    load_part(b + (k0 + p) * n, col0 + j * LANES, n);
        for (size_t row = first; row < end; row += ITEM_M)
            for (size_t s = 0; s < TILE_N / ITEM_N; s++) {
                // multiply-by-a-strip
                size_t col = col0 + s * ITEM_N;
                if (col >= n)
                    break;

                // start-a-block
                floatv sum[ITEM_M][VECTORS];
                global const float *a_row[ITEM_M];
                EACH(i, ITEM_M) {
                    a_row[i] = a + (row + i < m ? row + i : m - 1) * k;
                    EACH(j, VECTORS) sum[i][j] = 0;
                }
                #pragma unroll UNROLL
                for (size_t p = 0; p < depth; p++)
                    EACH(i, ITEM_M) EACH(j, VECTORS)
                        sum[i][j] += a_row[i][k0 + p] * panel[s][p][j];
                EACH(i, ITEM_M) EACH(j, VECTORS)
                    if (row + i < m) {
                        global float *c_row = c + (row + i) * n;
                        if (k0 > 0)
                            sum[i][j] += load_part(c_row, col + j * LANES, n);
                        store_part(sum[i][j], c_row, col + j * LANES, n);
                    }
            }
    }
}
