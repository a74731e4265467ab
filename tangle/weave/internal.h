/* What the files of the weave stage share.
 *
 * A view is one device's results. Whatever depends on results is rendered once for each view,
 * equal renderings are merged, and the page's script shows those of the chosen view. */
#ifndef CLBOOK_WEAVE_INTERNAL_H
#define CLBOOK_WEAVE_INTERNAL_H

#include "base/words.h"
#include "weave/weave.h"

enum { MAX_VIEWS = 64 };
typedef guint64 ViewSet;

typedef struct Staging Staging;

/* One edition being made. Each parallel job has a copy, with its own book, pool and output. */
typedef struct {
    Book *book;
    Pool *pool;
    const Edition *edition;
    json_t *formulas;   /* TeX, with its dollars, to MathML */
    GHashTable *users;  /* a fragment's array of blocks to the blocks that name it */
    GHashTable *output; /* a path inside the edition to its GString, until that is staged */
    Staging *staging;
    GHashTable *shared; /* markup that many pages hold, by a key of its maker's choosing */
} Site;

/* One page being made. */
typedef struct {
    Site *site;
    Pool *pool;
    const Page *page;
    Lang edition_lang; /* of the navigation and of where links lead */
    Lang lang;         /* of the words being written */
    const char *root;  /* from this page to the edition's folder: "", "../" or "../../" */
    GString *out;
    ViewSet views;      /* those in which the current passage is shown */
    bool shows_results; /* so the page needs a device switch */
    bool in_link;
    const char *named_lenders[MAX_VIEWS]; /* the device that this paragraph's † stands for */
    GString *answers;                     /* on paper, where hints and solutions go; or NULL */
} Weaver;

/* ---- template.c ---- */

void put_escaped(GString *out, const char *text, gssize length);

/* Appends a part of theme/parts/, or on paper of theme/paper/. The arguments are pairs of name and
 * value. In a part,
 * {{name}} is a value, escaped; {{&name}} is a value that is already markup; and {{@key}} is an
 * entry of theme/words/, which may hold placeholders of its own. */
#define PUT(weaver, part, ...) put_part(weaver, part, (const char *[]){__VA_ARGS__, NULL})
void put_part(Weaver *weaver, const char *part, const char *const *arguments);

/* The markup of an entry of theme/words/. */
#define WORDS(weaver, key, ...) words_markup(weaver, key, (const char *[]){__VA_ARGS__, NULL})
const char *words_markup(Weaver *weaver, const char *key, const char *const *arguments);

/* Sends what is written to a new string, until capture_end returns it. */
GString *capture_begin(Weaver *weaver);
const char *capture_end(Weaver *weaver, GString *outer);

/* The markup that `write` gives, kept for each language and folder of the edition. */
const char *shared_markup(Weaver *weaver, const char *name, void (*write)(Weaver *weaver));

/* Markup for an attribute, or "" if the value is NULL. */
const char *optional_attribute(Weaver *weaver, const char *name, const char *value);

const char *number_text(Weaver *weaver, int number);

/* ---- views.c ---- */

/* Where the results shown in a view come from: the view itself, or a recording that stands in. */
typedef struct {
    const Results *results; /* NULL if there is nothing to show */
    bool borrowed;
} Source;

const Results *view_results(const Weaver *weaver, int view);
const char *view_id(const Results *results);
const LessonRecord *view_lesson(const Results *results, const Chapter *chapter);
/* The run that an operand names, among `results` or in the trial; or NULL. */
const RunRecord *view_run(const Weaver *weaver, const Results *results, const Operand *operand);
/* Whether these results were made by other code than the chapter's. */
bool view_is_older(const Results *results, const Chapter *chapter);

/* One device on which the runs of all these operands passed, so that no ratio or chart mixes two.
 * An operand may be NULL. */
Source view_source(const Weaver *weaver, int view, Operand *const *operands, size_t count);
/* The device behind a view's sentences about `chapter`, or NULL. */
const Device *view_device(const Weaver *weaver, int view, const Chapter *chapter);
/* A warning, as markup, if these results are older than the code; or else "". */
const char *view_older(Weaver *weaver, const Results *results, const Chapter *chapter);
/* "Measured on DEVICE on DATE", as markup, with a warning if the code has changed since. */
const char *view_provenance(Weaver *weaver, Source source, const Chapter *chapter);

typedef void ViewWriter(Weaver *weaver, int view, const void *subject);
/* Calls `write` for each view that shows the current passage. `part` wraps each distinct result. */
void put_for_each_view(Weaver *weaver, const char *part, ViewWriter *write, const void *subject);
void put_in_views(Weaver *weaver, const char *part, ViewSet views, const char *markup);

/* ---- values.c ---- */

/* A number or text from a run. `value` is NaN for text, and `low` and `high` bound its spread. */
typedef struct {
    bool found;
    bool is_time; /* in milliseconds */
    double value, low, high;
    const char *unit, *text;
    const Value *record;
} Quantity;

/* `record` may be NULL. */
Quantity value_of_record(const Value *record, Field field);
/* The run's Values, or none if it did not pass. */
const GPtrArray *value_records(const Weaver *weaver, Source source, const Operand *operand);
/* Reports a mistake if the run passed without reporting the value. */
Quantity value_find(Weaver *weaver, Source source, const Operand *operand);
void value_report_missing(Weaver *weaver, Source source, const Operand *operand, const char *what);
const char *value_format_number(Pool *pool, double number);
const char *value_format(Pool *pool, Quantity quantity);
/* The same, but a time is in the unit that suits `ms`, so that a chart has only one. */
const char *value_format_like(Pool *pool, Quantity quantity, double ms);
const char *value_format_ratio(Weaver *weaver, double ratio);
/* How many times as fast `a` is as `b`; exactly 1 if they are within noise. */
double value_speedup(Quantity a, Quantity b);
/* Whether their medians are far apart, but too noisy to say so. */
bool value_is_inconclusive(Quantity a, Quantity b);

