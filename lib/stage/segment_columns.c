#include "stage/segment_columns.h"

enum fact { SUBJECT, VISIT, SYNTHETIC, FACT_COUNT };

static const char *const fact_names[FACT_COUNT] = { "subject", "visit", "synthetic" };

struct segment_columns {
    struct header *header;
    struct block *block;
    size_t own_count; /* the input's columns */
    size_t added[FACT_COUNT];
};

static const char *fact_of(const struct header *header, const struct segment *segment,
                           enum fact fact)
{
    if (fact == SYNTHETIC)
        return attributes_get(header->attributes, "synthetic");
    if (!segment)
        return NULL;
    return fact == SUBJECT ? segment->subject : segment->visit;
}

struct segment_columns *segment_columns_new(const struct header *in, const struct segment *first)
{
    struct segment_columns *columns = g_new0(struct segment_columns, 1);

    columns->header = header_copy(in);
    columns->own_count = in->count;
    for (enum fact fact = 0; fact < FACT_COUNT; fact++) {
        struct column column = { .name = fact_names[fact], .type = COLUMN_TEXT };
        bool wanted = fact_of(in, first, fact) && header_find(in, column.name) == NO_COLUMN;

        columns->added[fact] = wanted ? header_add(columns->header, column) : NO_COLUMN;
    }
    columns->block = block_new(columns->header);
    return columns;
}

void segment_columns_free(struct segment_columns *columns)
{
    if (!columns)
        return;
    block_free(columns->block);
    header_free(columns->header);
    g_free(columns);
}

const struct header *segment_columns_header(const struct segment_columns *columns)
{
    return columns->header;
}

bool segment_columns_check(const struct segment_columns *columns, const struct segment *segment,
                           GError **error)
{
    for (enum fact fact = 0; fact < FACT_COUNT; fact++)
        if (fact_of(columns->header, segment, fact) &&
            header_find(columns->header, fact_names[fact]) == NO_COLUMN)
            return fail(error,
                        "a later recording names its %s but the first does not; name it in "
                        "all of them or in none",
                        fact_names[fact]);
    return true;
}

const struct block *segment_columns_extend(struct segment_columns *columns,
                                           const struct segment *segment, const struct block *in)
{
    if (columns->header->count == columns->own_count)
        return in;
    block_refill(columns->block, in->rows);
    block_carry(columns->block, 0, in, 0, in->rows);
    for (enum fact fact = 0; fact < FACT_COUNT; fact++) {
        const char *text = fact_of(columns->header, segment, fact);

        if (columns->added[fact] != NO_COLUMN)
            block_fill_text(columns->block, columns->added[fact], 0, in->rows, text);
    }
    return columns->block;
}
