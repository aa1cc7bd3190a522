/* classify, with the stereotypy model unless another is named. */
#include "model/classifying.h"

int main(int argc, char **argv)
{
    return classifying_main("bagtree", "tell what the wearer did in each window",
                            "models/stereotypy.model", argc, argv);
}
