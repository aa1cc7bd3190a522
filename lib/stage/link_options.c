#include "stage/links.h"

#define LIST(option, field, word, text)                                                            \
    .name = option, .type = OPTION_TEXTS, .offset = offsetof(struct links, field), .value = word,  \
    .help = text, .unrecorded = true

static const struct option_spec one_input[] = {
    { .name = "in",
      .type = OPTION_TEXT,
      .offset = offsetof(struct links, only_in),
      .value = "ENDPOINT",
      .unrecorded = true,
      .help = "read from here instead of standard input; see ethoduct-links(7)" },
    { 0 },
};

static const struct option_spec several_inputs[] = {
    { LIST("NAME=ENDPOINT", operands, NULL, "an input and its name; see ethoduct-links(7)"),
      .operand = true },
    { LIST("in", in, "NAME=ENDPOINT", "the same") },
    { 0 },
};

static const struct option_spec outputs[] = {
    { LIST("out", out, "ENDPOINT", "write here instead of standard output") },
    { LIST("tap", tap, "ENDPOINT", "also serve monitors here, without ever waiting for them") },
    { 0 },
};

static const struct option_spec common[] = {
    { .name = "link-key",
      .type = OPTION_PATH,
      .offset = offsetof(struct links, key_path),
      .unrecorded = true,
      .help = "this end's secret key, for links between machines" },
    { LIST("link-allow", allow_paths, "FILE", "public keys that may connect to this stage") },
    { LIST("link-server", server_paths, "FILE", "public key of the stage that this connects to") },
    { .name = "link-wait",
      .type = OPTION_DURATION,
      .offset = offsetof(struct links, wait),
      .fallback = "5min",
      .min = 0.1,
      .max = 365 * 86400,
      .unrecorded = true,
      .help = "how long to wait for a ZeroMQ peer to start" },
    { .name = "link-timeout",
      .type = OPTION_DURATION,
      .offset = offsetof(struct links, timeout),
      .fallback = "20s",
      .min = 0.1,
      .max = 365 * 86400,
      .unrecorded = true,
      .help = "how long a TCP link may stay cut" },
    { 0 },
};

void links_bind(struct links *links, const struct stage_spec *spec, GArray *options)
{
    if (spec->kind != STAGE_SOURCE)
        options_bind(options, spec->several_inputs ? several_inputs : one_input, links);
    if (spec->kind != STAGE_SINK)
        options_bind(options, outputs, links);
    options_bind(options, common, links);
}
