// Tangled from the chapter "int4"; edit it there.
float8 marks(uint8 bits)
{
    return convert_float8(as_int8(bits & 15) - 8);
}

// Eight partial sums of one group's marks times its 32 inputs.
float8 group_product(uint4 words, global const float8 *x)
{
    uint8 bits = (uint8)(words, words >> 4);
    return marks(bits) * x[0] + marks(bits >> 8) * x[1] +
           marks(bits >> 16) * x[2] + marks(bits >> 24) * x[3];
}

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

// One work-item computes one row. k is a multiple of 32.
kernel void layer_buffer(global float *y, uint m, uint k,
                         global const uint4 *w,
                         global const half *scales,
                         global const float8 *x)
{
    uint row = get_global_id(0), groups = k / 32;
    if (row >= m)
        return;
    float8 sum = 0;
    for (uint g = 0; g < groups; g++) {
        uint4 words = w[row * groups + g];
        sum += vload_half(row * groups + g, scales) *
               group_product(words, x + 4 * g);
    }
    y[row] = total(sum);
}

kernel void layer_image(global float *y, uint m, uint k,
                        read_only image2d_t w,
                        global const half *scales,
                        global const float8 *x)
{
    uint row = get_global_id(0), groups = k / 32;
    if (row >= m)
        return;
    uint fold = get_image_width(w) / groups;
    int2 first = (int2)(row % fold * groups, row / fold);
    float8 sum = 0;
    for (uint g = 0; g < groups; g++) {
        uint4 words = read_imageui(w, first + (int2)(g, 0));
        sum += vload_half(row * groups + g, scales) *
               group_product(words, x + 4 * g);
    }
    y[row] = total(sum);
}
