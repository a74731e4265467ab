/* The class command, behind make mark. */
#include "class/class.h"
#include "cli/commands.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

int command_class(const Options *options)
{
    if (!options->argument || !g_file_test(options->argument, G_FILE_TEST_IS_DIR))
        die("name the folder of what students handed in, as in: make mark FROM=class");
    if (options->run.launcher)
        die("a class is marked in the sandbox on this machine, so this takes no LAUNCHER");
    g_autoptr(Book) book = command_open_book(options);
    if (!book)
        return EXIT_FAILURE;
    Class class = class_collect(book, &options->run, options->argument);

    Device device = options->run.device ? run_choose_device(&options->run) : (Device){0};
    bool has_device = options->run.device && !results_is_simulator(&device);
    g_autoptr(json_t) devices = has_device ? run_devices_to_json(&options->run) : NULL;
    signal(SIGPIPE, SIG_IGN);
    Sandbox sandbox = sandbox_choose(options->program, &options->run, devices);
    if (sandbox.confinement == CONFINED_BY_REFUSING)
        die("the sandbox is not available (%s). To run students' code with all your rights, add "
            "SANDBOX=none",
            sandbox.trouble);
    printf("Marking %u different answers on the simulator%s%s\n", class.answers->len,
           has_device ? ", and then on " : "", has_device ? device.name : "");
    class_mark(&class, &sandbox, has_device ? &device : NULL);
    class_write(&class);
    return EXIT_SUCCESS;
}
