/* A user's text file as UTF-8 bytes, whether plain or gzipped, on disk or on a pipe. */
#pragma once

#include <sys/types.h>

#include "base/bytes.h"
#include "base/error.h"

/* Where the bytes come from. `read` returns 0 at the end and -1 with an error. */
struct byte_source {
    ssize_t (*read)(struct byte_source *source, uint8_t *buffer, size_t size, GError **error);
    void (*close)(struct byte_source *source);
};

/* Lets the owner of a long read follow it and end it. Either callback may be NULL. */
struct input_watch {
    /* Before a pipe or socket is waited for, and every 100 ms of the wait. False ends the input. */
    bool (*waiting)(void *context);
    void (*progress)(void *context, double done, double total);
    void *context;
};

struct text_input;

/* NULL or "-" is standard input. */
struct text_input *text_input_open(const char *path, struct input_watch watch, GError **error);

/* Each takes over what it reads from. `name` is for messages. */
struct text_input *text_input_from_descriptor(int descriptor, const char *name,
                                              struct input_watch watch);
struct text_input *text_input_from_source(struct byte_source *source, const char *name);

void text_input_close(struct text_input *input);
DEFINE_OWNED(text_input, text_input_close)

const char *text_input_name(const struct text_input *input);

/* Whether reading on would wait: a pipe or socket with nothing in it. */
bool text_input_is_idle(const struct text_input *input);

/* Whether it is a pipe or socket that has come at a sensor's pace, not a program's. */
bool text_input_is_live(const struct text_input *input);

/* The same, asked at its start, where it may take a quarter of a second to tell: a program that
 * copies a file has by then filled the pipe or closed it. */
bool text_input_trickles(const struct text_input *input);

/* Whether its watch ended it, perhaps in the middle of a line. */
bool text_input_was_stopped(const struct text_input *input);

/* The bytes that have been read and not yet skipped. Valid until the next text_input_fill. */
struct bytes text_input_held(const struct text_input *input);
void text_input_skip(struct text_input *input, size_t size);

/* Puts text before the bytes that are held. */
void text_input_prepend(struct text_input *input, const char *text);

/* Reads some more. False at the end, or with an error that names the file. */
bool text_input_fill(struct text_input *input, GError **error);

/* Reads on until `size` bytes are held or the input ends. False only with an error. */
bool text_input_hold(struct text_input *input, size_t size, GError **error);

/* Whether the first thing in the text, past white space, is this. */
bool text_input_starts_with(struct text_input *input, char letter);
