// Tangled from the chapter "attention"; edit it there.
kernel void window(global const float4 *q, global const float4 *k,
                   global const float4 *v, global float4 *out, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    float4 query = q[i] / 2, sum = 0;
    float top = -FLT_MAX, total = 0;
    for (uint j = i < 7 ? 0 : i - 7; j <= i; j++) {
        float x = dot(query, k[j]), new_top = fmax(top, x);
        float fade = exp(top - new_top), weight = exp(x - new_top);
        total = total * fade + weight;
        sum = sum * fade + weight * v[j];
        top = new_top;
    }
    out[i] = sum / total;
}
