#include "link/zeromq.h"

#include <dlfcn.h>
#include <malloc.h>

enum { KEPT_BYTES = 8 << 20 };

struct zeromq zmq;

bool zeromq_load(GError **error)
{
    static void *library;
    bool whole = true;

    if (library)
        return true;
    /* Messages come and go in bursts, and glibc would give their pages back after each. */
    mallopt(M_MMAP_THRESHOLD, KEPT_BYTES);
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
    library = dlopen("libzmq.so.5", RTLD_LAZY);
    if (!library)
        return fail(error, "cannot load ZeroMQ: %s; install libzmq5", dlerror());
#define LOAD(name) whole &= (zmq.name = dlsym(library, "zmq_" #name)) != NULL;
    ZEROMQ_FUNCTIONS(LOAD)
    if (!whole)
        library = NULL;
    return whole || fail(error, "this libzmq is too old; install version 4.3 or later");
}
