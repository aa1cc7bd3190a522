/* g_autoptr for our own structs: `OWNED(header) out = header_new(...)` is freed at the end of its
 * scope, unless handed on with g_steal_pointer. */
#pragma once

#define DEFINE_OWNED(name, release)                                                                \
    static inline void release_owned_##name(struct name **owned)                                   \
    {                                                                                              \
        if (*owned)                                                                                \
            release(*owned);                                                                       \
    }

#define OWNED(name) __attribute__((cleanup(release_owned_##name))) struct name *
