/* The table of marks, and each student's report. */
#include "base/files.h"
#include "class/class.h"

#include <stdio.h>

#define TABLE "build/marks.csv"
#define REPORTS "build/marks"

typedef enum { PASSED, FAILED, MISSING, UNREADABLE, SKIPPED, MARKS } Mark;
static const char *const mark_names[MARKS] = {"passed", "failed", "missing", "unreadable",
                                              "skipped"};

static Mark mark_of(const Entry *entry)
{
    if (!entry->answer)
        return entry->trouble ? UNREADABLE : MISSING;
    Status status = entry->answer->status;
    return status == STATUS_PASSED ? PASSED : status == STATUS_SKIPPED ? SKIPPED : FAILED;
}

/* Quotes do not stop a spreadsheet from reading a cell as a formula, a date or a number, which
 * loses a student number's leading zeros and last digits. An apostrophe does. */
static void add_text_cell(GString *row, const char *text)
{
    bool would_change = g_regex_match_simple(
        "^\\s*[-=+@＝＋－＠]|^[\\t\\r\\n]|^(0\\d+|\\d{12,}|\\d+([-/.:,eE]\\d+)+)$", text, 0, 0);
    g_autoptr(GString) quoted = g_string_new(text);
    g_string_replace(quoted, "\"", "\"\"", 0);
    g_string_append_printf(row, "\"%s%s\"", would_change ? "'" : "", quoted->str);
}

#define SAY(out, indent, ...) say(out, indent, WORDS_TEXT(class->lang, __VA_ARGS__))

static void say(GString *out, int indent, char *text)
{
    g_string_append_printf(out, "%*s%s\n", indent, "", text);
    g_free(text);
}

static void write_report(const Class *class, const Student *student, const int *counts)
{
    Pool *pool = class->book->pool;
    GString *out = pool_string(pool);
    g_string_printf(out, "%s\n", student->name);
    SAY(out, 0, "grade-summary", "passed", pool_printf(pool, "%d", counts[PASSED]), "failed",
        pool_printf(pool, "%d", counts[FAILED]), "total",
        pool_printf(pool, "%u", class->questions->len));
    g_string_append_c(out, '\n');
    EACH (Question, question, class->questions) {
        const Entry *entry = &student->entries[question_index];
        g_autofree char *path = book_answer_file(question->chapter->slug, question->exercise->name);
        if (entry->answer)
            g_string_append(out, entry->answer->report);
        else
            SAY(out, 0, entry->trouble ? "grade-unreadable" : "grade-missing", "path", path);
        if (entry->answer && !g_str_equal(entry->file, path))
            SAY(out, 4, "grade-from", "file", entry->file);
        if (entry->other)
            SAY(out, 4, "grade-also", "file", entry->other);
        if (entry->trouble)
            say(out, 4, g_strdup(entry->trouble));
    }
    EACH (char, stray, student->strays)
        SAY(out, 0, "grade-stray", "path", stray);
    files_write_text(pool_printf(pool, REPORTS "/%s.txt", student->name), out->str);
}

void class_write(const Class *class)
{
    /* Without the mark at its start, Excel does not read the file as UTF-8. */
    g_autoptr(GString) table = g_string_new("\xEF\xBB\xBFstudent");
    for (Mark mark = 0; mark < MARKS; mark++)
        g_string_append_printf(table, ",%s", mark_names[mark]);
    EACH (Question, question, class->questions)
        add_text_cell(g_string_append_c(table, ','), question->id);
    files_remove(REPORTS);
    int totals[MARKS] = {0};
    EACH (Student, student, class->students) {
        int counts[MARKS] = {0};
        for (guint i = 0; i < class->questions->len; i++)
            counts[mark_of(&student->entries[i])]++;
        add_text_cell(g_string_append(table, "\r\n"), student->name);
        for (Mark mark = 0; mark < MARKS; mark++) {
            g_string_append_printf(table, ",%d", counts[mark]);
            totals[mark] += counts[mark];
        }
        for (guint i = 0; i < class->questions->len; i++)
            g_string_append_printf(table, ",%s", mark_names[mark_of(&student->entries[i])]);
        write_report(class, student, counts);
        if (student->strays->len > 0)
            printf("%s: %s matches no exercise%s\n", student->name,
                   (char *)student->strays->pdata[0],
                   student->strays->len > 1 ? ", and nor do others" : "");
    }
    files_write_text(TABLE, g_string_append(table, "\r\n")->str);
    printf("Students: %u. Answers:", class->students->len);
    for (Mark mark = 0; mark < MARKS; mark++)
        printf("%s %d %s", mark ? "," : "", totals[mark], mark_names[mark]);
    puts("\nWrote " TABLE ", and a report for each student in " REPORTS "/");
}
