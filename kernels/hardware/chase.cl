// Tangled from the chapter "hardware"; edit it there.
// One work-item follows the chain for `steps` links, and notes where
// it stopped, so that the next launch goes on over fresh ground.
kernel void chase(global const uint *next, global uint *at, uint steps)
{
    uint here = at[get_global_id(0)];
    for (uint step = 0; step < steps; step++)
        here = next[here];
    at[get_global_id(0)] = here;
}
