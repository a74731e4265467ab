// Tangled from the chapter "atomics"; edit it there.
// Wrong: the work-items race.
kernel void count_plain(global uint *counter)
{
    *counter += 1;
}

kernel void count_atomic(global uint *counter)
{
    atomic_inc(counter);
}
