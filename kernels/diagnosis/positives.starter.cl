// Tangled from the chapter "diagnosis"; edit it there.
// Adds the number of positive elements to *count.
kernel void positives(global const int *x, global uint *count, uint n)
{
    uint i = get_global_id(0);
    if (i < n && x[i] > 0)
        atomic_inc(count);
}
