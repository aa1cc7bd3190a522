/* classify, with the stereotypy model unless another is named. */
#include "model/classifying.h"
#include "model/model.h"

int main(int argc, char **argv)
{
    return classifying_main("bagtree", "tell what the wearer did in each window", MODEL_BUNDLED,
                            argc, argv);
}
