/* Book: everything that the chapters say, as plain data.
 *
 * The read stage builds it and the extract stage adds the tangled files. All of it belongs to the
 * book's pool, and all paths are relative to the book's root, which is the current folder. */
#ifndef CLBOOK_BOOK_H
#define CLBOOK_BOOK_H

#include "base/mistakes.h"
#include "base/pool.h"
#include "base/words.h"
#include "judge/terms.h"

#define BOOK_SOURCES "sources.tar.gz"
#define BOOK_SETTINGS "chapters/book.ini"

enum { APPENDIX_PART = 9 };

typedef struct Chapter Chapter;
typedef struct Node Node;
typedef struct Page Page;

/* ---- Code and runs ---- */

typedef struct {
    Place place;
    const char *command; /* as written */
    char **argv;
    const char *source; /* the tangled file that argv[0] is built from */
    const char *binary;
} Step;

typedef enum { UNDER_DEVICE, UNDER_OCLGRIND, UNDER_SIMULATOR } Under;

typedef struct {
    const char *name;
    GPtrArray *steps; /* Step */
    char **env;       /* NAME=value, or NULL */
    const char *match;
    int timeout_s;
    Expect expect;
    Under under;
    bool traced;        /* on the simulator */
    GHashTable *widths; /* a traced buffer's name to the cells in each of its rows, or NULL */
} Run;

/* A fence that is shown, tangled or run. */
typedef struct Block {
    Place place; /* of the opening fence */
    const char *language;
    const char *name;  /* of a fragment or a run, or NULL */
    const char *file;  /* relative to the chapter's output folder, or NULL */
    const char *title; /* or NULL */
    const char *text;
    const char *written; /* between its fences, which is nothing if its text is included */
    Place before_text;   /* the line before its text: the fence, or one of the included file */
    Run *run;
    Lang lang;
    GPtrArray *twins;     /* the same block in each language that has it, this one included */
    struct Block *source; /* the twin that is tangled or run; NULL if only shown */
    Chapter *chapter;
    int number; /* among the chapter's tagged blocks, from 1; twins share it */
} Block;

/* Where a line of a tangled file comes from. Row 0 is its block's opening fence. */
typedef struct {
    const Block *block;
    int row;
} Origin;

typedef struct {
    const char *path; /* src/slug/main.c */
    const char *language;
    GPtrArray *blocks; /* Block */
    GString *text;
    GArray *origins;  /* an Origin for each line */
    GArray *added;    /* for each line, whether it is in no block and only lays the file out */
    GPtrArray *named; /* the paths of the files that its string literals name */
    bool is_guarded;
    Chapter *chapter;
} TangledFile;

/* ---- References to results ---- */

typedef enum { OPERAND_NUMBER, OPERAND_DEVICE, OPERAND_RESULT } OperandKind;
typedef enum { FIELD_VALUE, FIELD_RATE, FIELD_SIZE, FIELD_SPREAD } Field;

typedef struct {
    OperandKind kind;
    Place place;
    double number;
    const char *slug; /* as written, or NULL */
    const char *run;
    const char *name; /* of a result or a device property; NULL when the whole run is meant */
    Field field;
    const Chapter *chapter;
    bool of_trial; /* the reader's own run is meant, whatever the view */
} Operand;

typedef enum { JOIN_NONE, JOIN_RATIO, JOIN_PERCENT, JOIN_VERSUS } Join;

typedef struct {
    Operand *left, *right;
    Join join;
} Expression;

typedef enum {
    TEST_GPU,
    TEST_CPU,
    TEST_RAN,
    TEST_FASTER,
    TEST_SLOWER,
    TEST_SAME,
    TEST_LESS,
    TEST_MORE,
    TEST_EQUAL
} Test;

typedef struct Condition {
    Test test;
    bool negated;
    Expression left, right;
    struct Condition *and_also;
} Condition;

/* ---- Pages ---- */

typedef enum {
    FIGURE_IMAGE,
    FIGURE_BARS,
    FIGURE_LINES,
    FIGURE_TIMELINE,
    FIGURE_TABLE,
    FIGURE_PICTURES
} FigureKind;

