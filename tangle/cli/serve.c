/* The serve command, and the one that starts its workers. */
#include "serve/serve.h"

#include "cli/commands.h"

#include "work/work.h"

#include <stdlib.h>

enum { DEFAULT_PORT = 8642 };

int command_serve(const Options *options)
{
    guint64 port = DEFAULT_PORT;
    if (options->argument &&
        !g_ascii_string_to_unsigned(options->argument, 10, 0, G_MAXUINT16, &port, NULL))
        die("found PORT=%s; expected a number up to 65535, or 0 for any free port",
            options->argument);
    if (options->run.launcher)
        die("the server runs code on its own machine, so it takes no LAUNCHER. Start it where the "
            "device is, and reach it with ssh -L.");
    if (!g_file_test("chapters", G_FILE_TEST_IS_DIR))
        die("there is no chapters/ here; run clbook in a book's root");
    serve_book(options->program, &options->run, (int)port);
}

int command_work(const Options *options)
{
    return work_do_job(&options->run);
}
