// Tangled from the chapter "sparse"; edit it there.
kernel void owners(global const uint *start, uint rows, global uint *row)
{
    uint k = get_global_id(0), low = 0, high = rows;
    if (k >= start[rows])
        return;
    while (low < high) {
        uint middle = (low + high) / 2;
        if (start[middle + 1] <= k)
            low = middle + 1;
        else
            high = middle;
    }
    row[k] = low;
}
