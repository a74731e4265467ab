// Tangled from the chapter "stencil"; edit it there.
kernel void ring(global const float *in, global float *out, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    float left = in[(i + n - 1) % n], right = in[(i + 1) % n];
    out[i] = 0.5f * in[i] + 0.25f * (left + right);
}
