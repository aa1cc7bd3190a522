#include "sequence/source.h"

#include <math.h>
#include <string.h>

#include "hmm/json.h"
#include "sequence/observer.h"
#include "text/input.h"

enum { MAX_FILE_BYTES = 64 << 20 };

struct hmm *hmm_parse(const char *text, size_t size, GError **error)
{
    json_error_t fault;
    g_autoptr(json_t) json = json_loadb(text, size, JSON_REJECT_DUPLICATES, &fault);

    if (json)
        return hmm_from_json(json, error);

    g_autofree char *cause = error_excerpt(fault.text, strlen(fault.text));

    error_set(error, ERROR_DATA, "line %d: not the JSON of ethoduct-hmm(5): %s", fault.line, cause);
    return NULL;
}

struct hmm *hmm_load(const char *path, char **hash, GError **error)
{
    OWNED(text_input) input = text_input_open(path, (struct input_watch){ 0 }, error);

    if (!input || !text_input_hold(input, MAX_FILE_BYTES, error))
        return NULL;

    struct bytes text = text_input_held(input);
    struct hmm *model = NULL;

    if (text.size >= MAX_FILE_BYTES)
        error_set(error, ERROR_DATA, "a model file must be under %d MiB", MAX_FILE_BYTES >> 20);
    else
        model = hmm_parse(text.size ? (const char *)text.data : "", text.size, error);
    if (!model)
        g_prefix_error(error, "%s: ", path);
    else if (hash)
        *hash = g_compute_checksum_for_data(G_CHECKSUM_SHA256, text.data, text.size);
    return model;
}

double header_seconds(const struct header *header, const char *attribute)
{
    return fmax(attributes_get_real(header->attributes, attribute), 0);
}

bool fail_without_model(const struct header *in, GError **error)
{
    return fail_usage(
        error,
        "this %s stream does not say how its rows follow each other; "
        "name a model made by hmm-sink, or put before it a classifier that was trained "
        "on windows; for crossval, use its --smooth",
        in->schema);
}

static bool check_handed(const struct hmm *model, const struct header *in, GError **error)
{
    char *const *classes = classes_of(in);

    return (classes && hmm_reads_classifier(model) &&
            g_strv_equal((const char *const *)classes, (const char *const *)model->names)) ||
           fail(error, "its states are not the stream's classes");
}

struct hmm *hmm_of_classifier(const struct header *in, const struct segment *segment,
                              GError **error)
{
    const char *text = attributes_get(segment->attributes, HMM_ATTRIBUTE);
    OWNED(hmm) model = text ? hmm_parse(text, strlen(text), error) : NULL;

    if (model && check_handed(model, in, error))
        return g_steal_pointer(&model);
    if (text)
        g_prefix_error(error, "the model in the stream's segment: ");
    else
        fail_without_model(in, error);
    return NULL;
}

static bool nearly_equal(double a, double b)
{
    return fabs(a - b) <= 1e-6 * a;
}

bool hmm_adopt_timing(struct hmm *model, const struct header *in, GError **error)
{
    double hop = header_seconds(in, "hop"), window = header_seconds(in, "window");

    if (model->window > 0 && window > 0 && !nearly_equal(model->window, window))
        return fail(error, "the model is for windows of %g s, not %g s; use window %gs",
                    model->window, window, model->window);
    if (model->hop > 0 && hop == 0)
        return fail(error,
                    "the model is for rows %g s apart, but this stream states no hop; if "
                    "they are, remove \"hop\" from the model",
                    model->hop);
    if (model->hop > 0 && !nearly_equal(model->hop, hop))
        hmm_set_hop(model, hop);
    return true;
}
