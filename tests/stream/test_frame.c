#include "support/unit.h"

#include "base/random.h"
#include "stream/frame.h"

enum { TIME, WINDOW, LABEL, CRC_ENTRY_BYTES = 10 };

static struct header *make_header(void)
{
    struct header *header = header_new("windows");

    header_add(header, (struct column){ .name = "t", .type = COLUMN_TIME });
    header_add(header, (struct column){ .name = "samples",
                                        .type = COLUMN_F32,
                                        .unit = "g",
                                        .shape = { 2, 3 },
                                        .names = (char *[]){ "x", "y", NULL } });
    header_add(header, (struct column){ .name = "label", .type = COLUMN_TEXT });
    attributes_set_real(header->attributes, "rate", 50);
    return header;
}

/* Every third row is left missing. */
static struct block *make_block(const struct header *header, struct random *random, size_t rows)
{
    struct block *block = block_new(header);

    for (size_t row = block_add_rows(block, rows); row < rows; row++) {
        if (row % 3 == 2)
            continue;
        *block_i64(block, TIME, row) = (int64_t)random_bits(random);
        block_f32(block, WINDOW, row)[5] = (float)random_normal(random);
        block_set_text(block, LABEL, row, random_below(random, 2) ? "flap" : "");
    }
    return block;
}

static bool decode(struct frame_decoder *decoder, const GByteArray *encoded, struct frame *frame)
{
    return frame_decode(decoder, (struct bytes){ encoded->data, encoded->len }, frame, NULL);
}

static struct frame carry(struct frame_decoder *decoder, struct frame frame)
{
    g_autoptr(GByteArray) encoded = g_byte_array_new();

    frame_encode(&frame, encoded);
    assert_true(decode(decoder, encoded, &frame));
    return frame;
}

static void headers_and_blocks_come_back_whole(void **state)
{
    struct random random = { 1 };
    struct frame_decoder decoder = { 0 };
    OWNED(header) header = make_header();

    assert_true(
        header_match(carry(&decoder, (struct frame){ .header = header }).header, header, NULL));
    for (int i = 0; i < 200; i++) {
        OWNED(block) sent = make_block(header, &random, random_below(&random, 50));
        const struct block *got =
            carry(&decoder, (struct frame){ .kind = FRAME_BLOCK, .block = sent }).block;

        assert_int_equal(got->rows, sent->rows);
        for (size_t row = 0; row < got->rows; row++) {
            assert_int_equal(*block_i64(got, TIME, row), *block_i64(sent, TIME, row));
            assert_memory_equal(block_f32(got, WINDOW, row), block_f32(sent, WINDOW, row), 24);
            assert_int_equal(g_strcmp0(block_text(got, LABEL, row), block_text(sent, LABEL, row)),
                             0);
            assert_int_equal(isnan(block_number(got, WINDOW, row, 5)) != 0, row % 3 == 2);
        }
    }
    frame_decoder_clear(&decoder);
}

static GByteArray *encode_sample(const struct header *header, struct random *random)
{
    OWNED(block) block = make_block(header, random, 4);
    GByteArray *encoded = g_byte_array_new();

    frame_encode(&(struct frame){ .kind = random_below(random, FRAME_END + 1),
                                  .header = header,
                                  .segment = &(struct segment){ .subject = "s", .rate = 50 },
                                  .block = block,
                                  .gap.reason = GAP_NOT_WORN },
                 encoded);
    return encoded;
}

static void any_flipped_bit_is_noticed(void **state)
{
    struct random random = { 2 };
    struct frame_decoder decoder = { 0 };
    struct frame frame;
    OWNED(header) header = make_header();

    carry(&decoder, (struct frame){ .header = header });
    for (int i = 0; i < 3000; i++) {
        g_autoptr(GByteArray) encoded = encode_sample(header, &random);

        encoded->data[random_below(&random, encoded->len - CRC_ENTRY_BYTES)] ^=
            1 << random_below(&random, 8);
        assert_false(decode(&decoder, encoded, &frame));
    }
    frame_decoder_clear(&decoder);
}

/* With a checksum that holds, only validation stands between a wrong frame and a crash. */
static void wrong_frames_are_refused_or_safe_to_read(void **state)
{
    struct random random = { 3 };
    struct frame_decoder decoder = { 0 };
    struct frame frame;
    OWNED(header) header = make_header();
    size_t refused = 0;

    for (int i = 0; i < 10000; i++) {
        g_autoptr(GByteArray) encoded = encode_sample(header, &random);

        carry(&decoder, (struct frame){ .header = header });
        g_byte_array_set_size(encoded, encoded->len - CRC_ENTRY_BYTES);
        encoded->data[random_below(&random, encoded->len)] = (uint8_t)random_bits(&random);
        packed_seal(encoded, 0);
        if (!decode(&decoder, encoded, &frame))
            refused++;
        else
            for (size_t row = 0; frame.block && row < frame.block->rows; row++)
                assert_true(!block_text(frame.block, LABEL, row) ||
                            strlen(block_text(frame.block, LABEL, row)) < 300);
    }
    assert_in_range(refused, 5000, 9900);
    frame_decoder_clear(&decoder);
}

static void a_few_bytes_cannot_ask_for_gigabytes(void **state)
{
    static const uint8_t huge_array[] = { 0x81, 0xa1, 'a', 0xdd, 0xff, 0xff, 0xff, 0xff };
    static const uint8_t huge_bin[] = { 0x81, 0xa1, 'a', 0xc6, 0x7f, 0xff, 0xff, 0xff };
    GError *error = NULL;

    for (int i = 0; i < 2; i++) {
        struct bytes bytes = { i ? huge_array : huge_bin, sizeof huge_bin };

        assert_int_equal(packed_scan(&(struct packed_scan){ 0 }, bytes, FRAME_MAX_BYTES, &error),
                         PACKED_REFUSED);
        assert_error(&error, "over the limit");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(headers_and_blocks_come_back_whole),
        cmocka_unit_test(any_flipped_bit_is_noticed),
        cmocka_unit_test(wrong_frames_are_refused_or_safe_to_read),
        cmocka_unit_test(a_few_bytes_cannot_ask_for_gigabytes),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
