/* A pipeline with its parameters put in: the programs to run and the links between them. */
#pragma once

#include "pipeline/parameters.h"

enum node_kind {
    NODE_STAGE,   /* one of ours */
    NODE_PROGRAM, /* anything else that speaks frames on standard input and output */
    NODE_BUFFER,  /* holds a feedback link's frames; see rig/feedback.h */
};

struct node {
    char *name;
    enum node_kind kind;
    GPtrArray *words;      /* the command, without its links */
    GPtrArray *key_words;  /* options that secure its endpoints */
    GPtrArray *accepts;    /* declared for a program; empty for any */
    GPtrArray *produces;   /* likewise; at most one */
    bool incomplete;       /* a required parameter was left out */
    GPtrArray *ins, *outs; /* links */
    size_t index;
    struct place place;
};

enum link_kind { LINK_DATA, LINK_FEEDBACK, LINK_TAP };

struct link {
    struct node *writer, *reader; /* NULL for an end outside the pipeline */
    enum link_kind kind;
    char *endpoint; /* NULL for a pipe */
    char *name;     /* what a reader with several inputs calls it, or NULL */
    size_t index;
    struct place place;
};

struct plan {
    char *name;
    GPtrArray *nodes; /* each writer before its readers, feedback aside */
    GPtrArray *links;
};

struct plan *plan_new(const struct pipeline *pipeline, enum missing missing, GError **error);
void plan_free(struct plan *plan);
DEFINE_OWNED(plan, plan_free)

/* Adds what running needs: a relay wherever a program has more than a pipe on one side, and a
 * buffer in each feedback link. */
void plan_add_adapters(struct plan *plan);

static inline struct node *plan_node(const struct plan *plan, size_t index)
{
    return plan->nodes->pdata[index];
}

static inline struct link *link_at(const GPtrArray *links, size_t index)
{
    return links->pdata[index];
}

size_t links_count(const GPtrArray *links, enum link_kind kind);

/* Whether no stage of the pipeline feeds it, feedback aside. */
bool node_is_first(const struct node *node);

/* ---- For building one ---- */

struct plan *plan_empty(const char *name);
struct node *plan_add_node(struct plan *plan, const char *name, struct place place);

/* Copies the texts. */
struct link *plan_add_link(struct plan *plan, struct link link);

/* Puts the nodes in order, or names a cycle that has no feedback link. */
bool plan_sort(struct plan *plan, GError **error);
