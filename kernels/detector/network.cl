// Tangled from the chapter "detector"; edit it there.
// VEC is float4 or float16, and LANES is 4 or 16 to match.
typedef VEC vec;
#if LANES == 16 && defined(__clang__)
#pragma clang diagnostic ignored "-Wpsabi"
#endif

// Dimension 1 is the row. Dimension 0 counts the vectors along it.
typedef struct { int x, y, v; } Place;

Place my_place(int vectors)
{
    uint i = get_global_id(0);
    return (Place){i / vectors, get_global_id(1), i % vectors};
}

vec leaky(vec x)
{
    return max(x, 0.1f * x);
}

float3 rgb(global const uchar *in, int2 wh, int x, int y)
{
    if (x >= wh.x || y >= wh.y)
        return 0;
    return convert_float3(vload3(y * wh.x + x, in));
}

// One work-item makes one pixel of the n x n input.
kernel void resize(global const uchar *in, global float *out, int n,
                   int width, int height)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x >= n)
        return;
    int square = max(width, height);
    int2 wh = (int2)(width, height);
    int2 a = at * square / n, b = min(a + 1, (int2)(square - 1));
    float2 f = convert_float2(at * square - a * n) / n;
    float3 top = mix(rgb(in, wh, a.x, a.y), rgb(in, wh, b.x, a.y), f.x);
    float3 low = mix(rgb(in, wh, a.x, b.y), rgb(in, wh, b.x, b.y), f.x);
    float3 mean = (float3)(117.001f, 114.697f, 97.404f);
    vstore3((mix(top, low, f.y) - mean) / 255, at.y * n + at.x, out);
}

// One work-item makes one vector of one pooled pixel. n is even.
kernel void stem(global const float *in, global vec *out, int n,
                 global const vec *filter, global const vec *bias)
{
    const int vectors = 16 / LANES, side = (n - 2) / 2;
    Place p = my_place(vectors);
    if (p.x >= side)
        return;
    vec a = 0, b = 0, c = 0, d = 0;
    for (int dy = 0; dy < 3; dy++) {
        int at = ((2 * p.y + dy) * n + 2 * p.x) * 3;
        global const float *top = in + at, *low = top + n * 3;
#pragma unroll
        for (int k = 0; k < 9; k++) {
            vec w = filter[(dy * 9 + k) * vectors + p.v];
            a += top[k] * w;
            b += top[k + 3] * w;
            c += low[k] * w;
            d += low[k + 3] * w;
        }
    }
    out[(p.y * side + p.x) * vectors + p.v] =
        leaky(max(max(a, b), max(c, d)) + bias[p.v]);
}

// One work-item makes one vector of one pixel.
kernel void depthwise(global const vec *in, global vec *out, int side,
                      int channels, global const vec *filter)
{
    int vectors = channels / LANES;
    Place p = my_place(vectors);
    if (p.x >= side)
        return;
    vec sum = 0;
#pragma unroll
    for (int tap = 0; tap < 9; tap++) {
        int y = p.y + tap / 3 - 1, x = p.x + tap % 3 - 1;
        if (y >= 0 && y < side && x >= 0 && x < side)
            sum += in[(y * side + x) * vectors + p.v] *
                   filter[tap * vectors + p.v];
    }
    out[(p.y * side + p.x) * vectors + p.v] = sum;
}

vec add_four(vec sum, float4 x, vec w0, vec w1, vec w2, vec w3)
{
    return sum + x.s0 * w0 + x.s1 * w1 + x.s2 * w2 + x.s3 * w3;
}

// One work-item computes one vector for each pixel of a 2 x 2 window.
kernel void pointwise(global const float4 *in, global vec *out,
                      int side, int depth, int channels, int pooled,
                      global const vec *filter, global const vec *bias)
{
    // mix-four-pixels
    int vectors = channels / LANES;
    Place p = my_place(vectors);
    if (2 * p.x >= side)
        return;
    int first = 2 * (p.y * side + p.x);
    int right = 2 * p.x + 1 < side, down = 2 * p.y + 1 < side ? side : 0;
    int quads = depth / 4;
    global const float4 *top = in + first * quads;
    global const float4 *low = top + down * quads;
    global const vec *w = filter + p.v;
    vec a = bias[p.v], b = a, c = a, d = a;
    #pragma unroll 4
    for (int k = 0; k < quads; k++, w += 4 * vectors) {
        vec w0 = w[0], w1 = w[vectors];
        vec w2 = w[2 * vectors], w3 = w[3 * vectors];
        a = add_four(a, top[k], w0, w1, w2, w3);
        b = add_four(b, top[k + right * quads], w0, w1, w2, w3);
        c = add_four(c, low[k], w0, w1, w2, w3);
        d = add_four(d, low[k + right * quads], w0, w1, w2, w3);
    }

    if (pooled) {
        out[(p.y * ((side + 1) / 2) + p.x) * vectors + p.v] =
            leaky(max(max(a, b), max(c, d)));
        return;
    }
    out[first * vectors + p.v] = a;
    out[(first + right) * vectors + p.v] = b;
    out[(first + down) * vectors + p.v] = c;
    out[(first + down + right) * vectors + p.v] = d;
}

// Pools with stride 1 and activates. One vector of one pixel each.
kernel void pool(global const vec *in, global vec *out, int side,
                 int channels)
{
    int vectors = channels / LANES;
    Place p = my_place(vectors);
    if (p.x >= side)
        return;
    int at = (p.y * side + p.x) * vectors + p.v;
    int right = p.x + 1 < side ? vectors : 0;
    int down = p.y + 1 < side ? side * vectors : 0;
    out[at] = leaky(max(max(in[at], in[at + right]),
                        max(in[at + down], in[at + down + right])));
}
