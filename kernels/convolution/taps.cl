// Tangled from the chapter "convolution"; edit it there.
typedef struct {
    int batch, height, width, in_channels;
    int out_channels, size, stride, padding;
    int out_height, out_width;
} Shape;

typedef struct { int picture, top, left; } Window;

Window window_of(Shape s, int row, int x)
{
    return (Window){row / s.out_height,
                    row % s.out_height * s.stride - s.padding,
                    x * s.stride - s.padding};
}

// Where a window's pixel (dy, dx) starts, or -1 in the padding.
int pixel_at(Shape s, Window w, int dy, int dx)
{
    int y = w.top + dy, x = w.left + dx;
    if (y < 0 || y >= s.height || x < 0 || x >= s.width)
        return -1;
    return ((w.picture * s.height + y) * s.width + x) * s.in_channels;
}

// A work-group computes ROWS SIDE pixels of 4 SIDE channels.
kernel void conv_v4_taps(global const float4 *in,
                         global const float4 *filter,
                         global float4 *out, Shape s)
{
    local float4 a[ROWS * SIDE][SIDE + 1], b[4 * SIDE][SIDE];
    int M = s.batch * s.out_height * s.out_width;
    int N = s.out_channels / 4, C = s.in_channels / 4;
    int lx = get_local_id(0), ly = get_local_id(1);
    int m0 = get_group_id(1) * ROWS * SIDE + ly, n = get_global_id(0);
    float4 sum[ROWS] = {0};
    for (int tap = 0; tap < s.size * s.size; tap++) {
        // find-the-pixels
        int at[ROWS];
        #pragma unroll
        for (int i = 0; i < ROWS; i++) {
            int m = min(m0 + i * SIDE, M - 1);
            Window w = window_of(s, m / s.out_width, m % s.out_width);
            at[i] = pixel_at(s, w, tap / s.size, tap % s.size);
        }

        for (int c0 = 0; c0 < C; c0 += SIDE) {
            // load-the-quads
            #pragma unroll
            for (int i = 0; i < ROWS; i++)
                a[ly + i * SIDE][lx] =
                    at[i] >= 0 && c0 + lx < C ? in[at[i] / 4 + c0 + lx] : 0;
            #pragma unroll
            for (int j = 0; j < 4; j++) {
                int k = 4 * (tap * C + c0 + ly) + j;
                b[4 * ly + j][lx] = c0 + ly < C && n < N ? filter[k * N + n] : 0;
            }

            barrier(CLK_LOCAL_MEM_FENCE); // both tiles are loaded

            // multiply-the-quads
            #pragma unroll
            for (int q = 0; q < SIDE; q++) {
            #pragma unroll
                for (int i = 0; i < ROWS; i++) {
                    float4 v = a[ly + i * SIDE][q];
                    sum[i] += v.x * b[4 * q][lx];
                    sum[i] += v.y * b[4 * q + 1][lx];
                    sum[i] += v.z * b[4 * q + 2][lx];
                    sum[i] += v.w * b[4 * q + 3][lx];
                }
            }

            barrier(CLK_LOCAL_MEM_FENCE); // both may be replaced
        }
    }
#pragma unroll
    for (int i = 0; i < ROWS; i++)
        if (m0 + i * SIDE < M && n < N)
            out[(m0 + i * SIDE) * N + n] = sum[i];
}
