/* A grade as plain text. */
#include "grade/grade.h"

static void add_notes(GString *out, const Finding *notes, uint32_t count, const char *path,
                      char **answer_lines)
{
    for (const Finding *note = notes; count-- > 0; note++) {
        g_string_append_printf(out, "    %s\n", note->text);
        bool is_backward = note->other.file && note->other.line < note->spot.line;
        const Spot spots[] = {is_backward ? note->other : note->spot,
                              is_backward ? note->spot : note->other};
        for (const Spot *spot = spots; spot < spots + G_N_ELEMENTS(spots) && spot->file; spot++)
            if (grade_is_answer(spot->file) && (guint)spot->line - 1 < g_strv_length(answer_lines))
                g_string_append_printf(out, "      %s:%d: %s\n", path, spot->line,
                                       g_strstrip(answer_lines[spot->line - 1]));
    }
}

char *grade_report(Lang lang, const char *path, const char *answer, const Judgement *grade)
{
    g_autofree char *key = g_strconcat("grade-", judge_status_names[grade->status], NULL);
    g_autofree char *verdict = WORDS_TEXT(lang, key, "path", path);
    GString *out = g_string_append_c(g_string_new(verdict), '\n');
    if (grade->reason == REASON_COMPILE && grade->findings.count > 0 &&
        grade->findings.items[0].spot.file)
        g_string_append_printf(out, "    %s\n", words_find(lang, "grade-compile"));
    g_auto(GStrv) answer_lines = g_strsplit(answer, "\n", -1);
    add_notes(out, grade->findings.items, grade->findings.count, path, answer_lines);
    add_notes(out, grade->advice.items, grade->advice.count, path, answer_lines);
    g_auto(GStrv) output = g_strsplit(grade->output, "\n", -1);
    for (char **line = output; *line; line++)
        if (**line)
            g_string_append_printf(out, "    | %s\n", *line);
    return g_string_free(out, FALSE);
}
