#include "evaluate/ranking_output.h"

#include <jansson.h>
#include <string.h>

#include "evaluate/evaluation.h"
#include "text/csv_write.h"
#include "text/grid.h"

double *choose_class_values(const struct collection *collection, char **description)
{
    const struct dataset *data = &collection->data;
    char **names = collection->class_names;
    g_autofree double *values = g_new0(double, data->class_count);
    bool seen[DATASET_MAX_CLASSES] = { false }, numbers = true;
    size_t present = 0, last = 0;

    for (size_t row = 0; row < data->row_count; row++)
        seen[data->classes[row]] = true;
    for (size_t label = 0; label < data->class_count; label++) {
        numbers &= number_parse(names[label], strlen(names[label]), '.', &values[label]);
        present += seen[label];
        last = seen[label] && strcmp(names[label], "none") != 0 ? label : last;
    }
    *description = numbers        ? g_strdup("the label as a number")
                   : present == 2 ? g_strdup_printf("the class '%s'", names[last])
                                  : g_strdup("each class against the rest, averaged without sign");
    for (size_t label = 0; !numbers && label < data->class_count; label++)
        values[label] = label == last;
    return numbers || present == 2 ? g_steal_pointer(&values) : NULL;
}

static bool is_synthetic(const struct ranked_features *ranked)
{
    return attributes_get(ranked->collection->header->attributes, "synthetic") != NULL;
}

static const char *name_of(const struct ranked_features *ranked, size_t place)
{
    return ranked->collection->feature_names[ranked->ranks[place].feature];
}

void ranking_write_text(FILE *out, const struct ranked_features *ranked)
{
    const struct dataset *data = &ranked->collection->data;
    OWNED(grid) grid = grid_new();

    text_paragraph(out, "%zu features on %zu %srows. Gain is in bits. Correlations are with %s.",
                   data->feature_count, data->row_count, is_synthetic(ranked) ? "synthetic " : "",
                   ranked->correlated_with);
    text_paragraph(out, "Caution: Features that are picked from this list will score too well on "
                        "these same rows.");
    grid_row(grid, "feature");
    for (enum rank_measure measure = 0; measure < RANK_MEASURE_COUNT; measure++)
        grid_cell(grid, "%s", rank_measure_names[measure]);
    for (size_t place = 0; place < ranked->count; place++) {
        grid_row(grid, name_of(ranked, place));
        for (enum rank_measure measure = 0; measure < RANK_MEASURE_COUNT; measure++) {
            g_autofree char *value = describe_score(ranked->ranks[place].measures[measure]);

            grid_cell(grid, "%s", value);
        }
    }
    fputc('\n', out);
    grid_write(out, grid);
}

void ranking_write_csv(FILE *out, const struct ranked_features *ranked)
{
    g_autofree char *names = g_strjoinv(",", (char **)rank_measure_names);

    fprintf(out, "feature,%s%s\n", names, is_synthetic(ranked) ? ",synthetic" : "");
    for (size_t place = 0; place < ranked->count; place++) {
        csv_write_text(out, name_of(ranked, place));
        for (enum rank_measure measure = 0; measure < RANK_MEASURE_COUNT; measure++) {
            fputc(',', out);
            if (!isnan(ranked->ranks[place].measures[measure]))
                fprintf(out, "%.7g", ranked->ranks[place].measures[measure]);
        }
        fputs(is_synthetic(ranked) ? ",yes\n" : "\n", out);
    }
}

void ranking_write_json(FILE *out, const struct ranked_features *ranked)
{
    json_t *features = json_array();

    for (size_t place = 0; place < ranked->count; place++) {
        json_t *feature = json_pack("{s:s}", "feature", name_of(ranked, place));

        for (enum rank_measure measure = 0; measure < RANK_MEASURE_COUNT; measure++) {
            json_t *value = json_real(ranked->ranks[place].measures[measure]);

            json_object_set_new(feature, rank_measure_names[measure], value ? value : json_null());
        }
        json_array_append_new(features, feature);
    }

    json_t *object =
        json_pack("{s:I,s:s,s:b,s:o}", "rows", (json_int_t)ranked->collection->data.row_count,
                  "correlated_with", ranked->correlated_with, "synthetic", is_synthetic(ranked),
                  "features", features);

    json_dumpf(object, out, JSON_INDENT(2) | JSON_REAL_PRECISION(7));
    fputc('\n', out);
    json_decref(object);
}
