// Tangled from the chapter "int8"; edit it there.
// float-layer, from the chapter "half"
float total(float8 v)
{
    float4 four = v.lo + v.hi;
    return four.x + four.y + four.z + four.w;
}

// One work-item computes one row of y = Wx. k is a multiple of 32.
kernel void layer_float(global float *y, uint m, uint k,
                        global const float8 *w,
                        global const float8 *x)
{
    uint row = get_global_id(0), steps = k / 8;
    if (row >= m)
        return;
    float8 sum = 0;
    for (uint i = 0; i < steps; i++)
        sum += w[row * steps + i] * x[i];
    y[row] = total(sum);
}

// One work-item computes one row. k is a multiple of 32, below 66,311.
kernel void layer_int8(global float *y, uint m, uint k,
                       global const char16 *w, global const uchar16 *x,
                       global const float *w_scale,
                       global const int *w_sum, float x_scale, int zero)
{
    uint row = get_global_id(0), steps = k / 16;
    if (row >= m)
        return;
    int8 sums = 0;
    for (uint i = 0; i < steps; i++) {
        char16 a = w[row * steps + i];
        uchar16 b = x[i];
        sums += convert_int8(a.lo) * convert_int8(b.lo) +
                convert_int8(a.hi) * convert_int8(b.hi);
    }
    int4 four = sums.lo + sums.hi;
    int sum = four.x + four.y + four.z + four.w;
    y[row] = w_scale[row] * x_scale * (sum - zero * w_sum[row]);
}