typedef struct {
    Operand *operand;
    const char *label;
} Row;

typedef struct {
    FigureKind kind;
    Node *image;
    GPtrArray *rows; /* Row */
    const char *x_label, *y_label;
    char **lanes; /* a timeline's own names for its lanes, in order, or NULL */
    bool show_rate, log_x, log_y;
} Figure;

typedef struct {
    const char *url;          /* as written */
    const char *title;        /* or NULL */
    const char *width, *name; /* of a picture, or NULL */
    const Chapter *chapter;   /* where it leads inside the book, or NULL */
    const char *anchor;
    const Page *page;   /* the one that it names, */
    const Node *target; /* and what is at the anchor there, or NULL */
    const char *file;   /* or the local file that it names */
    bool is_sources;    /* or the archive that only the published edition has */
} Link;

typedef struct {
    const char *name;
    Place place;
    Limit budgets[BUDGET_COUNT];
    const TangledFile *starter, *solution, *checker;
    const char *binary; /* of the checker */
    GPtrArray *uses;    /* paths of the checker and of all that it names */
    const char *sum;    /* of what decides a grade: the checker, what it uses, and the budgets */
} Exercise;

typedef enum {
    NODE_GROUP,
    NODE_PARAGRAPH,
    NODE_HEADING, /* number: level */
    NODE_QUOTE,
    NODE_BULLETS,
    NODE_NUMBERS, /* number: start */
    NODE_ITEM,
    NODE_RULE,
    NODE_TABLE,
    NODE_ROW,  /* number: 1 for the header */
    NODE_CELL, /* text: alignment; number: 1 in the header */
    NODE_FOOTNOTE,
    NODE_LISTING,
    NODE_FIGURE,  /* children: the caption */
    NODE_ASIDE,   /* text: its kind in lower case; first child: a NODE_GROUP holding its title */
    NODE_CHOICE,  /* children: passages, of which the first that holds is shown */
    NODE_PASSAGE, /* with no condition: the final ELSE */
    NODE_INDEX,
    NODE_NDRANGE,
    NODE_TEXT,
    NODE_CODE,
    NODE_EMPHASIS,
    NODE_STRONG,
    NODE_STRUCK,
    NODE_SOFT_BREAK, /* text: "\n", or "" between Chinese characters */
    NODE_HTML,       /* one of a few harmless tags */
    NODE_LINK,
    NODE_IMAGE,
    NODE_MATH, /* text: TeX; number: 1 for display */
    NODE_REFERENCE,
    NODE_TICK,         /* of a task list; number: 1 if it is ticked */
    NODE_FOOTNOTE_MARK /* text: its note's number; number: how many such marks came before */
} NodeKind;

struct Node {
    NodeKind kind;
    int line;
    int last_line; /* of a quote, an aside or a footnote */
    int number;
    const char *text;
    const char *anchor;
    Node *child, *next;
    union {
        Block *block;
        Figure *figure;
        Link *link;
        Expression *expression;
        Condition *condition;
        Exercise *exercise; /* of a graded exercise's aside */
    };
};

struct Page {
    Lang lang;
    const char *path;
    const char *source; /* the Markdown, with plain line ends */
    const char *title;
    Chapter *chapter;
    Node *root;
    GPtrArray *blocks;    /* Block: the tagged ones */
    GPtrArray *headings;  /* Node, the title's too */
    GPtrArray *links;     /* Node: links and images */
    GPtrArray *formulas;  /* Node */
    GPtrArray *operands;  /* Operand */
    GPtrArray *exercises; /* Exercise: the graded ones */
    GHashTable *anchors;  /* name to Node */
};

struct Chapter {
    const char *slug;
    const char *folder;
    const char *label; /* "7", or "B" for an appendix; "" for the landing page */
    int part;
    bool well_formed;      /* each page, taken alone, was read without a mistake */
    GPtrArray *pages;      /* Page: at least one, in the order of the book's languages */
    GPtrArray *exercises;  /* Exercise: those of the first page */
    GPtrArray *blocks;     /* Block: the source of each set of twins, in order */
    GPtrArray *runs;       /* Run */
    GHashTable *fragments; /* name to an array of Block */
    GPtrArray *files;      /* TangledFile */
    GPtrArray *uses;       /* paths of every file that its runs depend on, sorted */
    GPtrArray *uses_here;  /* and of those that only this machine has, such as downloads */
    const char *code_hash; /* of its runs and what they use, without comments or layout */
};

