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
