// Tangled from the chapter "porting"; edit it there.
kernel void unzip(global const float *in, global float *out, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    float3 record = vload3(i, in);
    out[i] = record.x;
    out[n + i] = record.y;
    out[2 * n + i] = record.z;
}
