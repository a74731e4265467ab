// Tangled from the chapter "attention"; edit it there.
#define QUADS (WIDTH / 4)
#define EACH(i, count) \
    _Pragma("unroll") for (uint i = 0; i < (count); i++)

// sum + dot(a, b), written so that it is four multiply-adds.
float add_dot(float sum, float4 a, float4 b)
{
    return sum + a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

float score(const float4 query[QUADS], global const float4 *key)
{
    float4 sum = 0;
    EACH(c, QUADS) sum += query[c] * key[c];
    return (sum.x + sum.y + sum.z + sum.w) * rsqrt((float)WIDTH);
}

kernel void attention_v1_score(global const float4 *q,
                               global const float4 *k, global float *s,
                               uint n)
{
    // find-my-query
    uint i = get_global_id(0), first = get_global_id(1) * n;
    if (i >= n)
        return;

    float4 query[QUADS];
    EACH(c, QUADS) query[c] = q[(first + i) * QUADS + c];
    for (uint j = first; j < first + n; j++)
        s[j * n + i] = score(query, k + j * QUADS);
}

kernel void attention_v1_weigh(global float *s, uint n)
{
    // find-my-query
    uint i = get_global_id(0), first = get_global_id(1) * n;
    if (i >= n)
        return;

    float top = -FLT_MAX, total = 0;
    for (uint j = first; j < first + n; j++) {
        float x = s[j * n + i], new_top = fmax(top, x);
        total = total * exp(top - new_top) + exp(x - new_top);
        top = new_top;
    }
    for (uint j = first; j < first + n; j++)
        s[j * n + i] = exp(s[j * n + i] - top) / total;
}

kernel void attention_v1_mix(global const float *s,
                             global const float4 *v, global float4 *out,
                             uint n)
{
    // find-my-query
    uint i = get_global_id(0), first = get_global_id(1) * n;
    if (i >= n)
        return;

    float4 sum[QUADS] = {0};
    for (uint j = first; j < first + n; j++) {
        float weight = s[j * n + i];
        EACH(c, QUADS) sum[c] += weight * v[j * QUADS + c];
    }
    EACH(c, QUADS) out[(first + i) * QUADS + c] = sum[c];
}

kernel void attention_v2_fused(global const float4 *q,
                               global const float4 *k,
                               global const float4 *v,
                               global float4 *out, uint n)
{
    // find-my-query
    uint i = get_global_id(0), first = get_global_id(1) * n;
    if (i >= n)
        return;

    float4 query[QUADS], sum[QUADS] = {0};
    EACH(c, QUADS) query[c] = q[(first + i) * QUADS + c];
    float top = -FLT_MAX, total = 0;
    for (uint j = first; j < first + n; j++) {
        float x = score(query, k + j * QUADS), new_top = fmax(top, x);
        float fade = exp(top - new_top), weight = exp(x - new_top);
        total = total * fade + weight;
        EACH(c, QUADS)
            sum[c] = sum[c] * fade + weight * v[j * QUADS + c];
        top = new_top;
    }
    EACH(c, QUADS) out[(first + i) * QUADS + c] = sum[c] / total;
}
