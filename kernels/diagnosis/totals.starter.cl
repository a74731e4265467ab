// Tangled from the chapter "diagnosis"; edit it there.
// x has 3 rows of n. Work-item i adds up column i.
kernel void totals(global const float *x, global float *out, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    out[i] = 0;
    for (uint row = 0; row < 3; row++)
        out[i] += x[row * n + i];
}
