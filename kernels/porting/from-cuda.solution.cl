// Tangled from the chapter "porting"; edit it there.
kernel void accelerate(global const float4 *at, global float4 *v, int n)
{
    local float4 tile[64];
    int i = get_global_id(0), x = get_local_id(0);
    int size = get_local_size(0);
    float3 me = at[min(i, n - 1)].xyz, a = 0;
    for (int base = 0; base < n; base += size) {
        tile[x] = base + x < n ? at[base + x] : (float4)0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < size; k++) {
            float3 d = tile[k].xyz - me;
            float r = rsqrt(dot(d, d) + 0.01f);
            a += tile[k].w * r * r * r * d;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (i < n)
        v[i] = (float4)(a, 0);
}
