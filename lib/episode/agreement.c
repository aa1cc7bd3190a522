#include "episode/agreement.h"

#include <string.h>

#include "base/order.h"

/* More between two rows can only come from a damaged count. */
enum { MAX_ONSETS_A_ROW = 1000 };

static void match_free(void *match)
{
    g_array_unref(((struct episode_match *)match)->onset_errors);
    g_free(match);
}

/* The two inputs number their classes as they meet them. */
static void renumber_coded(struct agreement *self)
{
    for (guint i = 0; i < self->stretch.coded->len; i++) {
        struct run *run = &g_array_index(self->stretch.coded, struct run, i);
        guint class;
        bool known = g_ptr_array_find_with_equal_func(
            self->detected.classes, self->coded.classes->pdata[run->class], g_str_equal, &class);

        run->class = known ? class : CLASS_UNKNOWN;
    }
}

void agreement_finish(struct agreement *self)
{
    renumber_coded(self);
    if (self->current)
        episode_match_stretch(self->current, &self->stretch);
    g_array_set_size(self->stretch.coded, 0);
    g_array_set_size(self->stretch.detected, 0);
    g_array_set_size(self->stretch.onsets, 0);
    self->has_row = false;
}

static void take_detected(void *stage, const struct run *run)
{
    g_array_append_val(((struct agreement *)stage_state(stage))->stretch.detected, *run);
}

static void take_coded(void *stage, const struct run *run)
{
    g_array_append_val(((struct agreement *)stage_state(stage))->stretch.coded, *run);
}

static void take_recording(void *stage, const struct segment *segment)
{
    struct agreement *self = stage_state(stage);
    const char *name = segment->subject ? segment->subject : "";

    agreement_finish(self);
    self->started = false;
    self->current = g_tree_lookup(self->matches, name);
    if (self->current)
        return;
    self->current = g_new0(struct episode_match, 1);
    self->current->onset_errors = g_array_new(FALSE, FALSE, sizeof(double));
    g_tree_insert(self->matches, g_strdup(name), self->current);
}

static void take_tick(void *stage, int64_t time)
{
    struct agreement *self = stage_state(stage);

    self->current->observed += self->started ? time - self->now : 0;
    self->started = true;
    self->now = time;
}

static void take_gap(void *stage, const struct gap *gap)
{
    struct agreement *self = stage_state(stage);

    take_tick(stage, gap->start);
    self->now = gap->end;
    agreement_finish(self);
}

/* Both inputs meet the same gaps, and the second hears of each last. */
bool agreement_open(struct agreement *self, struct stage *stage, const struct header *in,
                    GError **error)
{
    static const struct episode_listener on_detected = { .run = take_detected },
                                         on_coded = { take_recording, take_coded, take_gap,
                                                      take_tick };

    self->matches = g_tree_new_full(order_text_keys, NULL, g_free, match_free);
    self->stretch = (struct match_stretch){
        .coded = g_array_new(FALSE, FALSE, sizeof(struct run)),
        .detected = g_array_new(FALSE, FALSE, sizeof(struct run)),
        .onsets = g_array_new(FALSE, FALSE, sizeof(int64_t)),
        .knows_onsets = header_find(in, "coded_episodes") != NO_COLUMN,
    };
    self->detected.column = self->coded.required_column = "predicted";
    self->coded.column = self->detected.required_column = "label";
    self->coded.background = self->detected.background;
    self->coded.max_step = self->detected.max_step;
    self->detected.second = &self->coded;
    return episode_input_open(&self->detected, stage, in, &on_detected, error) &&
           episode_input_open(&self->coded, stage, in, &on_coded, error) &&
           (!self->stretch.knows_onsets ||
            header_require(in, "coded_episodes", COLUMN_I64, &self->count_column, error));
}

/* The count holds at a row's start, so those that it gained began since the row before. */
static void note_onsets(struct agreement *self, int64_t count)
{
    const struct run *row = &self->coded.sweep.row;
    int64_t step = row->start - self->row_time;

    if (self->has_row && step >= 0 && count > self->row_count) {
        int64_t gained = MIN(count - self->row_count, MAX_ONSETS_A_ROW);

        self->stretch.window = row->end - row->start;
        self->stretch.hop = MAX(self->stretch.hop, step);
        for (int64_t i = 1; i <= gained; i++) {
            int64_t onset = self->row_time + step / (gained + 1) * i;

            g_array_append_val(self->stretch.onsets, onset);
        }
    }
    self->has_row = count >= 0 && row->class != CLASS_UNKNOWN;
    self->row_time = row->start;
    self->row_count = count;
}

bool agreement_add(struct agreement *self, const struct block *in, GError **error)
{
    for (size_t row = 0; row < in->rows; row++) {
        if (!episode_input_row(&self->detected, in, row, error) ||
            !episode_input_row(&self->coded, in, row, error))
            return false;
        if (self->stretch.knows_onsets)
            note_onsets(self, *block_i64(in, self->count_column, row));
    }
    return true;
}

void agreement_clear(struct agreement *self)
{
    episode_input_clear(&self->detected);
    episode_input_clear(&self->coded);
    g_clear_pointer(&self->matches, g_tree_unref);
    g_clear_pointer(&self->stretch.coded, g_array_unref);
    g_clear_pointer(&self->stretch.detected, g_array_unref);
    g_clear_pointer(&self->stretch.onsets, g_array_unref);
}
