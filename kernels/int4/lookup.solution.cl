// Tangled from the chapter "int4"; edit it there.
kernel void lookup(global const uint *words, global const half *scales,
                   global const int *tokens, global float *out, uint k)
{
    uint col = get_global_id(0), t = get_global_id(1);
    if (col >= k)
        return;
    uint g = (tokens[t] * k + col) / 32, j = col % 32;
    int code = (words[4 * g + j % 4] >> j / 4 * 4) & 15;
    out[t * k + col] = vload_half(g, scales) * (code - 8);
}
