/* Asks the probe program which devices there are. clbook itself never loads a driver. */
#include "results_json.h"
#include "run/internal.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PROBE_TIMEOUT_S = 60 };

static const char *abilities_of(const json_t *device)
{
    char *text = json_dumps(json_object_get(device, "abilities"), JSON_SORT_KEYS);
    const char *lasting = g_intern_string(text);
    free(text);
    return lasting;
}

static DeviceList list_from(const json_t *answer)
{
    const json_t *devices = json_object_get(answer, "devices");
    DeviceList list = {.count = (int)MIN(json_array_size(devices), RUN_MAX_DEVICES)};
    for (int i = 0; i < list.count; i++) {
        list.devices[i] = results_device_from_json(json_array_get(devices, (size_t)i));
        list.devices[i].index = i;
        list.devices[i].abilities = abilities_of(json_array_get(devices, (size_t)i));
        list.devices[i].is_too_old =
            json_is_false(json_object_get(json_array_get(devices, (size_t)i), "usable"));
    }
    double chosen = json_get_number(answer, "chosen");
    list.chosen = chosen >= 0 && chosen < list.count ? (int)chosen : -1;
    return list;
}

DeviceList run_try_probe(const RunOptions *options, char **trouble)
{
    g_auto(Outcome) built = compile_probe(options);
    if (!process_succeeded(&built)) {
        *trouble =
            g_strdup_printf("cannot build the OpenCL probe:\n%sIt needs a C compiler, the "
                            "OpenCL headers and the loader. \"make setup book\" installs them.",
                            built.output);
        return list_from(NULL);
    }

    if (options->launcher)
        fprintf(stderr, "Waiting for %s to list its devices\n", options->launcher[0]);
    g_autoptr(Pool) pool = pool_new();
    GPtrArray *argv = pool_array(pool);
    g_ptr_array_add(argv, "env");
    if (options->device && g_ascii_strcasecmp(options->device, "simulator") == 0)
        run_add_simulator(pool, SIMULATOR_FOLDER, argv);
    g_ptr_array_add(argv, "build/probe");
    if (options->device)
        g_ptr_array_add(argv, (char *)options->device);
    g_auto(Outcome) outcome = launch_run(options, argv, PROBE_TIMEOUT_S);
    /* Drivers print lines of their own around the answer. */
    const char *line = strstr(outcome.output, "\n{\"chosen\"");
    g_autoptr(json_t) answer = line ? json_loads(line, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    if (!answer)
        *trouble = g_strdup_printf(
            "%s while listing the OpenCL devices:\n%sThe published book is still at "
            "book/index.html.",
            outcome.ending == ENDED_SIGNAL    ? "a driver crashed"
            : outcome.ending == ENDED_TIMEOUT ? "a driver hung"
                                              : "the probe failed",
            outcome.output);
    return list_from(answer);
}

DeviceList run_probe(const RunOptions *options)
{
    g_autofree char *trouble = NULL;
    DeviceList list = run_try_probe(options, &trouble);
    if (trouble)
        die("%s", trouble);
    return list;
}

/* PoCL offers no device when it cannot make its cache, and says nothing. */
static void mention_unwritable_cache(void)
{
    const char *folder = g_getenv("POCL_CACHE_DIR");
    if (!folder)
        folder = g_get_user_cache_dir();
    if (g_mkdir_with_parents(folder, 0700) != 0 || g_access(folder, W_OK) != 0)
        fprintf(stderr,
                "clbook: %s cannot be written, and PoCL hides its device without a cache there. "
                "If PoCL is installed, try: POCL_CACHE_DIR=build/pocl make\n",
                folder);
}

G_GNUC_NORETURN static void found_no_device(const RunOptions *options)
{
    if (!options->launcher)
        mention_unwritable_cache();
    const char *vendors = g_getenv("OCL_ICD_VENDORS");
    if (vendors && *vendors)
        die("no OpenCL device was found.\n"
            "OCL_ICD_VENDORS=%s is set, so the loader looks for drivers there and not in\n"
            "/etc/OpenCL/vendors. Unset it, or name a folder whose .icd files name a driver.\n"
            "The published book needs no device: open book/index.html.",
            vendors);
    die("no OpenCL device was found.\n"
        "Programs link only the OpenCL loader (libOpenCL). The loader finds drivers through\n"
        "/etc/OpenCL/vendors, and none of them offers a device. Install your GPU's driver, or\n"
        "PoCL, which runs on any CPU:\n"
        "    sudo apt-get install pocl-opencl-icd      (Fedora: sudo dnf install pocl)\n"
        "Without a driver, make DEVICE=simulator runs the lessons, and times nothing.\n"
        "The published book needs no device: open book/index.html.");
}

Device run_simulator_device(const RunOptions *options)
{
    return run_choose_device(&(RunOptions){.kit = options->kit, .device = "simulator"});
}

Device run_choose_device(const RunOptions *options)
{
    DeviceList list = run_probe(options);
    for (int i = 0; i < list.count; i++)
        if (list.devices[i].is_too_old && (!options->device || i == list.chosen))
            fprintf(stderr, "Passed over: %s (%s) cannot build OpenCL C 1.2\n",
                    list.devices[i].name, list.devices[i].platform);
    if (list.chosen >= 0 && !list.devices[list.chosen].is_too_old)
        return list.devices[list.chosen];
    if (list.count == 0 || (list.chosen >= 0 && !options->device))
        found_no_device(options);
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i < list.count; i++)
        g_string_append_printf(names, "\n    %d  %s (%s)", i, list.devices[i].name,
                               results_device_kinds[list.devices[i].kind]);
    die("no device matches DEVICE=%s. Give an index, gpu, cpu, simulator or part of a name:%s",
        options->device, names->str);
}

json_t *run_devices_to_json(const RunOptions *options)
{
    DeviceList list = run_probe(options);
    json_t *devices = json_array();
    for (int i = 0; i < list.count; i++)
        json_array_append_new(devices, results_device_to_json(&list.devices[i]));
    return devices;
}
