/* clbook's commands. Each works in the current folder and returns the exit status. */
#ifndef CLBOOK_COMMANDS_H
#define CLBOOK_COMMANDS_H

#include "open.h"
#include "run/run.h"

typedef struct {
    RunOptions run;
    const char *program;  /* how clbook was called */
    const char *argument; /* the word after the command, or NULL */
    const char *from;     /* the language that leads, or NULL */
    const char *in;       /* the translation that is meant, or NULL */
    const char *to;       /* the folder to write, or NULL */
    bool replace;         /* another device's recording */
    const char *costs;    /* the file for simulate's costs, or NULL */
    char **program_words; /* what simulate runs */
} Options;

/* build.c */
int command_tangle(const Options *options);
int command_book(const Options *options);
int command_run(const Options *options);
int command_record(const Options *options);
int command_publish(const Options *options);
int command_clean(const Options *options);

/* open_book, with the command's ONLY. */
Book *command_open_book(const Options *options);

/* What a book's Makefile offers as its sources, for the caller to free; or NULL. */
char **command_sources(void);

/* Weaves book/, with an archive of `sources` unless that is NULL. */
bool command_publish_with(const Options *options, char **sources);

/* handout.c */
int command_handout(const Options *options);

/* class.c */
int command_class(const Options *options);

/* project.c */
int command_project(const Options *options);

/* grade.c */
int command_grade(const Options *options);

/* answers.c */
int command_pack(const Options *options);
int command_unpack(const Options *options);

/* simulate.c */
int command_simulate(const Options *options);

/* author.c */
int command_new(const Options *options);
int command_stitch(const Options *options);
int command_sync(const Options *options);
int command_translations(const Options *options);
int command_mark(const Options *options);

/* doctor.c */
int command_doctor(const Options *options);

/* export.c */
int command_epub(const Options *options);
int command_pdf(const Options *options);

/* serve.c */
int command_serve(const Options *options);
int command_work(const Options *options);

/* init.c */
/* Dies if writing there could replace a file of the user's. */
void command_require_empty(const char *folder);
int command_init(const Options *options);
int command_manual(const Options *options);
int command_kit(const Options *options);

#endif
