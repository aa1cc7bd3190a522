/* Applies any model from train-sink. */
#include "model/classifying.h"

int main(int argc, char **argv)
{
    return classifying_main("classify", "add a model's class and probabilities to each row", NULL,
                            argc, argv);
}
