#include "device/relay.h"

#include "device/plain_rows.h"
#include "stream/acceleration.h"

enum { LABEL_COLUMN = ACCELERATION_X + 3 };

static struct header *header_of(const struct capture *capture, bool has_label)
{
    struct header *header = acceleration_header_new(capture->scale.gravity == GRAVITY_INCLUDED);

    if (capture->scale.gravity == GRAVITY_ONLY)
        attributes_set(header->attributes, "gravity", "only");
    if (capture->is_synthetic)
        attributes_set(header->attributes, "synthetic", "yes");
    if (has_label)
        header_add(header, (struct column){ .name = "label", .type = COLUMN_TEXT });
    return header;
}

static bool begin(struct stage *stage, const struct capture *capture, GError **error)
{
    const struct block *out = stage_output(stage);
    bool has_label = capture->layout.columns[FIELD_LABEL] != NO_FIELD ||
                     (out && out->header->count > LABEL_COLUMN);
    OWNED(header) header = header_of(capture, has_label);

    if (!out)
        return stage_begin(stage, g_steal_pointer(&header), error);
    if (header_match(out->header, header, error))
        return true;
    g_prefix_error(
        error, "%s does not go with the files before it%s: ", csv_reader_name(capture->reader),
        capture->scale.gravity == GRAVITY_ONLY ? " (to add gravity, name their folder)" : "");
    return false;
}

/* A row with no name belongs with the rows before it. */
static bool renames(const char *name, const char *current)
{
    return name && (!current || strcmp(name, current) != 0);
}

bool relay_open(struct relay *relay, struct stage *stage, const struct capture *capture,
                struct segment names, GError **error)
{
    names.clock = capture->clock.kind;
    names.zone = names.clock == CLOCK_KIND_RELATIVE ? NULL : capture->clock.zone_name;
    names.rate = capture->clock.rate;
    *relay = (struct relay){ stage, names, NULL };
    return begin(stage, capture, error);
}

void relay_break(struct relay *relay)
{
    g_clear_pointer(&relay->current, segment_free);
}

void relay_sample(struct relay *relay, const struct sample *sample)
{
    if (!relay->current || renames(sample->subject, relay->current->subject) ||
        renames(sample->visit, relay->current->visit)) {
        struct segment next = relay->names;

        next.subject = sample->subject ? sample->subject : next.subject;
        next.visit = sample->visit ? sample->visit : next.visit;
        segment_free(relay->current);
        relay->current = segment_copy(&next);
        stage_emit_segment(relay->stage, relay->current);
    }

    struct block *out = stage_output(relay->stage);
    size_t row = stage_add_rows(relay->stage, 1);

    *block_i64(out, ACCELERATION_T, row) = sample->time;
    for (size_t axis = 0; axis < 3; axis++)
        *block_f32(out, ACCELERATION_X + axis, row) = sample->values[axis];
    if (sample->label)
        block_set_text(out, LABEL_COLUMN, row, sample->label);
}

static void relay_plain_rows(struct stage *stage, struct capture *capture,
                             const struct sample *last)
{
    struct plain_rows rows;
    size_t count = plain_rows_read(capture, last, &rows);

    if (count == 0)
        return;

    struct block *out = stage_output(stage);
    size_t first = stage_add_rows(stage, count);

    memcpy(block_i64(out, ACCELERATION_T, first), rows.times, count * sizeof *rows.times);
    for (size_t axis = 0; axis < 3; axis++)
        memcpy(block_f32(out, ACCELERATION_X + axis, first), rows.values[axis],
               count * sizeof(float));
    if (last->label)
        block_fill_text(out, LABEL_COLUMN, first, count, last->label);
}

bool relay_capture(struct stage *stage, struct capture *capture, struct segment names,
                   GError **error)
{
    struct relay relay;
    struct sample sample;

    if (!relay_open(&relay, stage, capture, names, error))
        return false;
    while (stage_running(stage) && capture_next(capture, &sample, error)) {
        relay_sample(&relay, &sample);
        relay_plain_rows(stage, capture, &sample);
    }
    relay_break(&relay);
    if (!stage_running(stage) && text_input_is_live(csv_reader_input(capture->reader)))
        stage_set_live(stage);
    return !*error;
}
