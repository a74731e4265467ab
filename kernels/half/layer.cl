// Tangled from the chapter "half"; edit it there.
// One work-item rounds one float to the nearest half.
kernel void pack(global const float *in, global half *out, uint n)
{
    size_t i = get_global_id(0);
    if (i < n)
        vstore_half(in[i], i, out);
}

kernel void unpack(global const half *in, global float *out, uint n)
{
    size_t i = get_global_id(0);
    if (i < n)
        out[i] = vload_half(i, in);
}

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

kernel void layer_half(global float *y, uint m, uint k,
                       global const half *w, global const float8 *x)
{
    uint row = get_global_id(0), steps = k / 8;
    if (row >= m)
        return;
    float8 sum = 0;
    for (uint i = 0; i < steps; i++)
        sum += vload_half8(row * steps + i, w) * x[i];
    y[row] = total(sum);
}

kernel void layer_aligned(global float *y, uint m, uint k,
                          global const ushort8 *w,
                          global const float8 *x)
{
    uint row = get_global_id(0), steps = k / 8;
    if (row >= m)
        return;
    float8 sum = 0;
    for (uint i = 0; i < steps; i++) {
        ushort8 bits = w[row * steps + i];
        sum += vload_half8(0, (const half *)&bits) * x[i];
    }
    y[row] = total(sum);
}
