// Tangled from the chapter "porting"; edit it there.
#ifndef PORTING_BODIES_H
#define PORTING_BODIES_H

#include <math.h>
#include <stdlib.h>

#define SOFT 0.01f
#define DT 0.001f

typedef struct {
    float x, y, z, mass;
    float vx, vy, vz;
    char name[36];
} Body;

static inline void accelerate(Body *b, int n)
{
    for (int i = 0; i < n; i++) {
        float ax = 0, ay = 0, az = 0;
        for (int j = 0; j < n; j++) {
            float dx = b[j].x - b[i].x, dy = b[j].y - b[i].y;
            float dz = b[j].z - b[i].z;
            float r2 = dx * dx + dy * dy + dz * dz + SOFT;
            float pull = b[j].mass / (r2 * sqrtf(r2));
            ax += pull * dx;
            ay += pull * dy;
            az += pull * dz;
        }
        b[i].vx += DT * ax;
        b[i].vy += DT * ay;
        b[i].vz += DT * az;
    }
}

static inline void move(Body *b, int n)
{
    for (int i = 0; i < n; i++) {
        b[i].x += DT * b[i].vx;
        b[i].y += DT * b[i].vy;
        b[i].z += DT * b[i].vz;
    }
}

static inline Body *new_cluster(int n)
{
    Body *b = calloc(n, sizeof *b);
    srand(1);
    for (int i = 0; b && i < n; i++) {
        b[i].x = rand() / (float)RAND_MAX;
        b[i].y = rand() / (float)RAND_MAX;
        b[i].z = rand() / (float)RAND_MAX;
        b[i].mass = (1.0f + i % 7) / n;
    }
    return b;
}

#endif
