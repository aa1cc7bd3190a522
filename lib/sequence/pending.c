#include "sequence/pending.h"

#include <math.h>
#include <string.h>

#include "model/predictions.h"
#include "sequence/observer.h"

enum { ROWS_AT_ONCE = 1024 };

/* A gap or a segment, and the number of rows that come before it. */
struct boundary {
    size_t position;
    struct gap gap;
    struct segment *segment;
};

struct pending {
    struct stage *stage;
    size_t states;
    struct header *header;
    struct block *rows, *spare;
    size_t oldest; /* in `rows` */
    size_t added, sent;
    size_t time, predicted; /* columns; the probabilities follow `predicted` */
    size_t earlier;         /* the column of a classifier's own answer, or NO_COLUMN */
    GQueue boundaries;
};

static bool is_probability_of(const char *column, char *const *classes)
{
    return classes && g_str_has_prefix(column, "p_") &&
           g_strv_contains((const char *const *)classes, column + 2);
}

struct pending *pending_new(struct stage *stage, char *const *states, bool after_classifier,
                            const struct header *in, struct header *out)
{
    struct pending *pending = g_new0(struct pending, 1);

    pending->stage = stage;
    pending->states = g_strv_length((char **)states);
    pending->header = header_new(in->schema);
    pending->time = NO_COLUMN;
    for (size_t i = 0; i < in->count; i++) {
        const struct column *column = &in->columns[i];

        if (column->role != ROLE_CARRIED || strcmp(column->name, "predicted") == 0 ||
            is_probability_of(column->name, classes_of(in)) ||
            is_probability_of(column->name, states))
            continue;

        size_t kept = header_keep(out, pending->header, header_keep(pending->header, in, i));

        if (strcmp(column->name, "t") == 0 && column->type == COLUMN_TIME)
            pending->time = kept;
    }
    pending->earlier = classes_of(in) && after_classifier
                           ? header_keep(pending->header, in, header_find(in, "predicted"))
                           : NO_COLUMN;
    pending->predicted = predictions_add_columns(out, (char **)states);
    pending->rows = block_new(pending->header);
    pending->spare = block_new(pending->header);
    return pending;
}

static void boundary_free(void *data)
{
    struct boundary *boundary = data;

    segment_free(boundary->segment);
    g_free((char *)boundary->gap.reason);
    g_free(boundary);
}

void pending_free(struct pending *pending)
{
    if (!pending)
        return;
    g_queue_clear_full(&pending->boundaries, boundary_free);
    block_free(pending->rows);
    block_free(pending->spare);
    header_free(pending->header);
    g_free(pending);
}

/* Moving the waiting rows to a fresh block also forgets the texts of those that have gone. */
static void drop_sent_rows(struct pending *pending)
{
    struct block *old = pending->rows;
    size_t waiting = pending->added - pending->sent;

    block_refill(pending->spare, waiting);
    for (size_t column = 0; waiting > 0 && column < pending->header->count; column++)
        block_copy_cells(pending->spare, column, 0, old, column, pending->oldest, waiting);
    pending->rows = pending->spare;
    pending->spare = old;
    pending->oldest = 0;
}

void pending_add_rows(struct pending *pending, const struct block *in, size_t first, size_t count)
{
    if (pending->oldest >= MAX(ROWS_AT_ONCE, pending->added - pending->sent))
        drop_sent_rows(pending);
    block_carry(pending->rows, block_add_rows(pending->rows, count), in, first, count);
    pending->added += count;
}

/* Returns how many rows may be sent before the next boundary. */
static size_t send_boundaries(struct pending *pending)
{
    for (struct boundary *next; (next = g_queue_peek_head(&pending->boundaries));) {
        if (next->position > pending->sent)
            return next->position - pending->sent;
        if (next->segment)
            stage_emit_segment(pending->stage, next->segment);
        else
            stage_emit_gap(pending->stage, next->gap);
        boundary_free(g_queue_pop_head(&pending->boundaries));
    }
    return SIZE_MAX;
}

static void add_boundary(struct pending *pending, struct boundary boundary)
{
    boundary.position = pending->added;
    boundary.gap.reason = g_strdup(boundary.gap.reason);
    g_queue_push_tail(&pending->boundaries, g_memdup2(&boundary, sizeof boundary));
    send_boundaries(pending);
}

void pending_add_gap(struct pending *pending, const struct gap *gap)
{
    add_boundary(pending, (struct boundary){ .gap = *gap });
}

void pending_add_segment(struct pending *pending, const struct segment *segment)
{
    add_boundary(pending, (struct boundary){ .segment = segment_copy(segment) });
}

int64_t pending_oldest_time(const struct pending *pending)
{
    if (pending->sent == pending->added)
        return INT64_MAX;
    return pending->time == NO_COLUMN ? MISSING_INTEGER
                                      : *block_i64(pending->rows, pending->time, pending->oldest);
}

/* Time that the classifier could not judge must not come to count as observed. */
static void blank_unanswered(const struct pending *pending, struct block *out, size_t first,
                             size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (block_text(pending->rows, pending->earlier, pending->oldest + i))
            continue;
        block_set_text(out, pending->predicted, first + i, NULL);
        for (size_t state = 0; state < pending->states; state++)
            *block_f32(out, pending->predicted + 1 + state, first + i) = NAN;
    }
}

static void send_rows(struct pending *pending, const struct hmm *model, struct hmm_answers answers,
                      size_t from, size_t count)
{
    size_t states = model->states, stride = hmm_stride(model), background = model->background;
    size_t first = stage_add_rows(pending->stage, count);
    struct block *out = stage_output(pending->stage);
    int32_t *predicted = block_at(out, pending->predicted, first), text_of[HMM_MAX_STATES];

    block_carry(out, first, pending->rows, pending->oldest, count);
    memset(text_of, -1, states * sizeof *text_of);
    for (size_t i = 0; i < count; i++) {
        size_t state =
            answers.path ? answers.path[from + i]
                         : hmm_choose(answers.posteriors + (from + i) * stride, states, background);

        if (text_of[state] < 0) {
            block_set_text(out, pending->predicted, first + i, model->names[state]);
            text_of[state] = predicted[i];
        }
        predicted[i] = text_of[state];
    }
    for (size_t state = 0; answers.posteriors && state < states; state++) {
        float *probabilities = block_f32(out, pending->predicted + 1 + state, first);

        for (size_t i = 0; i < count; i++)
            probabilities[i] = (float)answers.posteriors[(from + i) * stride + state];
    }
    if (pending->earlier != NO_COLUMN)
        blank_unanswered(pending, out, first, count);
    pending->oldest += count;
    pending->sent += count;
}

void pending_send(struct pending *pending, const struct hmm *model, struct hmm_answers answers,
                  size_t count)
{
    for (size_t done = 0, piece; done < count; done += piece) {
        size_t unbroken = send_boundaries(pending);

        piece = MIN(MIN(count - done, unbroken), ROWS_AT_ONCE);
        send_rows(pending, model, answers, done, piece);
    }
    send_boundaries(pending);
}
