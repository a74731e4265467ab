// Tangled from the chapter "sub-groups"; edit it there.
#ifdef ONE_LANE
#define get_sub_group_id() ((uint)get_local_id(0))
#define get_sub_group_local_id() 0u
#define get_num_sub_groups() ((uint)get_local_size(0))
#define get_sub_group_size() 1u
#define sub_group_reduce_max(value) (value)
#define sub_group_reduce_min(value) (value)
#define sub_group_broadcast(value, source) (value)
#endif

kernel void winner(global const int *x, global uint *out, uint length,
                   local int *tops, local uint *places)
{
    x += get_group_id(0) * length;
    int top = INT_MIN;
    uint place = UINT_MAX;
    for (uint k = get_local_id(0); k < length; k += get_local_size(0))
        if (place == UINT_MAX || x[k] > top) {
            top = x[k];
            place = k;
        }
    if (get_local_id(0) == 0)
        out[get_group_id(0)] = place;
}
