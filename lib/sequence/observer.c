#include "sequence/observer.h"

#include <math.h>
#include <string.h>

/* A value is looked up once in a block, unless others come this far apart from it. */
enum { CACHED_CODES = 256 };

struct observed_column {
    const struct hmm_emission *emission;
    size_t index;
    struct vocabulary *values;
};

struct observer {
    size_t width;
    struct observed_column *columns;
    bool learns_values;
    GArray *observations;
};

char *const *classes_of(const struct header *header)
{
    size_t predicted = header_find(header, "predicted");

    return predicted == NO_COLUMN || strcmp(header->schema, "predictions") != 0 ||
                   header->columns[predicted].type != COLUMN_TEXT
               ? NULL
               : header->columns[predicted].names;
}

static bool check_column(const struct hmm *model, const struct observed_column *observed,
                         const struct header *in, GError **error)
{
    const struct hmm_emission *emission = observed->emission;

    if (observed->index == NO_COLUMN)
        return fail(error, "the model needs the column '%s', which this %s stream lacks%s",
                    emission->column, in->schema,
                    emission->kind == HMM_CLASSIFIER ? "; put its classifier before it" : "");

    const struct column *column = &in->columns[observed->index];

    if (column->width != 1)
        return fail(error, "column '%s' is an array; choose columns of single values",
                    column->name);
    if (!emission->values && column->type == COLUMN_TEXT)
        return fail(error, "column '%s' holds text, but the model needs numbers", column->name);
    if (emission->unit && column->unit && strcmp(emission->unit, column->unit) != 0)
        return fail(error, "column '%s' is in %s, but the model was made for %s", column->name,
                    column->unit, emission->unit);
    for (char *const *name = classes_of(in); emission->kind == HMM_CLASSIFIER && name && *name;
         name++)
        if (!g_strv_contains((const char *const *)model->names, *name))
            return fail(error,
                        "the model has no state for the class '%s'; train it on this "
                        "classifier's output",
                        *name);
    return true;
}

struct observer *observer_new(const struct hmm *model, const struct header *in, bool learns_values,
                              GError **error)
{
    OWNED(observer) observer = g_new0(struct observer, 1);

    observer->width = model->emission_count;
    observer->columns = g_new0(struct observed_column, observer->width);
    observer->learns_values = learns_values;
    observer->observations = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = 0; i < observer->width; i++) {
        const struct hmm_emission *emission = &model->emissions[i];

        observer->columns[i] = (struct observed_column){
            .emission = emission,
            .index = header_find(in, emission->column),
            .values = emission->values ? vocabulary_new(emission->values) : NULL,
        };
        if (!check_column(model, &observer->columns[i], in, error))
            return NULL;
    }
    return g_steal_pointer(&observer);
}

void observer_free(struct observer *observer)
{
    if (!observer)
        return;
    for (size_t i = 0; i < observer->width; i++)
        vocabulary_free(observer->columns[i].values);
    g_array_unref(observer->observations);
    g_free(observer->columns);
    g_free(observer);
}

const struct vocabulary *observer_values(const struct observer *observer, size_t emission)
{
    return observer->columns[emission].values;
}

/* Writes each row's number, or for text its index in the block, `step` apart. */
static void read_codes(const struct block *block, size_t column, double *out, size_t step)
{
    enum column_type type = block->header->columns[column].type;
    const void *values = block_at(block, column, 0);
    size_t rows = block->rows;

    if (type == COLUMN_F32)
        for (size_t row = 0; row < rows; row++)
            out[row * step] = ((const float *)values)[row];
    else if (type == COLUMN_F64)
        for (size_t row = 0; row < rows; row++)
            out[row * step] = ((const double *)values)[row];
    else if (type == COLUMN_TEXT)
        for (size_t row = 0; row < rows; row++)
            out[row * step] = ((const int32_t *)values)[row];
    else
        for (size_t row = 0; row < rows; row++)
            out[row * step] = block_number(block, column, row, 0);
}

static bool check_numbers(const struct observer *observer, const struct observed_column *column,
                          const struct block *block, const double *out, GError **error)
{
    bool probability = column->emission->kind == HMM_CLASSIFIER;
    double least = probability ? 0 : -G_MAXFLOAT, most = probability ? 1.001 : G_MAXFLOAT;

    for (size_t row = 0; row < block->rows; row++, out += observer->width)
        if (*out < least || *out > most)
            return fail(error, "column '%s' holds %g, which is %s", column->emission->column, *out,
                        probability ? "not a probability" : "too large; leave such cells empty");
    return true;
}

static bool number_value(const struct observer *observer, const struct observed_column *column,
                         const char *text, double *out, GError **error)
{
    uint32_t number = observer->learns_values ? vocabulary_add(column->values, text)
                                              : vocabulary_find(column->values, text);

    *out = text ? (double)number : NAN;
    if (!text || number < HMM_MAX_VALUES)
        return true;
    if (observer->learns_values)
        return fail(error, "column '%s' has over %d different values; leave it out with --columns",
                    column->emission->column, HMM_MAX_VALUES);

    g_autofree char *known = g_strjoinv(", ", column->emission->values);
    g_autofree char *shown = error_excerpt(known, strlen(known));
    g_autofree char *value = error_excerpt(text, strlen(text));

    return fail(error,
                "column '%s' holds '%s', but the model knows only %s; mend the value, or "
                "train on data that has it",
                column->emission->column, value, shown);
}

/* The addition leaves a whole number's low bits at the end of the double. */
static inline size_t slot_of(double code)
{
    union {
        double real;
        uint64_t bits;
    } shifted = { code + 0x1.8p52 };

    return shifted.bits % CACHED_CODES;
}

static bool number_categories(const struct observer *observer, const struct observed_column *column,
                              const struct block *block, double *out, GError **error)
{
    struct {
        double code, number;
    } cache[CACHED_CODES];
    char buffer[NUMBER_TEXT_SIZE];

    for (size_t slot = 0; slot < CACHED_CODES; slot++)
        cache[slot].code = NAN;
    for (size_t row = 0, rows = block->rows, step = observer->width; row < rows;
         row++, out += step) {
        size_t slot = slot_of(*out);

        if (G_UNLIKELY(cache[slot].code != *out)) {
            cache[slot].code = *out;
            if (!number_value(observer, column, cell_text(block, column->index, row, buffer),
                              &cache[slot].number, error))
                return false;
        }
        *out = cache[slot].number;
    }
    return true;
}

const double *observer_read(struct observer *observer, const struct block *block, GError **error)
{
    g_array_set_size(observer->observations, (guint)(block->rows * observer->width));

    double *observations = (double *)(void *)observer->observations->data;

    for (size_t i = 0; i < observer->width; i++) {
        const struct observed_column *column = &observer->columns[i];

        read_codes(block, column->index, observations + i, observer->width);
        if (column->values ? !number_categories(observer, column, block, observations + i, error)
                           : !check_numbers(observer, column, block, observations + i, error))
            return NULL;
    }
    return observations;
}
