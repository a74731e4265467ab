/* The commands epub and pdf: choose one device's results, and export the book with them. */
#include "export/export.h"
#include "cli/commands.h"

#include <stdio.h>
#include <stdlib.h>

/* Moves the recording of that name to the front. */
static void choose_recording(GPtrArray *views, const char *name)
{
    g_autoptr(GString) names = g_string_new("live");
    EACH (Results, recording, views) {
        if (g_str_equal(recording->name, name)) {
            g_ptr_array_insert(views, 0, g_ptr_array_steal_index(views, recording_index));
            return;
        }
        g_string_append_printf(names, " %s", recording->name);
    }
    die("RESULTS=%s names no recording. The choices are: %s", name, names->str);
}

static const char *device_name(const Results *results)
{
    const Device *device = results_device(results);
    return device ? device->name : "";
}

static int export_as(const Options *options, Paper format)
{
    export_check_programs(format);
    g_autoptr(GPtrArray) views = results_load_recordings();
    const char *name = options->argument;
    bool is_live = name ? g_str_equal(name, "live") : views->len == 0;
    if (name && !is_live)
        choose_recording(views, name);
    g_autoptr(Book) book = command_open_book(options);
    if (!book)
        return EXIT_FAILURE;
    Tally tally = {0};
    if (is_live) {
        Device device = run_choose_device(&options->run);
        g_ptr_array_insert(views, 0, run_lessons(book, &options->run, &device, &tally));
    }
    const char *device = device_name(views->pdata[0]);
    printf("Exporting with %s%s\n", *device ? "results from " : "no results", device);
    export_write(book, (Edition){.kit = options->run.kit,
                                 .views = views,
                                 .paper = format,
                                 .only = options->run.only});
    return mistakes_report(book->mistakes) || tally.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int command_epub(const Options *options)
{
    return export_as(options, PAPER_EPUB);
}

int command_pdf(const Options *options)
{
    return export_as(options, PAPER_PDF);
}
