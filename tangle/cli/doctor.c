/* Describes this machine's OpenCL from the loader down. Each driver is also tried alone, so that
 * one that is missing or crashes can be told from the rest. */
#include "base/files.h"
#include "base/process.h"
#include "cli/commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ONE_DRIVER "build/doctor/"

enum { LINKER_TIMEOUT_S = 30 };

static void print_loader(void)
{
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
#ifdef __APPLE__
    g_ptr_array_add(argv, "otool");
    g_ptr_array_add(argv, "-L");
#else
    g_ptr_array_add(argv, "ldd");
#endif
    g_ptr_array_add(argv, "build/probe");
    g_auto(Outcome) libraries = process_run(argv, LINKER_TIMEOUT_S);
    g_autoptr(GRegex) pattern = g_regex_new("/[^\\n]*OpenCL[^ \\n]*", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(pattern, libraries.output, 0, &match);
    g_autofree char *path = g_match_info_matches(match) ? g_match_info_fetch(match, 0) : NULL;
    printf("Loader: %s\n", path ? path : "not found; install it with: make setup book");
}

static void print_driver(const RunOptions *options, const char *name, const char *library)
{
    g_autofree char *line = g_strconcat(library, "\n", NULL);
    files_write_text(ONE_DRIVER "only.icd", line);
    g_autofree char *trouble = NULL;
    int count = run_try_probe(options, &trouble).count;
    printf("    %s: %s, ", name, library);
    if (trouble)
        printf("%.*s\n", (int)strcspn(trouble, ":"), trouble);
    else if (count == 0)
        puts("which offers no device: the library, or its hardware, is missing");
    else
        printf("with %d %s\n", count, count == 1 ? "device" : "devices");
}

/* Leaves the loader's variables changed. */
static void print_drivers(const RunOptions *options)
{
#ifdef __APPLE__
    puts("Drivers: those built into Apple's framework");
    return;
#endif
    g_autoptr(Pool) pool = pool_new();
    const char *vendors = pool_copy(pool, g_getenv("OCL_ICD_VENDORS"));
    const char *named = pool_copy(pool, g_getenv("OCL_ICD_FILENAMES"));
    if (!vendors || !*vendors)
        vendors = "/etc/OpenCL/vendors";
    g_unsetenv("OCL_ICD_FILENAMES");
    g_setenv("OCL_ICD_VENDORS", ONE_DRIVER, TRUE);

    printf("Drivers in %s:\n", vendors);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    files_walk(
        pool_printf(pool, "%s%s", vendors, g_file_test(vendors, G_FILE_TEST_IS_DIR) ? "/" : ""),
        paths);
    int count = 0;
    EACH (char, path, paths) {
        char *library = g_str_has_suffix(path, ".icd") ? files_read(path, NULL) : NULL;
        if (!library)
            continue;
        print_driver(options, pool_take(pool, g_path_get_basename(path)),
                     g_strstrip(pool_take(pool, library)));
        count++;
    }
    g_auto(GStrv) libraries = g_strsplit(named ? named : "", ":", -1);
    for (char **library = libraries; *library; library++, count++)
        print_driver(options, "OCL_ICD_FILENAMES", *library);
    if (count == 0)
        puts("    none");
    files_remove(ONE_DRIVER);
}

/* Returns whether one would be chosen. */
static bool print_devices(const RunOptions *options, const DeviceList *list)
{
    puts(list->count ? "Devices:" : "Devices: none");
    for (const Device *device = list->devices; device < list->devices + list->count; device++)
        printf("    %d  %s (%s; %s, driver %s)\n", device->index, device->name,
               results_device_kinds[device->kind], device->platform, device->driver);
    if (list->chosen >= 0)
        printf("Chosen: %d, %s\n", list->chosen, list->devices[list->chosen].name);
    else if (list->count > 0)
        printf("Chosen: none, since no device matches DEVICE=%s\n", options->device);
    else
        puts("Missing: a driver. Install your GPU's, or PoCL, which runs on any CPU:\n"
             "    sudo apt-get install pocl-opencl-icd      (Fedora: sudo dnf install pocl)");
    return list->chosen >= 0;
}

int command_doctor(const Options *options)
{
    files_lock_book();
    g_autofree char *trouble = NULL;
    DeviceList list = run_try_probe(&options->run, &trouble);
    if (options->run.launcher) {
        puts("Loader and drivers: those of the machine that LAUNCHER reaches");
    } else {
        print_loader();
        if (g_file_test("build/probe", G_FILE_TEST_EXISTS))
            print_drivers(&options->run);
    }
    if (trouble)
        printf("Devices: unknown; %s\n", trouble);
    return !trouble && print_devices(&options->run, &list) ? EXIT_SUCCESS : EXIT_FAILURE;
}
