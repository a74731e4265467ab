// Tangled from the chapter "icd-loader"; edit it there.
#define _GNU_SOURCE
#include "lesson.h"
#include <dlfcn.h>
#include <errno.h>
#include <unistd.h>

#define LAYER "build/bin/icd-loader/libwatch.so"

static void wake_the_loader(void)
{
    // Some loaders split this list in place, which cuts it short for
    // the program that we start.
    const char *drivers = getenv("OCL_ICD_FILENAMES");
    char *whole = drivers ? strdup(drivers) : NULL;
    cl_device_id devices[LESSON_MAX_DEVICES];
    if (lesson_list_devices(devices) == 0)
        lesson_fail("no OpenCL device");
    if (whole)
        setenv("OCL_ICD_FILENAMES", whole, 1);
    free(whole);
    char *name = lesson_device_text(devices[0], CL_DEVICE_NAME);
    if (strstr(name, "Oclgrind"))
        lesson_skip("Oclgrind has taken the loader's place");
    free(name);
}

static void attach(void)
{
    setenv("OPENCL_LAYERS", LAYER, 1);
    wake_the_loader();
    bool layered = dlopen(LAYER, RTLD_NOW | RTLD_NOLOAD) != NULL;
    report_value("layered", layered, NULL);
    if (!layered) {
        const char *others = getenv("LD_PRELOAD");
        setenv("LD_PRELOAD",
               report_name("%s %s", LAYER, others ? others : ""), 1);
    }
}

int main(int argc, char **argv)
{
#ifdef __APPLE__
    lesson_skip("macOS has no ICD loader");
#endif
    if (access(LAYER, R_OK) != 0)
        lesson_fail("no %s: run from the book's root", LAYER);
    attach();
    int first = 1;
    for (; first < argc && strchr(argv[first], '='); first++)
        putenv(argv[first]);
    host_usage(first < argc, "watched [NAME=value]... PROGRAM [ARG]...");
    execvp(argv[first], argv + first);
    lesson_fail("%s: %s", argv[first], strerror(errno));
}
