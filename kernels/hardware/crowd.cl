// Tangled from the chapter "hardware"; edit it there.
// One work-item copies 16 floats, one after another. `ballast` only
// takes up room.
kernel void crowd(global const float *in, global float *out, uint n,
                  local uchar *ballast)
{
    for (uint i = get_global_id(0); i < n; i += get_global_size(0))
        out[i] = in[i];
}
