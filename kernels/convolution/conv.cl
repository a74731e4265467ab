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

// One work-item computes one channel of one output pixel.
kernel void conv_v1_direct(global const float *in,
                           global const float *filter,
                           global float *out, Shape s)
{
    // find-the-window
    int o = get_global_id(0), x = get_global_id(1), row = get_global_id(2);
    if (o >= s.out_channels || x >= s.out_width)
        return;
    Window w = window_of(s, row, x);

    float sum = 0;
    for (int dy = 0; dy < s.size; dy++)
        for (int dx = 0; dx < s.size; dx++) {
            int at = pixel_at(s, w, dy, dx);
            if (at < 0)
                continue;
            int k = (dy * s.size + dx) * s.in_channels;
            for (int c = 0; c < s.in_channels; c++)
                sum += in[at + c] * filter[k++ * s.out_channels + o];
        }
    out[(row * s.out_width + x) * s.out_channels + o] = sum;
}

// Column k of the patch matrix, in the row that belongs to window w.
float patch(global const float *in, Shape s, Window w, int k)
{
    int tap = k / s.in_channels;
    int at = pixel_at(s, w, tap / s.size, tap % s.size);
    return at < 0 ? 0 : in[at + k % s.in_channels];
}

// One work-item writes one element of the patch matrix.
kernel void im2col(global const float *in, global float *patches,
                   Shape s)
{
    int k = get_global_id(0), x = get_global_id(1);
    int row = get_global_id(2), K = s.size * s.size * s.in_channels;
    if (k < K && x < s.out_width)
        patches[(row * s.out_width + x) * K + k] =
            patch(in, s, window_of(s, row, x), k);
}

// A work-group of SIDE x SIDE computes a block of 4 SIDE x 4 SIDE.
kernel void conv_v2_product(global const float *patches,
                            global const float *filter,
                            global float *out, Shape s)
{
    // place-this-work-item
    local float a[4 * SIDE][SIDE];
    local float4 b[SIDE][SIDE];
    int M = s.batch * s.out_height * s.out_width, N = s.out_channels;
    int K = s.size * s.size * s.in_channels;
    int lx = get_local_id(0), ly = get_local_id(1);
    int m0 = get_group_id(1) * 4 * SIDE + ly;
    int n0 = get_group_id(0) * 4 * SIDE + lx;
    float4 sum[4] = {0, 0, 0, 0};

    for (int k0 = 0; k0 < K; k0 += SIDE) {
        for (int i = 0; i < 4; i++) {
            int m = m0 + i * SIDE, k = k0 + lx;
            a[ly + i * SIDE][lx] =
                m < M && k < K ? patches[m * K + k] : 0;
        }

        // multiply-the-tiles
        float weights[4];
        for (int j = 0; j < 4; j++) {
            int k = k0 + ly, n = n0 + j * SIDE;
            weights[j] = k < K && n < N ? filter[k * N + n] : 0;
        }
        b[ly][lx] = vload4(0, weights);
        barrier(CLK_LOCAL_MEM_FENCE); // both tiles are loaded
        #pragma unroll
        for (int k = 0; k < SIDE; k++) {
        #pragma unroll
            for (int i = 0; i < 4; i++)
                sum[i] += a[ly + i * SIDE][k] * b[k][lx];
        }
        barrier(CLK_LOCAL_MEM_FENCE); // both are used, and may be replaced
    }

    // store-the-sums
    for (int i = 0; i < 4; i++) {
        float values[4];
        vstore4(sum[i], 0, values);
        for (int j = 0; j < 4; j++) {
            int m = m0 + i * SIDE, n = n0 + j * SIDE;
            if (m < M && n < N)
                out[m * N + n] = values[j];
        }
    }
}

// The same product, gathering its tiles straight from the picture.
kernel void conv_v3_implicit(global const float *in,
                             global const float *filter,
                             global float *out, Shape s)
{
    // place-this-work-item
    local float a[4 * SIDE][SIDE];
    local float4 b[SIDE][SIDE];
    int M = s.batch * s.out_height * s.out_width, N = s.out_channels;
    int K = s.size * s.size * s.in_channels;
    int lx = get_local_id(0), ly = get_local_id(1);
    int m0 = get_group_id(1) * 4 * SIDE + ly;
    int n0 = get_group_id(0) * 4 * SIDE + lx;
    float4 sum[4] = {0, 0, 0, 0};

    Window w[4];
    for (int i = 0; i < 4; i++) {
        int m = min(m0 + i * SIDE, M - 1);
        w[i] = window_of(s, m / s.out_width, m % s.out_width);
    }
    for (int k0 = 0; k0 < K; k0 += SIDE) {
        for (int i = 0; i < 4; i++)
            a[ly + i * SIDE][lx] =
                k0 + lx < K ? patch(in, s, w[i], k0 + lx) : 0;

        // multiply-the-tiles
        float weights[4];
        for (int j = 0; j < 4; j++) {
            int k = k0 + ly, n = n0 + j * SIDE;
            weights[j] = k < K && n < N ? filter[k * N + n] : 0;
        }
        b[ly][lx] = vload4(0, weights);
        barrier(CLK_LOCAL_MEM_FENCE); // both tiles are loaded
        #pragma unroll
        for (int k = 0; k < SIDE; k++) {
        #pragma unroll
            for (int i = 0; i < 4; i++)
                sum[i] += a[ly + i * SIDE][k] * b[k][lx];
        }
        barrier(CLK_LOCAL_MEM_FENCE); // both are used, and may be replaced
    }

    // store-the-sums
    for (int i = 0; i < 4; i++) {
        float values[4];
        vstore4(sum[i], 0, values);
        for (int j = 0; j < 4; j++) {
            int m = m0 + i * SIDE, n = n0 + j * SIDE;
            if (m < M && n < N)
                out[m * N + n] = values[j];
        }
    }
}

// Channel o of the output sees only channel o of the input.
kernel void depthwise(global const float *in,
                      global const float *filter, global float *out,
                      Shape s)
{
    // find-the-window
    int o = get_global_id(0), x = get_global_id(1), row = get_global_id(2);
    if (o >= s.out_channels || x >= s.out_width)
        return;
    Window w = window_of(s, row, x);

    float sum = 0;
    for (int dy = 0; dy < s.size; dy++)
        for (int dx = 0; dx < s.size; dx++) {
            int at = pixel_at(s, w, dy, dx), tap = dy * s.size + dx;
            if (at >= 0)
                sum += in[at + o] * filter[tap * s.out_channels + o];
        }
    out[(row * s.out_width + x) * s.out_channels + o] = sum;
}
