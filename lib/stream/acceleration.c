#include "stream/acceleration.h"

struct header *acceleration_header_new(bool has_gravity)
{
    static const char *const axes[] = { "x", "y", "z" };
    struct header *header = header_new("samples");

    attributes_set(header->attributes, "gravity", has_gravity ? "included" : "removed");
    header_add(header, (struct column){ .name = "t", .type = COLUMN_TIME });
    for (size_t i = 0; i < G_N_ELEMENTS(axes); i++)
        header_add(header,
                   (struct column){
                       .name = axes[i], .type = COLUMN_F32, .role = ROLE_SIGNAL, .unit = "g" });
    return header;
}
