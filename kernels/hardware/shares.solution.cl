// Tangled from the chapter "hardware"; edit it there.
kernel void shares(global float *x, uint n)
{
    for (uint i = get_global_id(0); i < n; i += get_global_size(0))
        x[i] *= 2;
}
