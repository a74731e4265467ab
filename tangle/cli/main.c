/* clbook's command line. A book's Makefile turns its targets and variables into these calls. */
#include "cli/commands.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CLBOOK_VERSION "1.0.0"

enum { EXIT_USAGE = 2 };

static const struct {
    const char *name;
    const char *argument;
    int (*run)(const Options *options);
    const char *summary;
} commands[] = {
    {"init", "DIR", command_init, "start a new book in DIR"},
    {"book", "", command_book, "tangle, compile, run, and weave into book/live/"},
    {"tangle", "", command_tangle, "check the chapters and write src/ and kernels/"},
    {"run", "", command_run, "tangle, compile and run, without weaving"},
    {"record", "NAME", command_record, "save this device's results in chapters/recorded/"},
    {"publish", "", command_publish, "weave the recorded results into book/"},
    {"grade", "", command_grade, "check the exercise answers in answers/"},
    {"pack", "FILE", command_pack, "write answers/ as one file, for the published page"},
    {"unpack", "FILE", command_unpack, "put such a file's answers into answers/"},
    {"handout", "", command_handout, "write build/handout/: the book without its solutions"},
    {"class", "DIR", command_class, "grade each student in DIR, into build/marks.csv"},
    {"project", "SLUG", command_project, "write a lesson into --to, as a project of its own"},
    {"simulate", "PROGRAM", command_simulate, "run a program and its arguments on the simulator"},
    {"clean", "", command_clean, "remove build/ and book/live/, once no build is using them"},
    {"new", "SLUG", command_new, "add a lesson that already builds"},
    {"stitch", "", command_stitch, "carry edits in src/ and kernels/ into the chapters"},
    {"sync", "", command_sync, "make the other languages' code follow that of --from"},
    {"translations", "", command_translations, "list sections whose twin is missing or behind"},
    {"mark", "WHAT", command_mark, "mark all, SLUG or SLUG:ANCHOR as translated"},
    {"doctor", "", command_doctor, "describe the OpenCL loader, drivers and devices"},
    {"epub", "[RESULTS]", command_epub, "export an EPUB in each language"},
    {"pdf", "[RESULTS]", command_pdf, "export a PDF in each language"},
    {"serve", "[PORT]", command_serve, "serve book/live/, with listings to edit and run"},
    {"work", "", command_work, "do one job for the server, which starts this itself"},
    {"manual", "[DIR]", command_manual, "write the manual into DIR, or build/manual/"},
    {"kit", "", command_kit, "write the runtime and Make rules into build/kit/"},
};

static char *describe_commands(void)
{
    GString *text = g_string_new("Builds a book of OpenCL lessons from the chapters in the current "
                                 "folder.\n\nCommands:");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *usage = g_strjoin(" ", commands[i].name, commands[i].argument, NULL);
        g_string_append_printf(text, "\n  %-18s%s", usage, commands[i].summary);
    }
    return g_string_free(text, FALSE);
}

static int usage_error(const char *problem, const char *word)
{
    fprintf(stderr, "clbook: %s%s; see clbook --help\n", problem, word);
    return EXIT_USAGE;
}

/* Make passes an unset variable as an empty option. */
static char **split_option(const char *name, const char *value)
{
    char **words = NULL;
    g_autoptr(GError) error = NULL;
    if (value && !g_shell_parse_argv(value, NULL, &words, &error) &&
        error->code != G_SHELL_ERROR_EMPTY_STRING)
        die("%s=%s: %s", name, value, error->message);
    return words;
}

/* The options after the program that simulate runs are that program's. */
static int count_own_words(int argc, char **argv)
{
    int at = 1;
    while (at < argc && *argv[at] == '-')
        at++;
    if (at == argc || !g_str_equal(argv[at], "simulate"))
        return argc;
    for (at++; at < argc && *argv[at] == '-' && !g_str_equal(argv[at], "--"); at++)
        at += g_str_equal(argv[at], "--costs") && at + 1 < argc;
    return at;
}

