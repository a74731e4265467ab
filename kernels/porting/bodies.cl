// Tangled from the chapter "porting"; edit it there.
#define SOFT 0.01f
#define DT 0.001f

typedef struct {
    float x, y, z, mass;
    float vx, vy, vz;
    char name[36];
} Body;

kernel void accelerate_v1_structs(global Body *b, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        return;
    float ax = 0, ay = 0, az = 0;
    for (int j = 0; j < n; j++) {
        float dx = b[j].x - b[i].x, dy = b[j].y - b[i].y;
        float dz = b[j].z - b[i].z;
        float r2 = dx * dx + dy * dy + dz * dz + SOFT;
        float pull = b[j].mass / (r2 * sqrt(r2));
        ax += pull * dx;
        ay += pull * dy;
        az += pull * dz;
    }
    b[i].vx += DT * ax;
    b[i].vy += DT * ay;
    b[i].vz += DT * az;
}

kernel void accelerate_v2_arrays(global float *b, int n)
{
    global const float *x = b, *y = x + n, *z = y + n, *mass = z + n;
    int i = get_global_id(0);
    if (i >= n)
        return;
    float ax = 0, ay = 0, az = 0;
    for (int j = 0; j < n; j++) {
        float dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
        float r2 = dx * dx + dy * dy + dz * dz + SOFT;
        float pull = mass[j] / (r2 * sqrt(r2));
        ax += pull * dx;
        ay += pull * dy;
        az += pull * dz;
    }
    b[4 * n + i] += DT * ax;
    b[5 * n + i] += DT * ay;
    b[6 * n + i] += DT * az;
}

kernel void accelerate_v3_float3(global float *b, int n)
{
    global const float *x = b, *y = x + n, *z = y + n, *mass = z + n;
    int i = get_global_id(0);
    if (i >= n)
        return;
    float3 me = (float3)(x[i], y[i], z[i]), a = 0;
    for (int j = 0; j < n; j++) {
        float3 d = (float3)(x[j], y[j], z[j]) - me;
        float r2 = dot(d, d) + SOFT;
        a += mass[j] / (r2 * sqrt(r2)) * d;
    }
    b[4 * n + i] += DT * a.x;
    b[5 * n + i] += DT * a.y;
    b[6 * n + i] += DT * a.z;
}

kernel void accelerate_v4_rsqrt(global float *b, int n)
{
    global const float *x = b, *y = x + n, *z = y + n, *mass = z + n;
    int i = get_global_id(0);
    if (i >= n)
        return;
    float ax = 0, ay = 0, az = 0;
    for (int j = 0; j < n; j++) {
        float dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
        float r2 = dx * dx + dy * dy + dz * dz + SOFT;
        float inverse = rsqrt(r2);
        float pull = mass[j] * inverse * inverse * inverse;
        ax += pull * dx;
        ay += pull * dy;
        az += pull * dz;
    }
    b[4 * n + i] += DT * ax;
    b[5 * n + i] += DT * ay;
    b[6 * n + i] += DT * az;
}

// n is a multiple of 8. The host pads with bodies of no mass.
kernel void accelerate_v5_vectors(global float *b, int n)
{
    global const float8 *x = (global const float8 *)b, *y = x + n / 8;
    global const float8 *z = y + n / 8, *mass = z + n / 8;
    int i = get_global_id(0);
    if (i >= n)
        return;
    float my_x = b[i], my_y = b[n + i], my_z = b[2 * n + i];
    float8 a[3] = {0};
    for (int j = 0; j < n / 8; j++) {
        float8 dx = x[j] - my_x, dy = y[j] - my_y, dz = z[j] - my_z;
        float8 inverse = rsqrt(dx * dx + dy * dy + dz * dz + SOFT);
        float8 pull = mass[j] * inverse * inverse * inverse;
        a[0] += pull * dx;
        a[1] += pull * dy;
        a[2] += pull * dz;
    }
    for (int axis = 0; axis < 3; axis++)
        b[(4 + axis) * n + i] +=
            DT * dot(a[axis].lo + a[axis].hi, (float4)1);
}
