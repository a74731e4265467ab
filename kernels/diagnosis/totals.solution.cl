// Tangled from the chapter "diagnosis"; edit it there.
kernel void totals(global const float *x, global float *out, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    float sum = 0;
    for (uint row = 0; row < 3; row++)
        sum += x[row * n + i];
    out[i] = sum;
}
