/* Finds each student's answers: kernel files as answers/ has them, and files that the page saved.
 */
#include "base/files.h"
#include "class/class.h"
#include "grade/answers.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    Class *class;
    Pool *pool;
    GHashTable *students; /* by name */
    GHashTable *answers;  /* by their question's id and their text */
} Collecting;

/* A name that is not UTF-8 is spelt out, since replacing its bytes could make two students one. */
static const char *readable(Pool *pool, const char *name)
{
    if (g_utf8_validate(name, -1, NULL))
        return pool_take(pool, g_utf8_normalize(name, -1, G_NORMALIZE_NFC));
    char *escaped = pool_take(pool, g_uri_escape_string(name, "/ ", FALSE));
    printf("The name %s is not UTF-8; unpack it again with its encoding, as in: unzip -O gbk\n",
           escaped);
    return escaped;
}

static Student *student_named(const Collecting *collecting, const char *name)
{
    Student *student = g_hash_table_lookup(collecting->students, name);
    if (student)
        return student;
    Pool *pool = collecting->pool;
    student = POOL_NEW(pool, Student);
    *student =
        (Student){name, pool_keep(pool, g_new0(Entry, collecting->class->questions->len), g_free),
                  pool_array(pool)};
    g_hash_table_insert(collecting->students, (char *)name, student);
    g_ptr_array_add(collecting->class->students, student);
    return student;
}

/* The question's index, or -1. An id that names no exercise of the book is a stray. */
static int find_question(const Collecting *collecting, Student *student, const char *id,
                         const char *stray)
{
    EACH (Question, question, collecting->class->questions)
        if (g_str_equal(question->id, id))
            return (int)question_index;
    g_auto(GStrv) parts = g_strsplit(id, "/", 2);
    if (!*parts || !parts[1] ||
        !book_find_exercise(g_hash_table_lookup(collecting->class->book->by_slug, *parts),
                            parts[1]))
        g_ptr_array_add(student->strays, pool_copy(collecting->pool, stray));
    return -1;
}

/* The first answer to a question is the one that counts. */
static void add_answer(const Collecting *collecting, Student *student, int index, const char *file,
                       const char *text)
{
    Entry *entry = &student->entries[index];
    if (entry->answer) {
        if (!g_str_equal(entry->answer->text, text))
            entry->other = file;
        return;
    }
    const Question *question = collecting->class->questions->pdata[index];
    char *key = pool_printf(collecting->pool, "%s\n%s", question->id, text);
    Answer *answer = g_hash_table_lookup(collecting->answers, key);
    if (!answer) {
        answer = POOL_NEW(collecting->pool, Answer);
        *answer = (Answer){.question = question, .text = strchr(key, '\n') + 1};
        g_hash_table_insert(collecting->answers, key, answer);
        g_ptr_array_add(collecting->class->answers, answer);
    }
    entry->answer = answer;
    entry->file = file;
}

/* A link could lead to a solution, or to another student's work. */
static bool is_plain_file(const char *path, GError **error)
{
    GStatBuf status;
    if (g_lstat(path, &status) == 0 && S_ISREG(status.st_mode))
        return true;
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "%s is a link, or is no plain file",
                path);
    return false;
}

/* A report goes to its student, so it names no folder of the teacher's. */
static const char *describe(Pool *pool, const GError *error, const char *path, const char *shown)
{
    GString *text = g_string_append(pool_string(pool), error->message);
    g_string_replace(text, path, shown, 0);
    return pool_take(pool, g_utf8_make_valid(text->str, -1));
}

static void read_source(const Collecting *collecting, Student *student, const char *path,
                        const char *shown)
{
    g_auto(GStrv) parts = g_regex_split_simple("([^/]+/[^/]+)(?:\\.cl|(?<=\\.c))$", shown, 0, 0);
    int index = find_question(collecting, student, *parts && parts[1] ? parts[1] : "", shown);
    if (index < 0)
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *text = is_plain_file(path, &error) ? answers_read_file(path, &error) : NULL;
    if (text)
        add_answer(collecting, student, index, shown, text);
    else if (error)
        student->entries[index].trouble = describe(collecting->pool, error, path, shown);
}

