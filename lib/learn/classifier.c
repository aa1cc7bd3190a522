#include <math.h>

#include "learn/classifier_parts.h"

/* So many rows' features stay in the cache. */
enum { BATCH_ROWS = 256 };

struct classifier *classifier_new(const struct dataset *shape)
{
    struct classifier *classifier = g_try_new0(struct classifier, 1);

    if (classifier) {
        classifier->feature_count = shape->feature_count;
        classifier->class_count = shape->class_count;
    }
    return classifier;
}

void classifier_free(struct classifier *classifier)
{
    if (classifier)
        pool_clear(&classifier->pool);
    g_free(classifier);
}

const float *classifier_importances(const struct classifier *classifier)
{
    return classifier->importances;
}

/* Values so extreme that the sums overflowed say nothing, and get equal shares. */
static void normalise(float *values, size_t count)
{
    float total = 0;

    for (size_t i = 0; i < count; i++)
        total += values[i];
    for (size_t i = 0; i < count; i++)
        values[i] = isnormal(total) ? values[i] / total : 1 / (float)count;
}

static void exponentiate(float *values, size_t count)
{
    float most = values[likeliest_class(values, count)];

    for (size_t i = 0; i < count; i++)
        values[i] = expf(values[i] - most);
}

void softmax(float *values, size_t count)
{
    exponentiate(values, count);
    normalise(values, count);
}

/* The rule of Price, Knerr, Personnaz and Dreyfus: 1 / p = 1 + the sum of the odds against. */
static void couple_pairs(const struct dataset *log_odds, size_t row, size_t count, float *scores)
{
    const float *const *pair = log_odds->columns;

    for (size_t a = 0; a < count; a++) {
        for (size_t b = a + 1; b < count; b++) {
            float odds = expf(CLAMP((*pair)[row], -30, 30));

            scores[a] += 1 / odds;
            scores[b] += odds;
            pair++;
        }
        scores[a] = 1 / (1 + scores[a]);
    }
}

/* Leaves scores in proportion to the probabilities of the known classes. They start as zeros. */
static bool score(const struct classifier *classifier, const struct dataset *data,
                  struct subset rows, float *scores)
{
    size_t count = classifier->known_count;

    if (classifier->verdict == VERDICT_FOREST)
        return forest_score(&classifier->forest, count, data, rows, scores);
    if (classifier->verdict == VERDICT_BAYES)
        bayes_score(&classifier->bayes, count, data, rows, scores);
    for (size_t i = 0; i < rows.count; i++, scores += count) {
        for (size_t c = 0; classifier->verdict == VERDICT_SOFTMAX && c < count; c++)
            scores[c] = data->columns[c][subset_row(rows, i)];
        if (classifier->verdict == VERDICT_PAIRS)
            couple_pairs(data, subset_row(rows, i), count, scores);
        else
            exponentiate(scores, count);
    }
    return true;
}

static bool predict_batch(const struct classifier *classifier, const struct dataset *data,
                          struct subset rows, float *probabilities)
{
    SCRATCH(scratch);
    struct matrix mapped[CLASSIFIER_MAX_MAPPINGS];
    size_t known = classifier->known_count;
    float *scores = pool_new(&scratch, float, rows.count *known);

    for (size_t i = 0; i < classifier->mapping_count; i++) {
        if (!mapping_apply(&classifier->mappings[i], data, rows, &scratch, &mapped[i]))
            return false;
        data = &mapped[i].data;
        rows = dataset_all(data);
    }
    if (!scores || !score(classifier, data, rows, scores))
        return false;
    memset(probabilities, 0, rows.count * classifier->class_count * sizeof *probabilities);
    for (size_t i = 0; i < rows.count; i++, scores += known) {
        normalise(scores, known);
        for (size_t c = 0; c < known; c++)
            probabilities[i * classifier->class_count + classifier->known[c]] = scores[c];
    }
    return true;
}

bool classifier_predict(const struct classifier *classifier, const struct dataset *data,
                        struct subset rows, float *probabilities)
{
    for (size_t from = 0; from < rows.count; from += BATCH_ROWS)
        if (!predict_batch(classifier, data,
                           subset_slice(rows, from, MIN(BATCH_ROWS, rows.count - from)),
                           probabilities + from * classifier->class_count))
            return false;
    return true;
}

void classifier_pack(const struct classifier *classifier, GByteArray *out)
{
    put_count(out, classifier->known_count);
    for (size_t c = 0; c < classifier->known_count; c++)
        put_count(out, classifier->known[c]);
    put_count(out, classifier->mapping_count);
    for (size_t i = 0; i < classifier->mapping_count; i++)
        mapping_pack(&classifier->mappings[i], out);
    put_count(out, classifier->verdict);
    if (classifier->verdict == VERDICT_FOREST)
        forest_pack(&classifier->forest, classifier->known_count, out);
    if (classifier->verdict == VERDICT_BAYES)
        bayes_pack(&classifier->bayes, classifier->known_count, out);
    put_count(out, classifier->importances != NULL);
    put_floats(out, classifier->importances,
               classifier->importances ? classifier->feature_count : 0);
}

static void unpack_verdict(struct classifier *classifier, size_t width, struct decoder *decoder)
{
    size_t known = classifier->known_count;

    classifier->verdict = get_count(decoder, VERDICT_COUNT);
    if (classifier->verdict == VERDICT_FOREST)
        forest_unpack(&classifier->forest, width, known, decoder);
    else if (classifier->verdict == VERDICT_BAYES)
        bayes_unpack(&classifier->bayes, width, known, decoder);
    else
        decoder_expect(decoder,
                       width == (classifier->verdict == VERDICT_PAIRS ? pair_count(known) : known));
}

struct classifier *classifier_unpack(struct bytes bytes, const struct dataset *shape)
{
    OWNED(classifier) classifier = classifier_new(shape);
    size_t width = shape->feature_count;

    if (!classifier || shape->class_count > DATASET_MAX_CLASSES)
        return NULL;

    struct decoder decoder = { .rest = bytes, .pool = &classifier->pool };

    classifier->known_count = get_count(&decoder, shape->class_count + 1);
    decoder_expect(&decoder, classifier->known_count > 0);
    for (size_t c = 0; c < classifier->known_count; c++) {
        classifier->known[c] = (uint8_t)get_count(&decoder, shape->class_count);
        decoder_expect(&decoder, c == 0 || classifier->known[c] > classifier->known[c - 1]);
    }
    classifier->mapping_count = get_count(&decoder, CLASSIFIER_MAX_MAPPINGS + 1);
    for (size_t i = 0; i < classifier->mapping_count; i++) {
        mapping_unpack(&classifier->mappings[i], width, &decoder);
        width = mapping_width(&classifier->mappings[i]);
    }
    unpack_verdict(classifier, width, &decoder);
    if (get_count(&decoder, 2))
        classifier->importances = get_floats(&decoder, shape->feature_count);
    return decoder_expect(&decoder, decoder.rest.size == 0) ? g_steal_pointer(&classifier) : NULL;
}