static int dispatch(Options *options, int argc, char **argv)
{
    if (argc < 2)
        return usage_error("no command was given", "");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (!g_str_equal(commands[i].name, argv[1]))
            continue;
        int most = *commands[i].argument ? 3 : 2;
        options->program_words = argv + 2 + (argc > 2 && g_str_equal(argv[2], "--"));
        if (argc > most && commands[i].run != command_simulate)
            return usage_error("unexpected argument ", argv[most]);
        options->argument = argc > 2 && *argv[2] ? argv[2] : NULL;
        return commands[i].run(options);
    }
    return usage_error("unknown command ", argv[1]);
}

int main(int argc, char **argv)
{
    /* Only the character set follows the user's locale: numbers and order must not. */
    setlocale(LC_CTYPE, "");
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);

    g_autofree char *device = NULL;
    g_autofree char *only = NULL;
    g_autofree char *launcher = NULL;
    g_autofree char *kit = NULL;
    g_autofree char *from = NULL;
    g_autofree char *in = NULL;
    g_autofree char *to = NULL;
    g_autofree char *costs = NULL;
    gboolean replace = FALSE;
    gboolean force = FALSE;
    gboolean under_oclgrind = FALSE;
    gboolean version = FALSE;
    const GOptionEntry entries[] = {
        {"device", 0, 0, G_OPTION_ARG_FILENAME, &device,
         "An index, gpu, cpu, simulator or part of a name", "DEVICE"},
        {"only", 0, 0, G_OPTION_ARG_FILENAME, &only, "Run only these lessons", "SLUG,..."},
        {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Run lessons even if nothing has changed", NULL},
        {"launcher", 0, 0, G_OPTION_ARG_FILENAME, &launcher,
         "Put this before the probe and each lesson", "COMMAND"},
        {"under-oclgrind", 0, 0, G_OPTION_ARG_NONE, &under_oclgrind,
         "With run: check every lesson for races and bad accesses", NULL},
        {"replace", 0, 0, G_OPTION_ARG_NONE, &replace,
         "With record: replace another device's results", NULL},
        {"costs", 0, 0, G_OPTION_ARG_FILENAME, &costs,
         "With simulate: write each line's costs here", "FILE"},
        {"from", 0, 0, G_OPTION_ARG_FILENAME, &from, "With sync and new: the language that leads",
         "LANG"},
        {"in", 0, 0, G_OPTION_ARG_FILENAME, &in, "With translations and mark: only this language",
         "LANG"},
        {"to", 0, 0, G_OPTION_ARG_FILENAME, &to, "With project: the folder to write", "DIR"},
        {"kit", 0, 0, G_OPTION_ARG_FILENAME, &kit,
         "Where the runtime and Make rules are (build/kit)", "DIR"},
        {"version", 0, 0, G_OPTION_ARG_NONE, &version, "Print the version", NULL},
        G_OPTION_ENTRY_NULL};
    g_autoptr(GOptionContext) context = g_option_context_new("COMMAND");
    g_autofree char *summary = describe_commands();
    g_option_context_set_summary(context, summary);
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    int whole = argc, own = argc = count_own_words(argc, argv);
    if (!g_option_context_parse(context, &argc, &argv, &error))
        return usage_error(error->message, "");
    memmove(argv + argc, argv + own, (size_t)(whole - own + 1) * sizeof *argv);
    argc += whole - own;
    if (version) {
        puts("clbook " CLBOOK_VERSION);
        return EXIT_SUCCESS;
    }

    g_auto(GStrv) slugs = split_option("ONLY", only ? g_strdelimit(only, ",", ' ') : NULL);
    g_auto(GStrv) launcher_words = split_option("LAUNCHER", launcher);
    Options options = {.program = argv[0],
                       .replace = replace,
                       .costs = costs,
                       .from = from && *from ? from : NULL,
                       .in = in && *in ? in : NULL,
                       .to = to && *to ? to : NULL,
                       .run = {.kit = kit ? kit : "build/kit",
                               .device = device && *device ? device : NULL,
                               .only = slugs,
                               .launcher = launcher_words,
                               .force = force,
                               .under_oclgrind = under_oclgrind}};
    return dispatch(&options, argc, argv);
}