/* What the file says has passed is not believed. */
static void read_bundle(const Collecting *collecting, Student *student, const char *path,
                        const char *shown)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) bundle =
        is_plain_file(path, &error) ? answers_load_bundle(path, &error) : NULL;
    const char *trouble = error ? describe(collecting->pool, error, path, shown) : NULL;
    for (guint i = 0; trouble && i < collecting->class->questions->len; i++)
        student->entries[i].trouble = trouble;
    const char *id = NULL;
    json_t *entry = NULL;
    json_object_foreach (json_object_get(bundle, "answers"), id, entry) {
        int index = find_question(collecting, student, id, id);
        if (index >= 0)
            add_answer(collecting, student, index, shown, json_get_text(entry, "text"));
    }
}

static int compare_newest_first(const void *left, const void *right)
{
    GStatBuf a = {0}, b = {0};
    g_lstat(*(char *const *)left, &a);
    g_lstat(*(char *const *)right, &b);
    return a.st_mtime != b.st_mtime ? (a.st_mtime < b.st_mtime ? 1 : -1)
                                    : files_compare_names(left, right);
}

/* Kernel files count before saved ones. Records of grades and edits are JSON too, but lie deeper.
 */
static void read_folder(const Collecting *collecting, Student *student, const char *folder)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *inside = g_strconcat(folder, "/.", NULL);
    files_walk(inside, paths);
    g_ptr_array_sort(paths, compare_newest_first);
    for (int is_bundle = 0; is_bundle < 2; is_bundle++) {
        EACH (char, path, paths) {
            if (files_is_litter(path) || g_str_has_suffix(path, ".json") != is_bundle)
                continue;
            const char *shown = readable(collecting->pool, path + strlen(inside) + 1);
            if (!is_bundle)
                read_source(collecting, student, path, shown);
            else if (!strchr(shown, '/'))
                read_bundle(collecting, student, path, shown);
            else if (!g_str_has_suffix(shown, ".grade.json") &&
                     !g_str_has_suffix(shown, "/edits.json"))
                g_ptr_array_add(student->strays, (char *)shown);
        }
    }
}

static void list_questions(Class *class, const RunOptions *options)
{
    Pool *pool = class->book->pool;
    EACH (Chapter, chapter, class->book->chapters) {
        EACH (Exercise, exercise, chapter->exercises) {
            if (!run_is_selected(options, chapter))
                break;
            Question *question = POOL_NEW(pool, Question);
            *question = (Question){chapter, exercise,
                                   pool_printf(pool, "%s/%s", chapter->slug, exercise->name)};
            g_ptr_array_add(class->questions, question);
        }
    }
    if (class->questions->len == 0)
        die("there is no graded exercise to mark");
}

Class class_collect(Book *book, const RunOptions *options, const char *folder)
{
    Pool *pool = book->pool;
    Class class = {book, words_user_lang(book->languages), pool_array(pool), pool_array(pool),
                   pool_array(pool)};
    list_questions(&class, options);
    Collecting collecting = {&class, pool, pool_table(pool), pool_table(pool)};
    g_autoptr(GPtrArray) names = files_list(folder);
    EACH (char, name, names) {
        if (files_is_litter(name) || g_str_equal(name, "__MACOSX"))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        const char *shown = readable(pool, name);
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            read_folder(&collecting, student_named(&collecting, shown), path);
        } else if (g_str_has_suffix(shown, ".json")) {
            char *stem = pool_take(pool, g_strndup(shown, strlen(shown) - strlen(".json")));
            read_bundle(&collecting, student_named(&collecting, stem), path, shown);
        } else {
            printf("%s is neither a student's folder nor a saved .json, so it is not marked\n",
                   shown);
        }
    }
    if (class.students->len == 0)
        die("%s holds no student; expected STUDENT/slug/name.cl or STUDENT.json in it", folder);
    return class;
}