/* What chapters/book.ini sets. A text that it does not set is NULL. */
typedef struct {
    GPtrArray *authors;
    const char *logo, *styles; /* files */
    const char *colour, *dark_colour;
    const char *repository;
    GHashTable *footers; /* a language's code, or "" for all the rest, to a Page */
} Look;

typedef struct {
    Pool *pool;
    Mistakes *mistakes;
    GPtrArray *languages; /* Language: English leads, if the book has it */
    Look look;
    bool lacks_solutions; /* as a handout does; an exercise's solution may then be NULL */
    Chapter *landing;
    GPtrArray *chapters; /* Chapter */
    GHashTable *by_slug; /* slug to Chapter */
    GHashTable *files;   /* path to TangledFile */
    GHashTable *drafts;  /* a chapter's path to text that is read in place of the file */
    GHashTable *edits;   /* a Block to text that is tangled in place of its own, or NULL */
} Book;

Book *book_new(void);
void book_free(Book *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Book, book_free)

/* Calls `job` with each index below `count`, on several threads. Its `book` is a copy with a pool
 * and mistakes of its own, which join the book's afterwards. It may read all the rest, and change
 * only what no other job looks at. */
typedef void BookJob(Book *book, guint index, void *data);
void book_in_parallel(Book *book, guint count, BookJob *job, void *data);

/* The same, with a job for each chapter but the landing page. */
void book_each_chapter(Book *book, void (*job)(Book *book, Chapter *chapter));

/* The book's language with this tag, in any case; or NULL. */
Lang book_find_language(const Book *book, const char *code);

/* The chapter's page in that language. With none, book_own_page gives NULL, and book_page the first
 * that the chapter has. */
Page *book_own_page(const Chapter *chapter, Lang lang);
Page *book_page(const Chapter *chapter, Lang lang);
Page *book_first_page(const Chapter *chapter);

/* The landing pages and then each chapter's, in the book's pool. */
GPtrArray *book_all_pages(const Book *book);

/* The same block in that language's page, or NULL. */
Block *book_twin(const Block *block, Lang lang);

/* What a link's anchor names in that language's edition, or NULL. */
const Node *book_link_target(const Link *link, Lang lang);

/* The footer of that language's pages, or NULL. */
const Page *book_footer(const Book *book, Lang lang);

bool book_is_included(const Block *block);

/* What is tangled for a block: a reader's edit of it, or else its own text. */
const char *book_block_text(const Book *book, const Block *block);

/* The block as a page in that language shows it: its twin's text, if that has any. */
const char *book_shown_text(const Block *block, Lang lang);

/* A name for a listing that outlasts changes to the rest of its chapter. The caller frees it. */
char *book_listing_key(const Block *block);

/* `path`, as seen from `folder`, made relative to the book's root; or NULL if it lies outside. The
 * caller frees it. */
char *book_path_from(const char *folder, const char *path);

Run *book_find_run(const Chapter *chapter, const char *name);

/* `chapter` may be NULL. */
Exercise *book_find_exercise(const Chapter *chapter, const char *name);

/* An exercise whose name ends in ".c" asks for host code. Any other asks for a kernel. */
bool book_asks_for_host_code(const char *name);
/* SLUG/NAME.cl, or SLUG/NAME for host code. The caller frees it. */
char *book_answer_file(const char *slug, const char *name);

/* The words of a node and all inside it, with no markup. */
void book_append_plain_text(GString *out, const Node *node);

/* If `line` holds only <<name>>, returns the name, which the caller frees. Otherwise NULL. */
char *book_fragment_named_by(const char *line, size_t length);

/* The blocks of "name" or "slug::name" as seen from `chapter`, or NULL. */
GPtrArray *book_find_fragment(const Book *book, const Chapter *chapter, const char *name);

#endif
