#include "sequence/source.h"

#include <math.h>
#include <string.h>

#include "hmm/json.h"
#include "text/input.h"

enum { MAX_FILE_BYTES = 64 << 20 };

static struct hmm *parse(const char *text, size_t size, GError **error)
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
        model = parse(text.size ? (const char *)text.data : "", text.size, error);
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

struct hmm *hmm_of_classifier(const struct header *in, GError **error)
{
    const char *text = attributes_get(in->attributes, HMM_ATTRIBUTE);
    struct hmm *model = text ? parse(text, strlen(text), error) : NULL;

    if (text && !model)
        g_prefix_error(error, "the model in the stream's header: ");
    else if (!text)
        error_set(error, ERROR_USAGE,
                  "this %s stream does not say how its rows follow each other; "
                  "name a model made by hmm-sink, or put before it a classifier that was trained "
                  "on windows",
                  in->schema);
    return model;
}

void hmm_adopt_priors(struct hmm *model, const struct header *in)
{
    OWNED(hmm) handed = hmm_of_classifier(in, NULL);

    if (!handed || !hmm_reads_classifier(handed) || !hmm_reads_classifier(model) ||
        !g_strv_equal((const char *const *)handed->names, (const char *const *)model->names))
        return;
    for (size_t state = 0; state < model->states; state++)
        model->emissions[state].prior = handed->emissions[state].prior;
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
