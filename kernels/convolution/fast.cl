// Tangled from the chapter "convolution"; edit it there.
typedef struct {
    int batch, height, width, in_channels;
    int out_channels, size, stride, padding;
    int out_height, out_width;
} Shape;

typedef struct {
    int tiles, in, out;
} Padded;

typedef struct { int picture, y, x; } Tile;

Tile tile_of(Shape s, int t)
{
    int across = (s.out_width + 3) / 4, down = (s.out_height + 3) / 4;
    return (Tile){t / across / down, t / across % down * 4,
                  t % across * 4};
}

// Each transform works in place, on values that lie `step` apart.
void spread_filter(float *v, int step)
{
    float a = v[0], b = v[step], c = v[2 * step];
    v[0 * step] = a / 4;
    v[1 * step] = (a + b + c) / -6;
    v[2 * step] = (a - b + c) / -6;
    v[3 * step] = (a + 2 * b + 4 * c) / 24;
    v[4 * step] = (a - 2 * b + 4 * c) / 24;
    v[5 * step] = c;
}

void spread_input(float *v, int step)
{
    float a = v[0], b = v[step], c = v[2 * step];
    float d = v[3 * step], e = v[4 * step], f = v[5 * step];
    v[0 * step] = 4 * a - 5 * c + e;
    v[1 * step] = (e - 4 * c) + (d - 4 * b);
    v[2 * step] = (e - 4 * c) - (d - 4 * b);
    v[3 * step] = (e - c) + 2 * (d - b);
    v[4 * step] = (e - c) - 2 * (d - b);
    v[5 * step] = 4 * b - 5 * d + f;
}

void gather(float *v, int step)
{
    float b = v[step], c = v[2 * step];
    float d = v[3 * step], e = v[4 * step];
    v[0 * step] += (b + c) + (d + e);
    v[1 * step] = (b - c) + 2 * (d - e);
    v[2 * step] = (b + c) + 4 * (d + e);
    v[3 * step] = (b - c) + 8 * (d - e) + v[5 * step];
}

// One work-item transforms one channel of one 6x6 tile.
kernel void transform_input(global const float *in, global float *d,
                            Shape s, Padded all)
{
    int i = get_global_id(0), c = i % all.in;
    Tile t = tile_of(s, i / all.in);
    bool real = t.picture < s.batch && c < s.in_channels;
    float v[36];
    for (int p = 0; p < 36; p++) {
        int y = t.y + p / 6 - s.padding, x = t.x + p % 6 - s.padding;
        int pixel = (t.picture * s.height + y) * s.width + x;
        bool inside = y >= 0 && y < s.height && x >= 0 && x < s.width;
        v[p] = real && inside ? in[pixel * s.in_channels + c] : 0;
    }
    for (int row = 0; row < 6; row++)
        spread_input(v + 6 * row, 1);
    for (int column = 0; column < 6; column++)
        spread_input(v + column, 6);
    for (int p = 0; p < 36; p++)
        d[p * all.tiles * all.in + i] = v[p];
}

// One work-item transforms the 3x3 weights between two channels.
kernel void transform_filters(global const float *filter,
                              global float *u, Shape s, Padded all)
{
    int i = get_global_id(0), c = i / all.out, o = i % all.out;
    bool real = c < s.in_channels && o < s.out_channels;
    float v[36];
    for (int tap = 0; tap < 9; tap++) {
        int at = (tap * s.in_channels + c) * s.out_channels + o;
        v[tap / 3 * 6 + tap % 3] = real ? filter[at] : 0;
    }
    for (int row = 0; row < 3; row++)
        spread_filter(v + 6 * row, 1);
    for (int column = 0; column < 6; column++)
        spread_filter(v + column, 6);
    for (int p = 0; p < 36; p++)
        u[p * all.in * all.out + i] = v[p];
}

kernel void multiply(global const float4 *d, global const float4 *u,
                     global float4 *m, Padded all)
{
    local float4 a[16][GROUP / 4 + 1], b[16][16];
    int lid = get_local_id(0), lx = lid % 8, ly = lid / 8;
    int K4 = all.in / 4, N4 = all.out / 4;
    int row = get_group_id(0) / (N4 / 16) * GROUP;
    int column = get_group_id(0) % (N4 / 16) * 16;
    d += row * K4;
    u += row / all.tiles * all.in * N4 + column;
    float8 sum[8] = {0, 0, 0, 0, 0, 0, 0, 0};
    for (int k4 = 0; k4 < K4; k4 += 4) {
        // load-sixteen-channels
        #pragma unroll
        for (int j = 0; j < 4; j++) {
            int r = j * (GROUP / 4) + lid / 4, k = lid % 4 * 4;
            float4 x = d[r * K4 + k4 + lid % 4];
            ((local float *)a[k + 0])[r] = x.x;
            ((local float *)a[k + 1])[r] = x.y;
            ((local float *)a[k + 2])[r] = x.z;
            ((local float *)a[k + 3])[r] = x.w;
        }
        for (int j = 0; j < 256 / GROUP; j++) {
            int k = (j * GROUP + lid) / 16, n = (j * GROUP + lid) % 16;
            b[k][n] = u[(4 * k4 + k) * N4 + n];
        }

        barrier(CLK_LOCAL_MEM_FENCE); // both tiles are loaded

        // use-sixteen-channels
        #pragma unroll
        for (int k = 0; k < 16; k++) {
            float4 upper = a[k][2 * ly], lower = a[k][2 * ly + 1];
            float8 weights = (float8)(b[k][lx], b[k][lx + 8]);
            sum[0] += upper.x * weights;
            sum[1] += upper.y * weights;
            sum[2] += upper.z * weights;
            sum[3] += upper.w * weights;
            sum[4] += lower.x * weights;
            sum[5] += lower.y * weights;
            sum[6] += lower.z * weights;
            sum[7] += lower.w * weights;
        }

        barrier(CLK_LOCAL_MEM_FENCE); // both may be replaced
    }
    m += (row + 8 * ly) * N4 + column + lx;
#pragma unroll
    for (int i = 0; i < 8; i++) {
        m[i * N4] = sum[i].lo;
        m[i * N4 + 8] = sum[i].hi;
    }
}

// One work-item makes one channel of one 4x4 tile of outputs.
kernel void transform_output(global const float *m, global float *out,
                             Shape s, Padded all)
{
    int i = get_global_id(0), o = i % all.out;
    Tile t = tile_of(s, i / all.out);
    if (t.picture >= s.batch || o >= s.out_channels)
        return;
    float v[36];
    for (int p = 0; p < 36; p++)
        v[p] = m[p * all.tiles * all.out + i];
    for (int column = 0; column < 6; column++)
        gather(v + column, 6);
    for (int row = 0; row < 4; row++)
        gather(v + 6 * row, 1);
    for (int p = 0; p < 16; p++) {
        int y = t.y + p / 4, x = t.x + p % 4;
        int pixel = (t.picture * s.out_height + y) * s.out_width + x;
        if (y < s.out_height && x < s.out_width)
            out[pixel * s.out_channels + o] = v[p / 4 * 6 + p % 4];
    }
}
