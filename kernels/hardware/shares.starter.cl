// Tangled from the chapter "hardware"; edit it there.
kernel void shares(global float *x, uint n)
{
    uint each = (n + get_global_size(0) - 1) / get_global_size(0);
    uint first = get_global_id(0) * each;
    for (uint i = first; i < first + each && i < n; i++)
        x[i] *= 2;
}
