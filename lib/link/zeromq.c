#include "link/zeromq.h"

#include <dlfcn.h>

struct zeromq zmq;

bool zeromq_load(GError **error)
{
    static void *library;
    bool whole = true;

    if (library)
        return true;
    library = dlopen("libzmq.so.5", RTLD_LAZY);
    if (!library)
        return fail(error, "cannot load ZeroMQ: %s; install libzmq5", dlerror());
#define LOAD(name) whole &= (zmq.name = dlsym(library, "zmq_" #name)) != NULL;
    ZEROMQ_FUNCTIONS(LOAD)
    if (!whole)
        library = NULL;
    return whole || fail(error, "this libzmq is too old; install version 4.3 or later");
}
