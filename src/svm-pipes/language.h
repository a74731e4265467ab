// Tangled from the chapter "svm-pipes"; edit it there.
#ifndef SVM_PIPES_LANGUAGE_H
#define SVM_PIPES_LANGUAGE_H

#define CL_TARGET_OPENCL_VERSION 300
#include "harness.h"

// The build option for OpenCL C 2.0 or later. Skips a 1.x device.
static inline const char *newer_language(const Lesson *cl,
                                         const char *feature)
{
    char *version = lesson_device_text(cl->device, CL_DEVICE_VERSION);
    char major = version[strlen("OpenCL ")];
    free(version);
    if (major == '1')
        lesson_skip_device("an OpenCL 1.x device has no %s", feature);
    return major == '2' ? "-cl-std=CL2.0" : "-cl-std=CL3.0";
}

#endif
