/* Passes a stream on unchanged, from any kind of link to any others. */
#include "stage/stage.h"

static bool on_header(struct stage *stage, const struct header *in, struct header *out,
                      GError **error)
{
    stage_omit_provenance(stage);
    for (size_t column = 0; column < in->count; column++)
        header_keep(out, in, column);
    return true;
}

static bool on_block(struct stage *stage, const struct block *in, GError **error)
{
    stage_emit_block(stage, in);
    return true;
}

static const struct stage_spec spec = {
    .name = "relay",
    .summary = "pass a stream on unchanged, between any kinds of link",
    .on_header = on_header,
    .on_block = on_block,
};

int main(int argc, char **argv)
{
    return stage_main(&spec, argc, argv);
}
