// Tangled from the chapter "timing"; edit it there.
// One work-item adds up 16 floats, from four places. There are 16 * n.
kernel void drain(global const float4 *in, global float *out, uint n)
{
    size_t i = get_global_id(0);
    if (i >= n)
        return;
    float4 sum = in[i] + in[i + n] + in[i + 2 * n] + in[i + 3 * n];
    out[i] = sum.x + sum.y + sum.z + sum.w;
}
