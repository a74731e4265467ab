// Tangled from the chapter "hardware"; edit it there.
// One work-item copies one float, of every `stride`.
kernel void gather(global const float *in, global float *out, uint n,
                   uint stride)
{
    uint i = get_global_id(0);
    if (i < n)
        out[i] = in[i * stride];
}
