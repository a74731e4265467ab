/* The simulate command: runs anyone's program with the simulator as its only device, and reports.
 */
#include "base/files.h"
#include "base/words.h"
#include "cli/commands.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

static void write_costs(const char *path, const Judgement *judgement)
{
    g_autoptr(GString) table = g_string_new("kernel\tline");
    for (Cost cost = 0; cost < COST_COUNT; cost++)
        g_string_append_printf(table, "\t%s", judge_cost_names[cost]);
    g_string_append(table, "\tfile\n");
    for (uint32_t i = 0; i < judgement->lines.count; i++) {
        const LineCost *line = &judgement->lines.items[i];
        g_string_append_printf(table, "%s\t%d", line->kernel, line->spot.line);
        for (Cost cost = 0; cost < COST_COUNT; cost++)
            g_string_append_printf(table, "\t%lld", line->costs[cost]);
        /* A spreadsheet would take a name that starts with one of these for a formula. */
        g_string_append_printf(table, "\t%s%s\n", strspn(line->spot.file, "=+-@\"") ? "./" : "",
                               line->spot.file);
    }
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        FILE *stream = fopen(path, "w");
        if (!stream || fputs(table->str, stream) < 0 || fclose(stream) != 0)
            die("cannot write %s", path);
    } else {
        files_write_text(path, table->str);
    }
}

/* The program has the terminal, so Ctrl-C ends it, and what it found until then is reported. */
static void restore_interrupt(void *unused)
{
    (void)unused;
    signal(SIGINT, SIG_DFL);
}

static Attempt run_program(Pool *pool, char **words)
{
    g_autoptr(GError) error = NULL;
    const char *folder = pool_take(pool, g_dir_make_tmp("clbook-XXXXXX", &error));
    if (!folder)
        die("%s", error->message);
    const char *log = pool_printf(pool, "%s/log", folder);
    GPtrArray *argv = pool_array(pool);
    g_ptr_array_add(argv, "env");
    run_add_simulator(pool, folder, argv);
    g_ptr_array_add(argv, pool_printf(pool, "CLBOOK_SIM_LOG=%s", log));
    /* env would take a program whose name holds "=" for a setting. */
    const char *through_shell[] = {"sh", "-c", "exec \"$@\"", "clbook"};
    for (size_t i = 0; strchr(*words, '=') && i < G_N_ELEMENTS(through_shell); i++)
        g_ptr_array_add(argv, (char *)through_shell[i]);
    do
        g_ptr_array_add(argv, *words);
    while (*words++);
    int status = 0;
    signal(SIGINT, SIG_IGN);
    bool started = g_spawn_sync(NULL, (char **)argv->pdata, NULL,
                                G_SPAWN_SEARCH_PATH | G_SPAWN_CHILD_INHERITS_STDIN,
                                restore_interrupt, NULL, NULL, NULL, &status, &error);
    const char *text = pool_take(pool, files_read(log, NULL));
    files_remove(folder);
    if (!started)
        die("%s", error->message);
    return (Attempt){.ending = WIFSIGNALED(status) ? ENDED_SIGNAL : ENDED_EXIT,
                     .code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status),
                     .output = "",
                     .log = text ? pool_take(pool, g_utf8_make_valid(text, -1)) : NULL};
}

int command_simulate(const Options *options)
{
    if (!options->program_words[0])
        die("name a program, as in: clbook simulate ./main");
    g_autoptr(Pool) pool = pool_new();
    Attempt attempt = run_program(pool, options->program_words);
    Judgement judgement =
        judgement_new(words_reporter(words_user_lang(pool_array(pool_lasting()))));
    judge_attempt(&judgement, &attempt, EXPECT_PASS, NULL);
    if (options->costs)
        write_costs(options->costs, &judgement);
    fprintf(stderr, "\n%s\n",
            JUDGE_SAY(&judgement, judgement.is_simulated ? "simulate-costs" : "simulate-nothing",
                      NULL));
    fputs(judge_describe_costs(&judgement), stderr);
    bool has_findings = judgement.reason == REASON_FINDINGS;
    if (judgement.is_simulated)
        fprintf(stderr, "\n%s%s\n", judge_describe(&judgement, true),
                JUDGE_SAY(&judgement, has_findings ? "simulate-faults" : "simulate-clean", NULL));
    if (attempt.ending == ENDED_SIGNAL)
        fprintf(stderr, "clbook: %s: %s\n", options->program_words[0], strsignal(attempt.code));
    judgement_free(&judgement);
    return attempt.ending == ENDED_SIGNAL ? 128 + attempt.code
           : attempt.code                 ? attempt.code
                                          : has_findings;
}
