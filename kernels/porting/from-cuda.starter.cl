// Tangled from the chapter "porting"; edit it there.
kernel void accelerate(global const float4 *at, global float4 *v, int n)
{
}