/* ---- the things on a page ---- */

void put_node(Weaver *weaver, const Node *node);                             /* prose.c */
void put_children(Weaver *weaver, const Node *node);                         /* prose.c */
void put_reference(Weaver *weaver, const Node *node);                        /* sentences.c */
void put_choice(Weaver *weaver, const Node *node);                           /* sentences.c */
void put_listing(Weaver *weaver, const Block *block);                        /* listing.c */
void put_fragment_link(Weaver *weaver, const Block *from, const char *name); /* listing.c */
void listing_find_users(Site *site);                                         /* listing.c */
const char *listing_href(Weaver *weaver, const Block *block);                /* listing.c */
void put_run(Weaver *weaver, const Block *block);                            /* retell.c */
const char *retell_output(Weaver *weaver, const char *output);

/* output.c */
void put_figure(Weaver *weaver, const Node *node);               /* figure.c */
void put_image(Weaver *weaver, const Node *image);               /* image.c */
void put_chart(Weaver *weaver, Source source, const Node *node); /* chart.c */
void put_api_index(Weaver *weaver);                              /* api_index.c */

/* output.c: what became of a run in the view itself, with no recording standing in. */
void put_own_record(Weaver *weaver, int view, const Block *block);

/* trace.c */
void put_trace(Weaver *weaver, const Block *block);

/* figure.c: "3-1". */
const char *figure_number(Weaver *weaver, const Chapter *chapter, const Node *figure);

/* highlight.c. Fragment references become links only when `block` is given. */
void put_code(Weaver *weaver, const char *code, const char *language, const Block *block);
bool highlight_is_api_call(const char *name);

/* math.c */
json_t *math_convert_all(Book *book);
char *math_key(const Node *formula);

/* contents.c */
void put_contents(Weaver *weaver, bool with_descriptions);
/* A part's name, and its description if wanted, around the markup of its chapters. */
void contents_put_part(Weaver *weaver, int part, const char *chapters, bool with_description);
bool contents_is_part_heading(const Node *node);

/* pages.c */
void pages_weave(Site *site, const Chapter *chapter, Lang lang, int index);
/* The markup of the current page, without its frame. */
const char *pages_chapter(Weaver *weaver, int index);
const char *pages_landing(Weaver *weaver);
const char *pages_title_anchor(const Page *page);
const char *pages_lang_tag(Lang lang);

/* Writes the page `name` of this language's folder, or with NULL the current chapter's own. */
void pages_write_framed(Weaver *weaver, const char *name, const char *title, const char *body);

/* paper.c. On paper a drawing is a file, and elsewhere it is put as it is. */
void paper_weave(Site *site, Lang lang);
void paper_put_drawing(Weaver *weaver, const char *markup, const char *description);

/* spans.c */
const char *spans_from_mathml(Weaver *weaver, const char *mathml);

/* look.c: what chapters/book.ini adds. Each gives markup, which may be "". */
void look_add_assets(Site *site, GString *styles);
const char *look_head(Weaver *weaver);
const char *look_logo(Weaver *weaver);
const char *look_authors(Weaver *weaver);
const char *look_footer(Weaver *weaver, bool links_source);

/* sources.c: a chapter's whole files, and the runtime's headers. */
void sources_weave_files(Weaver *weaver);
void sources_weave_runtime(Weaver *weaver);
/* The page of the current chapter's files, from a language's folder. */
const char *sources_page(Weaver *weaver);

/* workbook.c: what the scripts that edit and run need. */
void workbook_weave(Weaver *weaver);
bool workbook_has(const Weaver *weaver, const char *file);
/* " playable", or "". */
const char *workbook_class(const Weaver *weaver, const void *subject);
/* "" unless the edition can run kernels. */
const char *workbook_playground(Weaver *weaver);
/* List items that lead to the playground, the runtime and the sources. */
const char *workbook_links(Weaver *weaver);

/* search.c */
void search_write_index(Site *site, Lang lang);

/* staging.c. Several threads may add at once; a path that comes twice has the same contents. */
Staging *staging_new(const char *folder);
void staging_free(Staging *staging);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Staging, staging_free)
void staging_add(Staging *staging, const char *path, const GString *contents);
/* Puts the changed files in place. If they are a whole edition, it removes the stale ones too. */
void staging_commit(const Staging *staging, bool is_whole);

/* site.c */
GString *site_new_file(Site *site, const char *path);
/* The chapter's page, from the edition's folder. */
const char *site_page_path(Pool *pool, const Book *book, const Chapter *chapter, Lang lang);
/* From the current page to a chapter, and to an anchor in it unless that is NULL. */
const char *site_href(Weaver *weaver, const Chapter *chapter, const char *anchor);
const char *site_file_href(Weaver *weaver, const TangledFile *file);
/* Copies a file of the book into the edition; gives the way to such a copy; and does both. */
void site_copy(Site *site, const char *path);
const char *site_copied_href(Weaver *weaver, const char *path);
const char *site_copy_href(Weaver *weaver, const char *path);

#endif
