/* What the files of the read stage share. */
#ifndef CLBOOK_READ_INTERNAL_H
#define CLBOOK_READ_INTERNAL_H

#include "read/read.h"

/* Otherwise cmark defines NODE_TEXT and its kin as macros. */
#define CMARK_NO_SHORT_NAMES
#include <cmark-gfm.h>

/* U+FDD0, which Unicode sets aside for a program's internal use. cmark takes it for a letter, and
 * every string that leaves the parser has it removed. */
#define LETTER_MARK "\xEF\xB7\x90"

enum { MAX_NESTING = 100 };

/* The state of reading one page. */
typedef struct {
    Book *book;
    Pool *pool;
    Page *page;
    GPtrArray *lines; /* where each line of page->source starts */
    int line;         /* where the reader is */
    int depth;
    int figures, tables, exercises, footnotes; /* how many so far */
    GHashTable *footnote_uses;                 /* a footnote's number to its marks so far */
    GHashTable *anchor_uses;                   /* name to how often it was asked for */
} Reader;

static inline Place reader_place(const Reader *reader)
{
    return (Place){reader->page->path, reader->line};
}

#define READER_MISTAKE(reader, ...)                                                                \
    mistakes_add((reader)->book->mistakes, reader_place(reader), __VA_ARGS__)

/* source.c: the text without BOM, carriage returns or trailing spaces, on the same lines. "" after
 * a mistake. For a page, front matter goes too, but its title becomes a heading. */
const char *source_load(Book *book, const char *path);
const char *source_clean(Book *book, const char *path, const char *bytes, size_t size);

/* settings.c: a file's "key = value" lines, as Settings; none if there is no such file. */
typedef struct {
    Place place;
    const char *key, *value;
} Setting;
GPtrArray *settings_load(Book *book, const char *path);
void settings_read_book(Book *book);

/* languages.c: fills in book->languages. */
void languages_find(Book *book);

/* markdown.c: formulas and references come back as inline HTML whose text is their opening
 * delimiter, in place of '<', and then their content. The caller frees the tree. */
cmark_node *markdown_parse(const char *text);

/* chinese.c */
char *chinese_mark_emphasis(const char *text);
char *chinese_unmark(char *text);
void chinese_join_lines(Node *root, Lang lang);

/* slips.c: reports text and code that was meant as markup. The last makes every kind of space in
 * `text` an ordinary one, in place. */
void slips_check_text(Reader *reader, cmark_node *node);
void slips_check_code(Reader *reader, const Block *block);
char *slips_plain_spaces(char *text);

/* page.c */
Page *page_read(Book *book, Chapter *chapter, Lang lang, const char *path, const char *source);
Node *page_new_node(Reader *reader, NodeKind kind);
/* `title` may be NULL. */
Node *page_new_link(Reader *reader, NodeKind kind, const char *url, const char *title);
Node *page_read_caption(Reader *reader, const char *markdown);
void page_set_anchor(Reader *reader, Node *node, const char *wanted);

/* tag.c: a fence's info string. */
typedef struct {
    const char *language; /* in lower case; "" if none */
    const char *name;
    GHashTable *attributes;
    GPtrArray *loose; /* words in braces that are neither a name nor an attribute */
    bool tagged;
} Tag;
Tag tag_parse(Reader *reader, const char *info);
const char *tag_get(const Tag *tag, const char *key);
/* Reports each loose word, and each attribute that is not among `allowed`, which ends with NULL. */
void tag_allow(Reader *reader, const Tag *tag, const char *const *allowed);
/* The index of the attribute's value among `choices`, or -1 if it is absent or a mistake. */
int tag_choice(Reader *reader, const Tag *tag, const char *key, const char *const *choices);

/* fence.c */
Node *fence_read(Reader *reader, cmark_node *fence);

/* include.c */
void include_read(Reader *reader, const Tag *tag, Block *block);

/* footnotes.c */
void footnotes_check_text(Reader *reader, const char *text);
void footnotes_check_definitions(Reader *reader, cmark_node *root);

/* pictures.c: the last two give NULL for any other HTML. */
void pictures_take_widths(Reader *reader, Node *parent);
Node *pictures_from_tag(Reader *reader, const char *html);
Node *pictures_from_block(Reader *reader, const char *html);

/* trace.c */
void trace_read_widths(Reader *reader, const Tag *tag, Run *run);
bool trace_same_settings(const Run *a, const Run *b);

/* figure.c */
Node *figure_from_fence(Reader *reader, const Tag *tag, const char *body);
Node *figure_from_image(Reader *reader, Node *image);

/* aside.c: turns a quote that starts with [!KIND] into an aside or a passage, and gathers
 * neighbouring passages among the children of `parent` into choices. */
void aside_from_quote(Reader *reader, Node *quote);
void aside_gather_choices(Reader *reader, Node *parent);

/* query.c: each returns NULL after a mistake. */
Operand *query_operand(Reader *reader, const char *word, bool whole_run);
Expression *query_expression(Reader *reader, const char *text);
Condition *query_condition(Reader *reader, const char *text);

/* twins.c: matches the languages' blocks, and fills in the chapter's blocks, runs, fragments. */
void twins_pair(Book *book, Chapter *chapter);

/* resolve.c: finds what a page's links and references name, once all chapters are read. */
void resolve_page(Book *book, Page *page);

#endif
