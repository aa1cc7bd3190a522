/* For a stage that declares `several_inputs`: its `produce` asks for their frames. */
#pragma once

#include "stage/stage.h"
#include "stream/link.h"

size_t stage_input_count(const struct stage *stage);
const char *stage_input_name(const struct stage *stage, size_t input);

/* The next frame of the input, if one is there. Frames last as stream/reader.h says, and an end is
 * always one of success: ARRIVAL_FAILED covers a failed stream, and a stage that must stop. */
enum arrival stage_receive(struct stage *stage, size_t input, struct frame *frame, GError **error);

/* After each wanted input gave ARRIVAL_PENDING: sends the waiting rows, and waits until one of them
 * may have more. It may return early. */
void stage_await(struct stage *stage, const bool *wanted, int timeout_ms);
