// Tangled from the chapter "autotune"; edit it there.
#include "tuner.h"
#include <errno.h>
#include <inttypes.h>

void store_path(char path[PATH_BYTES], const Job *job)
{
    const Lesson *cl = job->cl;
    char *facts[] = {lesson_device_text(cl->device, CL_DEVICE_NAME),
                     lesson_device_text(cl->device, CL_DRIVER_VERSION),
                     host_read_file(gemm_source_path(job->version), NULL)};
    uint64_t hash = 0xcbf29ce484222325; // FNV-1a
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        for (const char *at = facts[i]; *at; at++)
            hash = (hash ^ (unsigned char)*at) * 0x100000001b3;
        free(facts[i]);
    }
    const char *folder = getenv("CLBOOK_SCRATCH");
    snprintf(path, PATH_BYTES, "%s/shape-%016" PRIx64 "-%u.txt",
             folder ? folder : ".", hash, job->trial.product.n);
}

bool store_load(const char *path, Setting *setting)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    cl_uint *n = setting->knob;
    bool valid = true;
    for (int i = 0; i < 5 && valid; i++)
        valid = fscanf(file, "%5u", &n[i]) == 1 && n[i] >= 1 &&
                n[i] <= LARGEST;
    char extra;
    valid = valid && fscanf(file, " %c", &extra) == EOF;
    fclose(file);
    return valid;
}

void store_save(const char *path, Setting setting)
{
    Shape s = shape_of(setting);
    char draft[PATH_BYTES + 4];
    snprintf(draft, sizeof draft, "%s.new", path);
    FILE *file = fopen(draft, "w");
    if (!file ||
        fprintf(file, "%u %u %u %u %u\n", s.tile_m, s.tile_n, s.depth,
                s.item_m, s.item_n) < 0 ||
        fclose(file) != 0 || rename(draft, path) != 0)
        lesson_fail("cannot save %s: %s", path, strerror(errno));
}
